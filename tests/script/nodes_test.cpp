#include "stage.hpp"

namespace reprise::script_game::nodes_test {

const std::string counter = R"({"name": "N", "type": "int", "access": "getset"})";
const std::string say_counter = R"(, {"id": "say", "type": "Log", "value": "N"})";

TEST(Timeline, KeepsItsFrameDataThroughHitstop) {
    Stage stage(
        graph(R"({"id": "move", "type": "Timeline", "ticks": 9, "target": "Victim", "windows": [
                            {"name": "Throw", "from": 1},
                            {"from": 2, "to": 3, "hold": {"Hitbox": {"damage": 40, "height": "'low'"}}},
                            {"from": 4, "rearm": true, "hold": {"Hitbox": {"damage": "5 * 2"}}},
                            {"from": 3, "to": 6, "hold": {"CanCancel": {}}}]},
                         {"id": "lunge", "type": "SetFields", "component": "Body", "fields": {"velocity.x": 3}},
                         {"id": "ball", "type": "SpawnDetached", "template": "ball", "components": {"Body": {"position": "self.Body.velocity"}}},
                         {"id": "touch", "type": "OnMessage", "message": "Touched", "to": "attacker", "store": {"victim": "Victim"}},
                         {"id": "exit", "type": "Exit"})" +
                  logs({"hit"}),
              R"(start.Out -> move.Begin, move.Throw -> lunge.In, lunge.Out -> ball.In, move.While -> touch.Begin,
                         touch.OnMessage -> move.Hit, move.OnHit -> hit.In, move.OnEnd -> exit.In)",
              R"({"name": "Victim", "type": "entity"})"),
        {{"ball", R"({"components": {"Body": {"velocity": [6, 0]}}, "graphs": ["fly"]})"},
         {"fly", graph(R"({"id": "say", "type": "Log", "value": "self.Body.position + self.Body.velocity"})",
                       "start.Out -> say.In")}});
    std::string frames;
    for (int tick = 1; tick <= 20; ++tick) {
        stage.tick([&](Controls& controls) {
            if (stage.world.find<Hitbox>(stage.hero) != nullptr)
                controls.touched.emit({stage.hero, stage.hero});
            if (tick == 3)
                controls.entities.freeze(stage.hero, 10);
        });
        const auto* box = stage.world.find<Hitbox>(stage.hero);
        frames += box == nullptr ? "." : box->damage == 40 && box->height == Height::low ? "A" : "B";
        frames += stage.world.find<CanCancel>(stage.hero) != nullptr ? "c" : "";
    }
    EXPECT_EQ(frames, "..AAAAAAAAAAAAcBc.c.c...");
    EXPECT_EQ(stage.logged(), (Lines{"3 (9, 0)", "4 hit", "16 hit"}));
    EXPECT_FALSE(script::ReadScripts(stage.world).running(stage.instance));
    EXPECT_EQ(stage.world.entities().count(), 2U);
}

TEST(Sequence, RunsEachStepUntilItsStatesHaveEnded) {
    Stage stage(
        graph(R"({"id": "steps", "type": "Sequence", "steps": 3}, {"id": "none", "type": "Wait", "ticks": 0},
                         {"id": "a", "type": "Wait", "ticks": 2}, {"id": "b", "type": "Wait", "ticks": 1},
                         {"id": "until", "type": "WaitUntil", "condition": "N == 5"},
                         {"id": "move", "type": "MoveToward", "variable": "N", "target": 5, "speed": 2})" +
                  logs({"two", "done"}),
              R"(start.Out -> steps.Begin, steps.Step1 -> none.Begin, steps.Step1 -> a.Begin, a.OnFinished -> b.Begin,
                         steps.Step2 -> two.In, steps.Step3 -> until.Begin, steps.Step3 -> move.Begin, steps.OnFinished -> done.In)",
              counter));
    EXPECT_EQ(stage.run(9).logged(), (Lines{"4 two", "8 done"}));
}

TEST(Cooldown, OutlastsTheScopeThatUsedIt) {
    Stage stage(
        graph(R"({"id": "loop", "type": "Repeat", "every": 1}, {"id": "brief", "type": "Wait", "ticks": 0},
                         {"id": "cool", "type": "Cooldown", "ticks": 3}, {"id": "pick", "type": "RandomBranch", "weights": [0, 0.5, -1]})" +
                  logs({"ready", "never"}),
              R"(start.Out -> loop.Begin, loop.OnRepeat -> brief.Begin, brief.While -> cool.In, cool.Ready -> pick.In,
                         pick.Out1 -> never.In, pick.Out2 -> ready.In, pick.Out3 -> never.In)"));
    EXPECT_EQ(stage.run(8).logged(), (Lines{"2 ready", "5 ready", "8 ready"}));
}

TEST(ButtonHeld, FinishesOnReleaseAndFiresNothingWhenInterrupted) {
    for (const bool stunned : {false, true}) {
        Stage stage(
            graph(R"({"id": "charge", "type": "ButtonHeld", "button": "HP", "source": "Intent.pad", "variable": "N",
                              "interrupt": "Stunned"})" +
                      say_counter,
                  "start.Out -> charge.Begin, charge.OnFinished -> say.In",
                  counter + R"(, {"name": "Stunned", "type": "bool", "access": "set"})"));
        for (int tick = 1; tick < 8; ++tick) {
            stage.tick([&](Controls& controls) {
                controls.intents[stage.hero].pad = tick >= 3 && tick < 6 ? input::keys::hp : input::keys::lp;
                controls.scripts.set(stage.instance, script::Variable<bool>("Stunned"), stunned && tick == 5);
            });
        }
        EXPECT_EQ(stage.logged(), stunned ? Lines{} : Lines{"6 3"});
    }
}

struct Jump {
    int power = 0;
};
REPRISE_FIELDS(Jump, power);

struct Jumper {
    using Commands = Messages<Jump>;
    Write<Body> bodies;
};
REPRISE_BUNDLE(Jumper, bodies);

TEST(Actors, AreDrivenFromInputCommands) {
    Content content;
    const input::CommandList commands =
        input::CommandList::parse(R"({"commands": [{"name": "hop", "command": "LP"}]})").value();
    content.add("commands", commands).value();
    fsm::Builder<actor::Self<Jumper>> states;
    states.state("standing").on<Jump>("jumping");
    states.state("jumping");
    const Ref<fsm::InstructionSet> instructions = states.add_to(content, "jumper").value();
    Stage stage(
        graph(R"({"id": "hop", "type": "OnCommand", "command": "hop"},
                         {"id": "send", "type": "SendCommand", "command": "Jump", "fields": {"power": 2}},
                         {"id": "air", "type": "OnActorState", "state": "jumping"})" +
                  logs({"pressed", "up"}),
              R"(start.Out -> hop.Begin, start.Out -> air.Begin, hop.OnCommand -> pressed.In, pressed.Out -> send.In,
                         air.WhileIn -> up.In)"),
        {}, content, Schedule().add<actor::System<Jumper>>());
    stage.tick([&](Controls& controls) {
        controls.entities.add(stage.hero, input::Reader{});
        controls.entities.add(stage.hero, actor::Actor{});
        controls.entities.add(stage.hero, fsm::Machine(instructions));
    });
    for (int tick = 2; tick < 7; ++tick)
        stage.tick([&](Controls& controls) {
            controls.readers[stage.hero].update(commands, tick >= 3 ? input::keys::lp : input::keys::none);
        });
    EXPECT_EQ(stage.logged(), (Lines{"3 pressed", "4 up"}));
    EXPECT_EQ(stage.faults(), "");
}

TEST(ForEach, VisitsTheMatchingEntities) {
    Stage stage(graph(R"({"id": "all", "type": "ForEach", "with": ["Health"], "without": ["Body"], "variable": "It",
                          "where": "It.Health.current > 1"}, {"id": "say", "type": "Log", "value": "It.Health.current"},
                         {"id": "kill", "type": "Destroy", "entity": "It"})" +
                          logs({"done"}),
                      "start.Out -> all.In, all.Each -> say.In, all.Each -> kill.In, all.Done -> done.In",
                      R"({"name": "It", "type": "entity"})"));
    stage.tick([](Controls& controls) {
        for (const int health : {1, 2, 3})
            controls.entities.create(Health{health});
    });
    EXPECT_EQ(stage.logged(), (Lines{"1 2", "1 3", "1 done"}));
    EXPECT_EQ(stage.world.entities().count(), 2U);
}

TEST(GameNodes, ReadPropertiesAndStoreResults) {
    Stage stage(graph(R"({"id": "heal", "type": "Heal", "amount": "3 + 4", "store": {"result": "N"}},
                         {"id": "probe", "type": "Probe", "beats": 2, "store": {"done": "N"}})" +
                          say_counter + logs({"done"}),
                      R"(start.Out -> heal.In, heal.Out -> say.In, heal.Out -> probe.Begin, probe.OnBeat -> say.In,
                         probe.OnFinished -> done.In)",
                      counter));
    EXPECT_EQ(stage.run(7).logged(), (Lines{"1 107", "3 1", "5 2", "5 done"}));
    EXPECT_EQ(stage.world.find<Health>(stage.hero)->current, 107);
}

TEST(StateMachines, TakeTransitionsFromAnySubgraphBeneathThem) {
    Stage stage(
        graph(
            R"({"id": "m", "type": "StateMachine", "initial": "A"}, {"id": "a", "type": "StateMachineState", "name": "A"},
                         {"id": "b", "type": "StateMachineState", "name": "B"},
                         {"id": "sub", "type": "Subgraph", "graph": "inner", "bind": {"Out": "N"}})" +
                say_counter + logs({"left"}),
            R"(start.Out -> m.Begin, m.States -> a.In, m.States -> b.In, a.OnStart -> sub.Begin, a.OnStart -> say.In,
                         a.OnEnd -> left.In, b.OnStart -> say.In)",
            counter),
        {{"inner",
          graph(
              R"({"id": "m", "type": "StateMachine", "initial": "X"}, {"id": "x", "type": "StateMachineState", "name": "X"},
                                    {"id": "set", "type": "SetVar", "variable": "Out", "value": 8},
                                    {"id": "go", "type": "StateMachineTransition", "to": "B"})" +
                  logs({"gone", "never"}),
              R"(start.Out -> m.Begin, m.States -> x.In, x.OnStart -> set.In, x.OnTick -> go.In,
                                    x.OnTick -> never.In, x.OnEnd -> gone.In)",
              R"({"name": "Out", "type": "int", "access": "get", "value": 1})")}});
    EXPECT_EQ(stage.run(3).logged(), (Lines{"1 8", "2 gone", "2 left", "2 1"}));
}

TEST(Driving, MayDoOnlyWhatAVariableAllows) {
    Stage stage(graph(
        "", "",
        R"({"name": "Own", "type": "int", "value": 1}, {"name": "Out", "type": "int", "access": "get", "value": 2},
                                 {"name": "In", "type": "int", "access": "set"}, {"name": "Text", "type": "string", "access": "getset"})"));
    stage.tick([&](Controls& controls) {
        const script::Variable<std::string_view> text("Text");
        EXPECT_EQ(controls.scripts.get(stage.instance, script::Variable<int>("Own")), 0);
        EXPECT_FALSE(controls.scripts.set(stage.instance, script::Variable<int>("Out"), 5));
        EXPECT_TRUE(controls.scripts.set(stage.instance, script::Variable<int>("In"), 5));
        EXPECT_EQ(controls.scripts.get(stage.instance, script::Variable<int>("In")), 0);
        EXPECT_TRUE(controls.scripts.set(stage.instance, text, "short"));
        EXPECT_FALSE(controls.scripts.set(stage.instance, text, std::string(256, 'x')));
        EXPECT_FALSE(controls.scripts.pulse(stage.instance, "Absent"));
    });
    EXPECT_EQ(stage.get<int>("Out"), 2);
    EXPECT_EQ(stage.get<std::string_view>("Text"), "short");
    for (const char* fault :
         {"is private", "can only be read", "can only be written", "at most 255 bytes", "pulsed an entry"})
        EXPECT_TRUE(mentions(stage.faults(), fault));
    const script::Graph& compiled = stage.world.content()[main_graph];
    EXPECT_TRUE(compiled.variable<int>("Out"));
    EXPECT_TRUE(mentions(compiled.variable<Fixed>("Out").error().text(), "is int, not fixed"));
    EXPECT_TRUE(mentions(compiled.variable<int>("Txt").error().text(), R"(did you mean "Text"?)"));
}

TEST(Limits, CountPulsesOverAWholeTick) {
    Stage stage(graph(
        R"({"id": "poke", "type": "Entry", "name": "Poke"}, {"id": "add", "type": "SetVar", "variable": "N", "value": "N + 1"})",
        "poke.Out -> add.In", counter));
    for (const int pulses : {10'000, 10'001}) {
        stage.tick([&](Controls& controls) {
            for (int count = 0; count < pulses; ++count)
                controls.scripts.pulse(stage.instance, "Poke");
        });
        EXPECT_EQ(script::ReadScripts(stage.world).running(stage.instance), pulses == 10'000);
    }
    EXPECT_TRUE(mentions(stage.faults(), "more than 10,000 pulses"));
    stage.tick([&](Controls& controls) {
        for (std::size_t count = 0; count <= script::Scripts::max_instances; ++count)
            EXPECT_EQ(static_cast<bool>(controls.scripts.start(stage.hero, main_graph)),
                      count < script::Scripts::max_instances);
    });
}

} // namespace reprise::script_game::nodes_test
