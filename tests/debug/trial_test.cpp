#include "core/internal/field_path.hpp"
#include "rig.hpp"

namespace trial_test {

using namespace debugger_rig;
using Texts = std::vector<std::string>;
using Ticks = std::vector<Tick>;

struct GraphTrial : testing::Test {
    Result<Session> open(Texts settings) {
        const script::Files files{[this](const std::string& name) -> Result<std::string> {
            return name == "main.graph.json" ? weapon : reload;
        }};
        return open_trial([] { return Content(); }, {files, "main.graph.json", 20, std::move(settings)});
    }

    Session& run() {
        session.emplace(open({"1:Trigger=true", "16:Trigger=false"}).value());
        session->work(always);
        return *session;
    }

    Texts after_edit(std::string& file, const std::string& from, const std::string& to) {
        run();
        file.replace(file.find(from), from.size(), to);
        session->reload();
        session->work(always);
        return texts_of(session->first_changes());
    }

    std::string weapon = R"({
      "variables": [
        {"name": "Trigger", "type": "bool", "access": "set"},
        {"name": "Ammo", "type": "int", "access": "get", "value": 3},
        {"name": "Low", "type": "bool", "access": "get", "expression": "Ammo < 2"}],
      "nodes": [
        {"id": "start", "type": "Entry"},
        {"id": "armed", "type": "Switch", "condition": "Trigger && Ammo > 0"},
        {"id": "fire", "type": "Repeat", "every": 2},
        {"id": "spend", "type": "SetVar", "variable": "Ammo", "value": "Ammo - 1"},
        {"id": "dry", "type": "Switch", "condition": "Ammo == 0"},
        {"id": "reload", "type": "Subgraph", "graph": "reload.graph.json"},
        {"id": "fill", "type": "SetVar", "variable": "Ammo", "value": 3}],
      "links": ["start.Out -> armed.Begin", "start.Out -> dry.Begin", "armed.WhileTrue -> fire.Begin",
        "fire.OnRepeat -> spend.In", "dry.WhileTrue -> reload.Begin", "reload.OnFinished -> fill.In"]})";
    std::string reload = R"({
      "nodes": [{"id": "start", "type": "Entry"}, {"id": "delay", "type": "Wait", "ticks": 5},
        {"id": "say", "type": "Log", "value": "'reloaded'"}, {"id": "done", "type": "Exit"}],
      "links": ["start.Out -> delay.Begin", "delay.OnFinished -> say.In", "say.Out -> done.In"]})";
    std::optional<Session> session;
    const Entity owner{0, 1};
};

TEST_F(GraphTrial, ShowsATicksPulsesInOrder) {
    Activity activity;
    const World& world = run().playback().watch(7, activity);
    Texts pulses;
    for (const script::detail::Pulse& pulse : activity.pulses) {
        const auto [graph, from, output, to, input] = pulse.ends();
        pulses.push_back(reprise::detail::join_path(from, output) + " " + reprise::detail::join_path(to, input));
    }
    EXPECT_EQ(pulses,
              (Texts{"fire.OnRepeat spend.In", "dry.WhileTrue reload.Begin", "reload/start.Out reload/delay.Begin"}));
    const std::uint64_t watched = world.digest();
    EXPECT_EQ(watched, run().playback().at(7).digest());
}

TEST_F(GraphTrial, ShowsActiveNodesVariablesAndTheLog) {
    const script::detail::InstanceView instance = script::detail::inspect(run().playback().at(9), owner).at(0);
    Texts seen;
    for (const script::detail::ActiveNode& node : instance.active)
        seen.emplace_back(node.id);
    for (const script::detail::VariableView& variable : instance.variables)
        seen.push_back(std::string(variable.name) + "=" + variable.value + (variable.writable ? " input" : ""));
    EXPECT_EQ(seen, (Texts{"armed", "dry", "reload", "reload/delay", "Trigger=true input", "Ammo=0", "Low=true"}));
    const std::span<const LogEntry> log = session->playback().log(-1, 19);
    ASSERT_EQ(log.size(), 1U);
    EXPECT_EQ(log[0].tick, 12);
    EXPECT_EQ(log[0].text, "reloaded");
}

TEST_F(GraphTrial, KeepsATimelineOfActiveNodes) {
    Texts spans;
    for (const Lanes::Lane* lane : run().playback().lanes().of(owner))
        for (const Lanes::Span& span : lane->spans)
            spans.push_back(std::string(lane->node) + " " + std::to_string(span.from) + "-" + std::to_string(span.to));
    EXPECT_EQ(spans, (Texts{"armed 0-19", "dry 0-19", "fire 1-7", "fire 13-15", "reload 7-11", "reload/delay 7-11"}));
}

TEST_F(GraphTrial, BreaksOnNodesAndVariables) {
    EXPECT_EQ(all_hits(run(), Breakpoint{.graph = "main.graph.json", .node = "spend"}), (Ticks{3, 5, 7, 15}));
    EXPECT_EQ(all_hits(*session, Breakpoint{.graph = "main.graph.json", .node = "reload/delay"}), (Ticks{7, 12}));
    EXPECT_EQ(all_hits(*session, Breakpoint{.graph = "main.graph.json", .node = "start"}), Ticks{0});
    EXPECT_EQ(all_hits(*session, "reprise.Graphs.main.graph.json.Ammo == 2"), (Ticks{3, 15}));
    EXPECT_EQ(all_hits(*session, "0v1.reprise.Graphs.main.graph.json.Low"), (Ticks{5}));
    EXPECT_EQ(all_hits(*session, "reprise.Graphs.main.graph.json.Trigger changes"), (Ticks{1, 16}));
    EXPECT_EQ(all_hits(*session, "reprise.Graphs.main.graph.json.Ammo / 2 == 0"), (Ticks{5}));
    EXPECT_EQ(all_hits(*session, "reprise.Graphs.main.graph.json.Gone > 0"), Ticks());
}

TEST_F(GraphTrial, BreaksOnVariablesOfEveryType) {
    weapon = R"({"variables": [{"name": "Aim", "type": "vec2", "access": "set"},
                               {"name": "Mode", "type": "string", "access": "set"},
                               {"name": "Charge", "type": "fixed", "access": "set"},
                               {"name": "Target", "type": "entity", "access": "set"}],
                 "nodes": [{"id": "start", "type": "Entry"}]})";
    session.emplace(open({"2:Aim=3,4", "4:Mode=burst", "6:Charge=5.5", "8:Target=0v1"}).value());
    session->work(always);
    for (const auto& [test, tick] : {std::pair{"Aim == (3, 4)", 2},
                                     {"Aim == vec2(3, 4)", 2},
                                     {"Aim.y > 3", 2},
                                     {"Mode == burst", 4},
                                     {"Charge > 5", 6},
                                     {"Target == 0v1", 8}})
        EXPECT_EQ(all_hits(*session, std::string("reprise.Graphs.main.graph.json.") + test), Ticks{tick}) << test;
}

TEST_F(GraphTrial, ALogLineIsAnOutcome) {
    EXPECT_EQ(after_edit(reload, "'reloaded'", "'ready'"), Texts{"null (log): reloaded -> ready"});
    EXPECT_EQ(session->first_difference(), 12);
}

TEST_F(GraphTrial, AComputedVariableIsAnOutcomeThoughNoByteDiffers) {
    EXPECT_EQ(after_edit(weapon, "Ammo < 2", "Ammo < 3"),
              Texts{"0v1 reprise.Graphs.main.graph.json.Low: false -> true"});
    EXPECT_EQ(session->first_difference(), 3);
}

TEST_F(GraphTrial, RefusesAnInputThatTheGraphLacks) {
    EXPECT_EQ(open({"1:Ammo=9"}).error().text(),
              R"(the input "1:Ammo=9": variable "Ammo" can only be read from outside)");
}

TEST_F(GraphTrial, WatchingLeavesTheLimitOfDepthAsItIs) {
    weapon = R"({"nodes": [{"id": "start", "type": "Entry"}, {"id": "loop", "type": "Wait", "ticks": 0}],
                 "links": ["start.Out -> loop.Begin", "loop.OnFinished -> loop.Begin"]})";
    session.emplace(open({}).value());
    session->work(always);
    Activity activity;
    const World& world = session->playback().watch(0, activity);
    ASSERT_EQ(world.faults().size(), 1U);
    EXPECT_NE(world.faults()[0].message.find("256 deep"), std::string::npos);
    EXPECT_EQ(activity.pulses.size(), 257U);
    EXPECT_EQ(session->playback().log(0, 0)[0].kind, LogEntry::Kind::fault);
}

} // namespace trial_test
