#include <reprise/core/ranged.hpp>
#include <reprise/core/vec.hpp>

#include "fsm/logged.hpp"

namespace reprise::json_test {

using namespace logged;

enum class Gait : std::uint8_t { stroll, march };
REPRISE_ENUM(Gait, stroll, march);

struct Walk {
    Fixed speed = 1;
    Gait gait = Gait::stroll;
    Vec2 goal;
    std::array<std::int8_t, 2> steps{};
    float sway = 0;
    Ref<int> route;

    void update(Self self) const { self->add("walk" + to_string(speed)); }
};
REPRISE_FIELDS(Walk, speed, gait, goal, steps, sway, route);

struct Strong {
    int least = 0;
    bool operator()(Self self) const { return self.cause().as<Ping>()->strength >= least; }
};
REPRISE_FIELDS(Strong, least);

struct Shout {
    std::string word;
    void operator()(Self self) const { self->add(word); }
};
REPRISE_FIELDS(Shout, word);

fsm::Builder<Self> types() {
    fsm::Builder<Self> builder;
    builder.state_types<Walk, Loud>().guard_types<Strong>().effect_types<Shout>();
    return builder;
}

constexpr std::string_view guard_text = R"({"initial": "calm", "states": [
  {"name": "alert", "type": "Walk", "fields": {"speed": 2.5}, "transitions": [{"on": "Pong", "push": "dazed"}]},
  {"name": "dazed", "timeout": 1, "transitions": [{"on": "timeout", "pop": true}]},
  {"name": "calm", "initial": "idle",
   "transitions": [{"on": "Ping", "if": {"type": "Strong", "fields": {"least": 3}},
                    "do": {"type": "Shout", "fields": {"word": "halt"}}, "to": "alert"}],
   "states": [
     {"name": "patrol", "type": "Walk",
      "fields": {"gait": "march", "goal": [1, -2], "steps": [3, 4], "sway": 0.25, "route": "north"}},
     {"name": "idle", "timeout": 2, "transitions": [{"on": "timeout", "to": "patrol"}]}]}]})";

TEST(JsonMachine, RunsWithItsFields) {
    Content content;
    must(content.add("north", 7));
    must(types().default_action(say("doze")).add_to(content, "main", guard_text));
    Rig rig(content);
    EXPECT_EQ(rig.act(3), "doze doze walk1");
    const Walk& walk = *rig.machine.machine().data<Walk>(content);
    EXPECT_TRUE(walk.gait == Gait::march && walk.goal.y == -2 && walk.steps[1] == 4 && walk.sway == 0.25F);
    EXPECT_EQ(content[walk.route], 7);
    EXPECT_FALSE(rig.machine.deliver(Ping{2}));
    EXPECT_TRUE(rig.machine.deliver(Ping{3}));
    EXPECT_EQ(rig.act(), "halt walk2.5");
    rig.machine.deliver(Pong{});
    EXPECT_EQ(rig.machine.state(), "dazed");
    EXPECT_EQ(rig.act(), "walk2.5");
}

std::string one_state(const std::string& members) {
    return R"({"initial": "a", "states": [{"name": "a", )" + members + "}]}";
}

std::string nested_text(int levels) {
    std::string text = "{";
    for (int level = 1; level <= levels; ++level) {
        const std::string name = json_quote("s" + std::to_string(level));
        text.append(R"("initial": )").append(name).append(R"(, "states": [{"name": )").append(name);
        text += level < levels ? ", " : "";
    }
    for (int level = 1; level <= levels; ++level)
        text += "}]";
    return text + "}";
}

TEST(JsonMachine, LoadingAndCheckingNameTheSameCause) {
    struct Case {
        std::string text;
        const char* cause;
        bool needs_catalogue;
    };
    const std::vector<Case> cases{
        {one_state(R"("transitions": [{"on": "timeout", "to": "b"}])"), R"(m:1:83: state "a": there is no state "b")",
         false},
        {R"({"states": [{"name": "a"}]})", "the initial state is missing", false},
        {one_state(R"("states": [{"name": "b"}])"), R"(state "a": the initial state is missing)", false},
        {one_state(R"("initial": "a", "states": [{"name": "b"}])"), R"(initial state "a" is not one of its)", false},
        {nested_text(9), R"(state "s9": it is nested past the limit of 8 levels)", false},
        {one_state(R"("timout": 3)"), R"(did you mean "timeout"?)", false},
        {one_state(R"("timeout": 0)"), "timeout", false},
        {one_state(R"("fields": {})"), R"("fields" needs a "type")", false},
        {one_state(R"("transitions": [{"to": "a"}])"), R"(needs "on", "if" or both)", false},
        {one_state(R"("transitions": [{"on": "Ping", "to": "a", "pop": true}])"), "exactly one of", false},
        {one_state(R"("transitions": [{"on": "Ping", "pop": true, "do": {"type": "Shout"}}])"), "goes only with",
         false},
        {R"({"initial": "a", "states": [{"name": "a"}, {"name": "a"}]})", "another state has this name", false},
        {one_state(R"("type": "Wakl")"), R"(no "Wakl" among the game's states; did you mean "Walk"?)", true},
        {one_state(R"("type": "Walk", "fields": {"sped": 1})"), R"(Walk has no field "sped"; did you mean "speed"?)",
         true},
        {one_state(R"("type": "Walk", "fields": {"goal": {"z": 1}})"), R"(has no field "z")", true},
        {one_state(R"("type": "Walk", "fields": {"gait": "fly"})"), "march", true},
        {one_state(R"("type": "Walk", "fields": {"steps": [1, 128]})"), "127", true},
        {one_state(R"("type": "Walk", "fields": {"steps": [1]})"), "takes 2 items, not 1", true},
        {one_state(R"("type": "Walk", "fields": {"sway": "much"})"), "must be a float32", true},
        {one_state(R"("transitions": [{"on": "Pingg", "to": "a"}])"), R"(no message "Pingg"; did you mean "Ping"?)",
         true},
        {one_state(R"("transitions": [{"if": {"type": "Shout"}, "to": "a"}])"), "among the game's guards", true},
    };
    const fsm::Catalogue catalogue = must(fsm::Catalogue::from_json(must(Json::parse(types().catalogue().to_json()))));
    for (const Case& each : cases) {
        SCOPED_TRACE(each.text);
        Content content;
        const Json json = must(Json::parse(each.text, "m"));
        const std::string loading = error_of(types().add_to(content, "m", each.text));
        EXPECT_THAT(loading, HasSubstr(each.cause));
        EXPECT_EQ(error_of(fsm::InstructionSet::check(json, &catalogue)), loading);
        EXPECT_EQ(error_of(fsm::InstructionSet::check(json)), each.needs_catalogue ? "no error" : loading);
    }
    EXPECT_EQ(error_of(fsm::InstructionSet::check(must(Json::parse(nested_text(8))), &catalogue)), "no error");
    EXPECT_EQ(error_of(fsm::InstructionSet::check(must(Json::parse(guard_text)), &catalogue)), "no error");
    Content without_route;
    EXPECT_THAT(error_of(types().add_to(without_route, "m", guard_text)), HasSubstr(R"(content has no "north")"));
}

TEST(Catalogue, TakesAnySectionAndSurvivesItsFile) {
    Content content;
    must(content.add("more", fsm::Catalogue().add<Shout, Strong>("leaves")));
    must(types().add_to(content, "main", one_state(R"("timeout": 1)")));
    const std::string text = fsm::Catalogue::of(content).to_json();
    const fsm::Catalogue parsed = must(fsm::Catalogue::from_json(must(Json::parse(text))));
    EXPECT_EQ(parsed.to_json(), text);
    EXPECT_EQ(must(parsed.find("leaves", "Shout"))->fields[0].name, "word");
    EXPECT_EQ(parsed.entries().size(), 8U);
    EXPECT_THAT(error_of(fsm::Catalogue::from_json(must(Json::parse(R"({"catalogue": {"s": {"T": "int7"}}})")))),
                HasSubstr("int7"));
}

struct Seated {
    Ranged<-1, 3> seat;
};
REPRISE_FIELDS(Seated, seat);

TEST(Catalogue, KeepsTheRangeOfAnInteger) {
    const std::string text = fsm::Catalogue().add<Seated>("states").to_json();
    const fsm::Catalogue parsed = must(fsm::Catalogue::from_json(must(Json::parse(text))));
    EXPECT_EQ(parsed.to_json(), text);
    const auto error_with = [&](const std::string& seat) {
        const std::string state = one_state(R"("type": "Seated", "fields": {"seat": )" + seat + "}");
        return error_of(fsm::InstructionSet::check(must(Json::parse(state)), &parsed));
    };
    EXPECT_EQ(error_with("-1"), "no error");
    EXPECT_THAT(error_with("4"), HasSubstr("from -1 to 3"));
}

TEST(Diagram, ShowsNestingAndRulesAndEscapesNames) {
    const fsm::InstructionSet set = must(fsm::InstructionSet::check(must(Json::parse(R"({"initial": "out", "states": [
        {"name": "out", "initial": "a\"<b>\\", "states": [{"name": "a\"<b>\\"}], "transitions": [{"on": "Ping", "push": "z"}]},
        {"name": "z", "transitions": [{"on": "timeout", "pop": true}]}]})"))));
    EXPECT_EQ(set.to_mermaid(), R"(stateDiagram-v2
    state "out" as s0
    state s0 {
        state "a#34;#60;b#62;#92;" as s1
        [*] --> s1
    }
    [*] --> s0
    state "z" as s2
    s0 --> s2 : Ping (push)
    s2 --> [*] : timeout (pop)
)");
    EXPECT_EQ(set.to_dot(), R"dot(digraph {
    compound=true;
    node [shape=box, style=rounded];
    start [shape=point];
    subgraph cluster_s0 {
        label="out";
        s0 [shape=point];
        s1 [label="a\"<b>\\"];
        s0 -> s1;
    }
    start -> s0;
    s2 [label="z"];
    s0 -> s2 [label="Ping (push)", ltail=cluster_s0];
    s2 -> resume [label="timeout (pop)"];
    resume [shape=circle, label="H"];
}
)dot");
}

} // namespace reprise::json_test
