#include <reprise/core/codec.hpp>

#include "script/instances.hpp"
#include "stage.hpp"
#include "support/allocations.hpp"

namespace reprise::script_game::lifetime_test {

const FileList parts{
    {"pet", R"({"components": {"Body": {}}})"},
    {"slow", graph(R"({"id": "slow", "type": "Override", "variable": "Speed", "value": -3, "mode": "add"},
                      {"id": "probe", "type": "Probe"})",
                   "start.Out -> slow.Begin, start.Out -> probe.Begin",
                   R"({"name": "Speed", "type": "int", "scope": "entity", "value": 10})")}};

/// The state `holder` holds one of everything, from the entry `Hold` until it or something above it ends.
std::string holder(const std::string& more_variables = R"(, {"name": "Kept", "type": "int", "access": "getset"},
                                                            {"name": "Lost", "type": "int", "access": "getset"})") {
    std::string nodes = R"({"id": "outer", "type": "Wait", "ticks": 99}, {"id": "holder", "type": "Wait", "ticks": 5},
        {"id": "pet", "type": "Spawn", "template": "pet"}, {"id": "box", "type": "HoldComponent", "component": "Hitbox"},
        {"id": "hum", "type": "HoldCue", "cue": "Hum"}, {"id": "probe", "type": "Probe"},
        {"id": "slow", "type": "RunGraph", "graph": "slow", "on": "self"}, {"id": "exit", "type": "Exit"},
        {"id": "spin", "type": "Wait", "ticks": 0})" +
                        logs({"ended"});
    for (const std::string name : {"Hold", "Abort", "Close", "Exit", "Spin"})
        nodes.append(R"(, {"id": ")")
            .append(name)
            .append(R"(", "type": "Entry", "name": ")")
            .append(name)
            .append("\"}");
    return graph(nodes, R"(Hold.Out -> outer.Begin, outer.While -> holder.Begin, holder.While -> pet.Begin,
        holder.While -> box.Begin, holder.While -> hum.Begin, holder.While -> probe.Begin, holder.While -> slow.Begin,
        holder.OnEnd -> ended.In, Abort.Out -> holder.Abort, Close.Out -> outer.Abort, Exit.Out -> exit.In,
        Spin.Out -> spin.Begin, spin.OnFinished -> spin.Begin)",
                 R"({"name": "Speed", "type": "int", "access": "get", "scope": "entity", "value": 10})" +
                     more_variables);
}

class Lifetime : public testing::Test {
protected:
    void SetUp() override {
        stage.run(1);
        pulse("Hold");
        ASSERT_EQ(stage.world.entities().count(), 3U);
        ASSERT_NE(stage.world.find<Hitbox>(stage.hero), nullptr);
        ASSERT_EQ(stage.get<int>("Speed"), 7);
        ASSERT_EQ(stage.world.resource<Ledger>().begins, 2);
        ASSERT_EQ(stage.world.poll_views().size(), 1U);
    }

    void pulse(const char* entry) {
        stage.tick([&](Controls& controls) { EXPECT_TRUE(controls.scripts.pulse(stage.instance, entry)); });
    }

    void expect_nothing_held(const Lines& lines) {
        EXPECT_EQ(stage.world.entities().count(), stage.world.entities().alive(stage.hero) ? 1U : 0U);
        EXPECT_EQ(stage.world.find<Hitbox>(stage.hero), nullptr);
        if (const Ref<script::Graph> slow("slow"); stage.world.content().find(slow) != nullptr) {
            EXPECT_FALSE(script::ReadScripts(stage.world).find(stage.hero, slow));
        }
        EXPECT_EQ(stage.world.resource<Ledger>().begins, stage.world.resource<Ledger>().ends);
        const std::span<const ViewEvent> views = stage.world.poll_views();
        EXPECT_TRUE(views.size() == 1 && views[0].change == ViewEvent::Change::vanished);
        EXPECT_EQ(stage.logged(), lines);
    }

    void reload(const Content& content) {
        const std::string bytes = save(stage.game, stage.world);
        EXPECT_FALSE(load(stage.game, bytes, {content}));
        const Result<Loaded> loaded =
            load(stage.game, bytes, {.content = content, .accept_other_content = true, .live_edit = true});
        ASSERT_TRUE(loaded) << loaded.error().text();
        stage.world.restore(loaded->world);
        EXPECT_EQ(load(stage.game, save(stage.game, stage.world), {content}).value().world.checksum(),
                  stage.world.checksum());
    }

    Stage stage{holder(), parts};
};

TEST_F(Lifetime, EndsWithAFinish) {
    stage.run(5);
    expect_nothing_held({"7 ended"});
    EXPECT_EQ(stage.get<int>("Speed"), 10);
}

TEST_F(Lifetime, EndsWithAnAbort) {
    pulse("Abort");
    expect_nothing_held({"3 ended"});
}

TEST_F(Lifetime, EndsWithItsOwner) {
    pulse("Close");
    expect_nothing_held({"3 ended"});
}

TEST_F(Lifetime, EndsWithAnExit) {
    pulse("Exit");
    expect_nothing_held({"3 ended"});
    EXPECT_FALSE(script::ReadScripts(stage.world).running(stage.instance));
}

TEST_F(Lifetime, EndsWithAStop) {
    stage.tick([&](Controls& controls) {
        EXPECT_TRUE(controls.scripts.stop(stage.instance));
        EXPECT_FALSE(controls.scripts.pulse(stage.instance, "Hold"));
    });
    expect_nothing_held({"3 ended"});
}

TEST_F(Lifetime, EndsWithItsEntity) {
    stage.tick([&](Controls& controls) { controls.entities.destroy(stage.hero); });
    expect_nothing_held({"3 ended"});
    EXPECT_EQ(stage.faults(), "");
}

TEST_F(Lifetime, EndsSilentlyWithAFault) {
    pulse("Spin");
    expect_nothing_held({});
    EXPECT_TRUE(mentions(stage.faults(), R"(node "spin": pulses are nested more than 256 deep)"));
}

TEST_F(Lifetime, EndsWithARewind) {
    ASSERT_TRUE(stage.world.rewind(2));
    expect_nothing_held({});
    EXPECT_EQ(stage.get<int>("Speed"), 10);
}

TEST_F(Lifetime, EndsAndRestartsWithAChangedGraph) {
    stage.tick([&](Controls& controls) {
        controls.scripts.set(stage.instance, script::Variable<int>("Kept"), 4);
        controls.scripts.set(stage.instance, script::Variable<int>("Lost"), 5);
    });
    reload(Stage::prepared(holder(R"(, {"name": "Kept", "type": "int", "access": "get"},
                                       {"name": "Lost", "type": "fixed", "access": "get", "value": 1})"),
                           parts));
    stage.run(1);
    expect_nothing_held({});
    EXPECT_EQ(stage.get<int>("Kept"), 4);
    EXPECT_EQ(stage.get<Fixed>("Lost"), 1);
    EXPECT_TRUE(mentions(stage.notices(),
                         R"(graph "main" has changed, so its instance restarted, without the values of "Lost")"));
    EXPECT_EQ(stage.faults(), "");
}

TEST_F(Lifetime, EndsWithAGraphThatIsGone) {
    reload(Stage::prepared(graph("", "")));
    stage.run(1);
    expect_nothing_held({});
    EXPECT_TRUE(mentions(stage.notices(), R"(graph "slow" is gone)"));
}

TEST_F(Lifetime, RefusesAStoredFormThatNoRunLeaves) {
    using script::detail::Instances;
    using script::detail::StoredInstances;
    const StoredInstances sound = stage.world.find<Instances>(stage.hero)->to_stored(stage.world.content());
    ASSERT_TRUE(Instances::from_stored(sound, stage.world.content()));
    const std::vector<void (*)(StoredInstances&)> damages{
        [](StoredInstances& all) { all.instances[0].states[0].node = "absent"; },
        [](StoredInstances& all) { all.instances[0].states[0].owner = "holder"; },
        [](StoredInstances& all) { all.instances[0].states[1].inner = true; },
        [](StoredInstances& all) { all.instances[0].states[1].numbers = {1}; },
        [](StoredInstances& all) { all.instances[0].states.erase(all.instances[0].states.begin()); },
        [](StoredInstances& all) { all.instances[0].states.push_back(all.instances[0].states[0]); },
        [](StoredInstances& all) { all.instances[0].started = false; },
        [](StoredInstances& all) {
            all.instances[0].variables.push_back({"Kept", script::ValueType::integer, "x"});
        },
        [](StoredInstances& all) { all.instances[1].states[0].text = "many"; },
        [](StoredInstances& all) { all.instances[1].serial = 1; },
        [](StoredInstances& all) { all.shared.push_back(all.shared[0]); }};
    for (std::size_t index = 0; index < damages.size(); ++index) {
        StoredInstances damaged = sound;
        damages[index](damaged);
        EXPECT_FALSE(Instances::from_stored(damaged, stage.world.content())) << index;
    }
}

TEST(SteadyState, AllocatesNothing) {
    Stage stage(
        graph(R"({"id": "loop", "type": "Repeat", "every": 4}, {"id": "sub", "type": "Subgraph", "graph": "holder"},
                         {"id": "cut", "type": "Wait", "ticks": 2}, {"id": "tell", "type": "EmitMessage", "message": "Touched"},
                         {"id": "hear", "type": "OnMessage", "message": "Touched"})",
              R"(start.Out -> loop.Begin, loop.OnRepeat -> cut.Begin, cut.While -> sub.Hold, cut.OnEnd -> tell.In,
                         start.Out -> hear.Begin)"),
        {{"holder",
          graph(R"({"id": "go", "type": "Entry", "name": "Hold"}, {"id": "pet", "type": "Spawn", "template": "pet"},
                                     {"id": "slow", "type": "RunGraph", "graph": "slow", "on": "self"})",
                "go.Out -> pet.Begin, go.Out -> slow.Begin")},
         parts[0],
         parts[1]});
    stage.run(1);
    const auto simulate = [&] {
        for (int tick = 0; tick < 200; ++tick)
            stage.world.step();
    };
    simulate();
    const auto before = test_support::allocation_count();
    simulate();
    EXPECT_EQ(test_support::allocation_count(), before);
    EXPECT_EQ(stage.world.resource<Ledger>().begins, 100);
}

} // namespace reprise::script_game::lifetime_test
