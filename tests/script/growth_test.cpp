#include <gmock/gmock.h>

#include <reprise/core/changes.hpp>

#include "stage.hpp"

// What becomes of hashes and saves while a game's graphs change.
namespace reprise::script_game::growth_test {

using testing::HasSubstr;
using Edits = std::vector<std::pair<std::string, std::string>>;

const FileList first_files{
    {"main", R"({"variables": [
        {"name": "Ammo", "type": "int", "access": "get", "value": 6},
        {"name": "Mana", "type": "int", "access": "get", "scope": "entity"},
        {"name": "Half", "type": "fixed", "expression": "Ammo / 2.0"}],
      "nodes": [{"id": "start", "type": "Entry"},
        {"id": "beat", "type": "Repeat", "every": 2},
        {"id": "spend", "type": "SetVar", "variable": "Ammo", "value": "Ammo - 1"},
        {"id": "gain", "type": "SetVar", "variable": "Mana", "value": "Mana + 2"},
        {"id": "hit", "type": "HoldComponent", "component": "Hitbox", "fields": {"damage": "Ammo", "height": "'low'"}},
        {"id": "move", "type": "Timeline", "ticks": 90, "windows": [{"from": 0, "to": 80, "hold": {"CanCancel": {}}}]},
        {"id": "probe", "type": "Probe", "beats": 40},
        {"id": "inner", "type": "Subgraph", "graph": "child", "bind": {"Step": "self.Health.current"}},
        {"id": "other", "type": "RunGraph", "graph": "child", "on": "self", "set": {"Step": 3}}],
      "links": ["start.Out -> beat.Begin", "beat.OnRepeat -> spend.In", "spend.Out -> gain.In", "start.Out -> hit.Begin",
        "start.Out -> move.Begin", "start.Out -> probe.Begin", "start.Out -> inner.Begin", "start.Out -> other.Begin"]})"},
    {"child",
     graph(R"({"id": "add", "type": "SetVar", "variable": "Total", "value": "Total + Step"})", "start.Out -> add.In",
           R"({"name": "Step", "type": "int", "access": "set"}, {"name": "Total", "type": "int"})")}};

FileList edited(const Edits& edits, FileList files = first_files) {
    for (const auto& [from, to] : edits) {
        int count = 0;
        for (auto& [name, text] : files)
            for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size(), ++count)
                text.replace(at, from.size(), to);
        EXPECT_NE(count, 0) << from;
    }
    return files;
}

Content content_after(const Edits& edits) {
    const FileList files = edited(edits);
    return Stage::prepared(files[0].second, {files[1]});
}

struct Played : Stage {
    Played() : Stage(first_files[0].second, {first_files[1]}) { run(6); }
    [[nodiscard]] Result<Loaded> loaded(const LoadOptions& options) const {
        return load(game, save(game, world), options);
    }
    [[nodiscard]] std::string refusal(const Edits& edits) const {
        const Result<Loaded> result = loaded({.content = content_after(edits), .accept_other_content = true});
        return result ? "" : result.error().text();
    }
};

Edits renaming(const std::string& from, const std::string& to) {
    return {{from, to}, {R"("name": ")" + to + '"', R"("was": ")" + from + R"(", "name": ")" + to + '"'}};
}

TEST(GraphHash, TheFormOfAFileNeitherCountsNorRestartsAnInstance) {
    Played old;
    const Content later =
        content_after({{R"({"variables")", "// A remark.\r\n\r\n"
                                           R"({"description": "x", "format": "reprise-graph/1", "variables")"},
                       {R"("id": "beat", "type": "Repeat", "every": 2)",
                        R"("every": 2.0, "description": "y", "type": "Repeat", "id": "beat")"},
                       {R"("name": "Total")", R"("description": "z", "name": "Total")"},
                       {R"("damage": "Ammo", "height": "'low'")", R"("height": " 'low'", "damage": "Ammo")"},
                       {R"("from": 0, "to": 80)", R"("to": 80, "from": 0)"},
                       {"Ammo / 2.0", "Ammo/2.00"},
                       {" -> ", "->"}});
    EXPECT_EQ(later.hash(), old.world.content().hash());
    EXPECT_EQ(to_hex(later.item(main_graph.id())->hash), "b622c859cf113949") << "saves hold this";
    World world = must(old.loaded({later})).world;
    world.step();
    old.tick();
    EXPECT_TRUE(world.notices().empty());
    EXPECT_EQ(world.checksum(), old.world.checksum());
}

TEST(GraphHash, FollowsWhatDecidesPlay) {
    const std::uint64_t first = content_after({}).item(main_graph.id())->hash;
    for (const auto& edit : Edits{{"Ammo / 2.0", "Ammo / 2"},
                                  {"Ammo - 1", "Ammo - 11"},
                                  {"'low'", "'mid'"},
                                  {"Total + Step", "Total - Step"},
                                  {R"("value": 6)", R"("value": 7)"},
                                  {"start.Out -> hit.Begin", "beat.While -> hit.Begin"},
                                  {"Half", "Part"}})
        EXPECT_NE(content_after({edit}).item(main_graph.id())->hash, first) << edit.second;
    const auto drawing = [](const std::string& fields) {
        return content_of({{"main", graph(R"({"id": "a", "type": "SetFields", "component": "Body", "fields": {)" +
                                              fields + "}}",
                                          "")}})
            .value()
            .hash();
    };
    EXPECT_NE(drawing(R"x("position": ["random()", 0], "velocity": ["random()", 0])x"),
              drawing(R"x("velocity": ["random()", 0], "position": ["random()", 0])x"));
    EXPECT_NE(drawing(R"("position": [1, 1], "position.x": 2)"), drawing(R"("position.x": 2, "position": [1, 1])"));
}

TEST(GraphHash, AnEmptyGraphHasOneToo) {
    EXPECT_NE(must(content_of({{"main", R"({"nodes": []})"}})).item(main_graph.id())->hash, 0U);
}

TEST(GraphHash, DoesNotFollowAGraphThatItOnlyRuns) {
    const auto hash_with = [](const std::string& ticks) {
        const Content content =
            must(content_of({{"main", graph(R"({"id": "a", "type": "RunGraph", "graph": "b", "on": "self"})", "")},
                             {"b", graph(R"({"id": "a", "type": "Wait", "ticks": )" + ticks + "}", "")}}));
        return content.item(main_graph.id())->hash;
    };
    EXPECT_EQ(hash_with("1"), hash_with("2"));
}

TEST(TemplateHash, FollowsValuesAndNotTheirForm) {
    const auto hash_of = [](const std::string& text) {
        Content content;
        must(make_library().add_to(content));
        must(script::Template::add_to(content, script::Files::in_memory({{"crate", text}}), "crate"));
        return content.hash();
    };
    const std::uint64_t first = hash_of(R"({"components": {"Body": {"position": [1, 2]}, "Health": {}}})");
    EXPECT_EQ(
        first,
        hash_of(
            R"({"description": "x", "components": {"Health": {"current": 100}, "Body": {"position": {"y": 2.0, "x": 1}}}})"));
    EXPECT_NE(first, hash_of(R"({"components": {"Body": {"position": [1, 2]}, "Health": {"current": 0}}})"));
    EXPECT_NE(first, hash_of(R"({"components": {"Body": {"position": [1, 2]}}})"));
    EXPECT_EQ(to_hex(first), "a1aad3f1f6b1351f") << "saves hold this";
}

TEST(VariableRename, LeavesSavesAndPlayAsTheyWere) {
    const Played old;
    for (const auto& [from, to] : Edits{{"Ammo", "Shots"}, {"Mana", "Focus"}, {"Total", "Sum"}, {"Step", "Stride"}}) {
        const Content later = content_after(renaming(from, to));
        EXPECT_NE(later.build_hash(), old.world.content().build_hash());
        EXPECT_EQ(later.item(main_graph.id())->version_1_hash,
                  old.world.content().item(main_graph.id())->version_1_hash);
        World world = must(old.loaded({later})).world;
        World original = old.world.clone();
        for (int tick = 0; tick < 6; ++tick, world.step(), original.step())
            ASSERT_EQ(world.digest(), original.digest()) << from;
        EXPECT_TRUE(world.notices().empty());
    }
    const World world = must(old.loaded({content_after(renaming("Mana", "Focus"))})).world;
    EXPECT_EQ(script::ReadScripts(world).get(old.instance, script::Variable<int>("Focus")), old.get<int>("Mana"));
    EXPECT_NE(old.get<int>("Mana"), 0);
}

TEST(VariableRename, MistakesAreErrorsAtLoad) {
    const auto error_of = [](const FileList& files) {
        const Result<Content> content = content_of(files);
        return content ? "" : content.error().text();
    };
    EXPECT_THAT(error_of(edited({{R"("name": "Half")", R"("name": "Half", "was": "Ammo")"}})),
                HasSubstr(R"(saves know both it and variable "Ammo" as "Ammo")"));
    EXPECT_THAT(
        error_of(edited({{R"({"name": "Total")",
                          R"({"name": "Mana", "was": "Magic", "type": "int", "scope": "entity"}, {"name": "Total")"}})),
        HasSubstr(R"(it needs the same "was")"));
}

TEST(VariableDrop, IsRefusedUnlessDeclaredOrALiveEdit) {
    const Played old;
    EXPECT_THAT(old.refusal({{"Ammo", "Shots"}}),
                HasSubstr(R"(no place for the int variable "Ammo". If it was renamed, give it "was": "Ammo")"));
    EXPECT_THAT(old.refusal({{"Total", "Sum"}}), HasSubstr(R"("dropped": ["inner/Total"])"));
    EXPECT_THAT(old.refusal({{"Mana", "Focus"}}), HasSubstr(R"(no graph has the int variable "Mana" of entity scope)"));
    for (const std::string name : {"Ammo", "Total", "Mana"}) {
        EXPECT_EQ(old.refusal({{name, "New"}, {R"({"variables")", R"({"dropped": [")" + name + R"("], "variables")"}}),
                  "");
        Loaded live = must(old.loaded({content_after({{name, "New"}}), 0, true, true}));
        EXPECT_THAT(live.warnings.back().message, HasSubstr("so its value was lost"));
        live.world.step();
        EXPECT_TRUE(live.world.faults().empty());
        ASSERT_FALSE(live.world.notices().empty());
        EXPECT_THAT(live.world.notices()[0].message, HasSubstr("has changed, so its instance restarted"));
    }
}

// A machine that is in "chase" by the time of the save, with a cooldown under way.
const std::string hunter = R"({"nodes": [{"id": "start", "type": "Entry"},
    {"id": "mood", "type": "StateMachine", "initial": "idle"},
    {"id": "idle", "type": "StateMachineState", "name": "idle"}, {"id": "s2", "type": "StateMachineState", "name": "chase"},
    {"id": "go", "type": "StateMachineTransition", "to": "chase"}, {"id": "rest", "type": "Cooldown", "ticks": 50}],
  "links": ["start.Out -> mood.Begin", "mood.States -> idle.In", "mood.States -> s2.In", "idle.OnTick -> go.In",
    "s2.OnTick -> rest.In"]})";

std::string hunter_after(const Edits& edits) {
    return edited(edits, {{"main", hunter}})[0].second;
}

Result<Loaded> reloaded(const Stage& old, const Content& content, bool live_edit = false) {
    return load(old.game, save(old.game, old.world), {content, 0, true, live_edit});
}

void expect_same_play(const Stage& old, const Content& later) {
    EXPECT_NE(later.build_hash(), old.world.content().build_hash());
    EXPECT_EQ(later.hash(), old.world.content().hash());
    World world = must(load(old.game, save(old.game, old.world), {later})).world;
    World original = old.world.clone();
    for (int tick = 0; tick < 6; ++tick, world.step(), original.step())
        ASSERT_EQ(world.digest(), original.digest());
    EXPECT_TRUE(world.notices().empty());
}

Edits renaming_node(const std::string& from, const std::string& to) {
    return {{from + '.', to + '.'}, {R"("id": ")" + from + '"', R"("was": ")" + from + R"(", "id": ")" + to + '"'}};
}

TEST(NodeRename, LeavesSavesAndPlayAsTheyWere) {
    const Played old;
    for (const std::string id : {"start", "beat", "move", "probe", "inner", "add"}) {
        SCOPED_TRACE(id);
        expect_same_play(old, content_after(renaming_node(id, "newer")));
    }
    EXPECT_THAT(content_of(edited({{R"("id": "gain")", R"("id": "gain", "was": "spend")"}})).error().text(),
                HasSubstr(R"(saves know another node as "spend" too)"));
}

TEST(NodeRename, OfAMachineOrOfItsStatesLeavesSavesAndPlayAsTheyWere) {
    Stage old(hunter);
    old.run(5);
    for (const Edits& edits : {renaming_node("mood", "mind"), renaming_node("rest", "pause"), renaming("chase", "hunt"),
                               renaming("idle", "calm")}) {
        SCOPED_TRACE(edits[0].first);
        expect_same_play(old, Stage::prepared(hunter_after(edits)));
    }
    const std::string clash = hunter_after({{R"("name": "chase")", R"("name": "chase", "was": "idle")"}});
    EXPECT_THAT(content_of({{"main", clash}}).error().text(), HasSubstr(R"(saves know both state "idle" and state)"));
}

TEST(MachineStateDrop, IsRefusedUnlessDeclaredOrALiveEdit) {
    Stage old(hunter);
    old.run(5);
    const Content undeclared = Stage::prepared(hunter_after({{"chase", "hunt"}}));
    const Result<Loaded> refused = reloaded(old, undeclared);
    ASSERT_FALSE(refused);
    EXPECT_THAT(refused.error().text(),
                testing::AllOf(HasSubstr(R"(no machine "mood" with a state "chase")"), HasSubstr(R"("was": "chase")")));
    EXPECT_THAT(must(reloaded(old, undeclared, true)).warnings.back().message, HasSubstr("restarted"));
    EXPECT_TRUE(reloaded(
        old, Stage::prepared(hunter_after({{"chase", "hunt"}, {R"({"nodes")", R"({"dropped": ["chase"], "nodes")"}}))));
    EXPECT_TRUE(reloaded(old, Stage::prepared(hunter_after({{"50", "60"}}))));
}

TEST(GraphDrop, IsRefusedUnlessDeclaredOrALiveEdit) {
    Stage old(graph(R"({"id": "a", "type": "RunGraph", "graph": "slow", "on": "self"})", "start.Out -> a.Begin"),
              {{"slow", hunter}});
    old.run(5);
    const Content undeclared = Stage::prepared(graph("", ""));
    const Result<Loaded> refused = reloaded(old, undeclared);
    ASSERT_FALSE(refused);
    EXPECT_THAT(refused.error().text(),
                HasSubstr(R"(graph "slow" is gone. To end its instances, write "dropped": ["slow"])"));
    EXPECT_THAT(must(reloaded(old, undeclared, true)).warnings.back().message, HasSubstr("its instances ended"));
    EXPECT_TRUE(reloaded(old, Stage::prepared(R"({"dropped": ["slow"], "nodes": []})")));
}

namespace later {
// clang-format off
enum class Height : std::uint8_t { mid, crouch };                      REPRISE_ENUM(Height, mid, crouch);
REPRISE_CHANGES(Height, renamed("low", "crouch"));
struct Strike { std::int16_t harm = 0; Height height{}; };             REPRISE_FIELDS(Strike, harm, height);
REPRISE_CHANGES(Strike, was("Hitbox"), renamed("damage", "harm"));
struct Life { int left = 100; };                                       REPRISE_FIELDS(Life, left);
REPRISE_CHANGES(Life, was("Health"), renamed("current", "left"));
struct Cancels {};                                                     REPRISE_FIELDS(Cancels);
REPRISE_CHANGES(Cancels, was("CanCancel"));
// clang-format on
struct Drum {
    using Access = Probe::Access;
    std::int8_t hits = 0;
    int done = 0;

    void update(script::Node& node) {
        node.sleep(2);
        ++done;
    }
};
REPRISE_FIELDS(Drum, hits, done);
REPRISE_CHANGES(Drum, was("Probe"), renamed("beats", "hits"));
} // namespace later

TEST(TypeRename, LeavesAGraphsSavesAndPlayAsTheyWere) {
    script::Library library;
    library.components<Body, later::Life, later::Strike, later::Cancels, Intent, input::Reader>()
        .messages<Touched>()
        .cues<Hum>();
    library.state<later::Drum>({"Beats.", {{"hits", "How many."}}});
    library.function(
        "count", "", [](const Local<int>& calls) { return ++*calls; }, script::Purity::impure);
    Content content;
    must(content.add("script", test_support::Script<Controls>{}));
    must(library.add_to(content));
    const FileList files = edited({{"Hitbox", "Strike"},
                                   {"damage", "harm"},
                                   {"'low'", "'crouch'"},
                                   {"Health.current", "Life.left"},
                                   {"CanCancel", "Cancels"},
                                   {"Probe", "Drum"},
                                   {"beats", "hits"}});
    must(script::Graph::add_to(content, script::Files::in_memory(files), "main"));

    const Played old;
    World world = must(old.loaded({content})).world;
    World original = old.world.clone();
    for (int tick = 0; tick < 6; ++tick, world.step(), original.step())
        ASSERT_EQ(world.digest(), original.digest());
    EXPECT_TRUE(world.notices().empty());
}

TEST(MisspeltName, OfAGraphOrOfAStateInAGraphIsAFault) {
    fsm::Builder<fsm::Self<Controls>> states;
    states.state("open");
    Content content;
    const fsm::Machine door(must(states.add_to(content, "door")));
    Stage stage(graph(R"({"id": "a", "type": "OnActorState", "state": "opne"})", "start.Out -> a.Begin"), {}, content);
    stage.tick([&](Controls& controls) {
        controls.entities.add(stage.hero, door);
        EXPECT_FALSE(controls.scripts.find(stage.hero, Ref<script::Graph>("mian")));
    });
    EXPECT_THAT(stage.faults(), HasSubstr("the content has no such graph"));
    EXPECT_THAT(stage.faults(), HasSubstr(R"(node "a": there is no state "opne"; did you mean "open"?)"));
}

TEST(MissingSystem, OfGraphsIsAFaultWhenOneIsStarted) {
    test_support::ScriptedWorld<Controls> stage({.content = must(content_of({{"main", graph("", "")}}))});
    stage.tick(
        [](Controls& controls) { EXPECT_FALSE(controls.scripts.start(controls.entities.create(), main_graph)); });
    EXPECT_THAT(stage.faults(), testing::ElementsAre(HasSubstr("the schedule has no script::System")));
}

} // namespace reprise::script_game::growth_test
