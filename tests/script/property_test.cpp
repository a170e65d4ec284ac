#include "stage.hpp"

namespace reprise::script_game::property_test {

struct Shape {
    std::string properties;
    std::vector<std::string> outputs;
    std::vector<std::string> inputs; ///< Empty for a state with only the usual ones.
};

/// Random nodes, randomly linked. Links between actions lead forward, so that it always loads.
std::string random_graph(RandomGenerator& random, bool is_child) {
    std::vector<Shape> shapes{
        {R"x("Wait", "ticks": "random(0, 4)")x", {}, {}},
        {R"("Repeat", "every": 2, "count": "N % 3")", {"OnRepeat"}, {}},
        {R"("Switch", "condition": "N % 2 == 0")", {"WhileTrue", "WhileFalse"}, {}},
        {R"("Override", "variable": "Speed", "value": 3, "mode": "add")", {}, {}},
        {R"("Probe", "beats": 2)", {"OnBeat"}, {}},
        {R"("Probe")", {"OnBeat"}, {}},
        {R"("Spawn", "template": "pet")", {"OnSpawned"}, {}},
        {R"("HoldComponent", "component": "Hitbox")", {}, {}},
        {R"("HoldCue", "cue": "Hum")", {}, {}},
        {R"("Sequence", "steps": 2)", {"Step1", "Step2"}, {}},
        {R"("OnMessage", "message": "Touched")", {"OnMessage"}, {}},
        {R"("Timeline", "ticks": 4, "windows": [{"name": "Open", "from": 1, "to": 2, "hold": {"Hitbox": {}}}])",
         {"Open"},
         {}},
        {R"("SetVar", "variable": "N", "value": "N + 1")", {"Out"}, {"In"}},
        {R"("Log", "value": "N * 100 + Speed")", {"Out"}, {"In"}},
        {R"("EmitMessage", "message": "Touched")", {"Out"}, {"In"}},
        {R"("StateMachineTransition", "to": "A")", {}, {"In"}},
        {R"("StateMachineTransition", "to": "B")", {}, {"In"}},
        {R"("Exit", "name": "Done")", {}, {"In"}}};
    if (!is_child) {
        shapes.push_back({R"("Subgraph", "graph": "child", "bind": {"N": "N"})", {}, {}});
        shapes.push_back({R"("RunGraph", "graph": "child", "on": "Other")", {}, {}});
    }
    std::string nodes =
        R"({"id": "poke", "type": "Entry", "name": "Poke"}, {"id": "m", "type": "StateMachine", "initial": "A"},
        {"id": "a", "type": "StateMachineState", "name": "A"}, {"id": "b", "type": "StateMachineState", "name": "B"},
        {"id": "last", "type": "Log", "value": "Speed"})";
    std::string links = "start.Out -> m.Begin, m.States -> a.In, m.States -> b.In, poke.Out -> last.In";
    std::vector<std::string> outputs{"start.Out", "start.Out", "poke.Out", "m.While",
                                     "a.OnStart", "a.OnTick",  "a.OnEnd",  "b.OnStart"};
    std::vector<std::string> state_inputs{"m.Begin", "m.Abort"};
    for (int index = 0; index < 14; ++index) {
        const Shape& shape = shapes[random.below(shapes.size())];
        const std::string id = "n" + std::to_string(index);
        nodes.append(R"(, {"id": ")").append(id).append(R"(", "type": )").append(shape.properties).append("}");
        links.append(",").append(outputs[random.below(outputs.size())]).append(" -> ").append(id);
        links += shape.inputs.empty() ? ".Begin" : ".In";
        std::vector<std::string> ports = shape.outputs;
        if (shape.inputs.empty()) {
            ports.insert(ports.end(), {"While", "While", "OnBegin", "OnEnd", "OnFinished", "OnAborted"});
            state_inputs.insert(state_inputs.end(), {id + ".Begin", id + ".Abort"});
        }
        for (const std::string& port : ports)
            outputs.push_back(std::string(id).append(".").append(port));
    }
    for (int extra = 0; extra < 8; ++extra) {
        links.append(",").append(outputs[random.below(outputs.size())]).append(" -> ");
        links += state_inputs[random.below(state_inputs.size())];
    }
    return graph(
        nodes, links,
        R"({"name": "N", "type": "int", "access": "getset"}, {"name": "Other", "type": "entity", "access": "set"},
                                  {"name": "Speed", "type": "int", "scope": "entity"})");
}

constexpr Tick last_tick = 40;

/// Starts, pokes, stops, freezes and kills at random. On the last tick it stops everything.
struct Meddler {
    Entities entities;
    script::Scripts scripts;
    Random random;
    CurrentTick tick;
    Input<int> mood;
    Local<std::array<Entity, 3>> cast;

    void run() const {
        for (Entity& entity : *cast) {
            const script::Instance instance = scripts.find(entity, main_graph);
            const std::uint64_t choice = (random->next() + static_cast<std::uint64_t>(mood[0])) % 24;
            if (*tick == last_tick) {
                scripts.stop_all(entity);
            } else if (!entities.alive(entity)) {
                entity = entities.create(Health{});
            } else if (!instance || choice == 0) {
                scripts.set(scripts.start(entity, main_graph), script::Variable<Entity>("Other"),
                            cast.read()[random->below(3)]);
            } else if (choice == 1) {
                scripts.stop(instance);
            } else if (choice == 2) {
                entities.destroy(entity);
            } else if (choice == 3) {
                entities.freeze(entity, 3);
            } else if (choice < 10) {
                scripts.pulse(instance, "Poke");
            }
        }
    }
};
REPRISE_SYSTEM(Meddler, entities, scripts, random, tick, mood, cast);

void step(World& world, int mood) {
    TickInput input = world.blank_input();
    input.held<int>(0) = mood;
    world.step(input);
}

void expect_nothing_left(const World& world) {
    std::size_t cast = 0;
    world.each<Health>([&](Entity entity, const Health&) {
        ++cast;
        EXPECT_EQ(world.find<Hitbox>(entity), nullptr);
    });
    EXPECT_EQ(world.entities().count(), cast);
    EXPECT_EQ(world.resource<Ledger>().begins, world.resource<Ledger>().ends);
}

TEST(RandomGraphs, EndAllThatTheyBeginAndIgnoreRewindsAndSaves) {
    const Game game{"random", Schedule().add<Meddler, script::System>()};
    int begins = 0;
    std::size_t lines = 0;
    for (std::uint64_t seed = 0; seed < 24 && !HasFailure(); ++seed) {
        RandomGenerator random(seed);
        const FileList files{{"main", random_graph(random, false)},
                             {"child", random_graph(random, true)},
                             {"pet", R"({"components": {}})"}};
        SCOPED_TRACE(files[0].second + "\n" + files[1].second);
        const Result<Content> content = content_of(files);
        ASSERT_TRUE(content) << content.error().text();
        World steady = World::create(game.schedule, {.seed = seed, .content = *content}).value();
        World rewound = World::create(game.schedule, {.seed = seed, .content = *content, .history = 8}).value();
        World reloaded = steady.clone();
        Lines expected;
        Lines actual;
        for (Tick tick = 0; tick <= last_tick; ++tick) {
            if (random.below(4) == 0) {
                step(rewound, 1 + static_cast<int>(random.below(9)));
                ASSERT_TRUE(rewound.rewind(random.between(rewound.oldest_tick(), tick)));
            }
            if (random.below(8) == 0) {
                Result<Loaded> loaded = load(game, save(game, reloaded), {*content});
                ASSERT_TRUE(loaded) << loaded.error().text();
                reloaded = std::move(loaded->world);
                ASSERT_EQ(reloaded.checksum(), steady.checksum()) << "before tick " << tick;
            }
            for (World* world : {&steady, &rewound, &reloaded})
                while (world->tick() <= tick)
                    step(*world, 0);
            ASSERT_EQ(rewound.checksum(), steady.checksum()) << "tick " << tick;
            ASSERT_EQ(reloaded.checksum(), steady.checksum()) << "tick " << tick;
            ASSERT_GE(steady.resource<Ledger>().begins, steady.resource<Ledger>().ends);
        }
        rewound.confirm(rewound.tick());
        append_logs(steady, expected);
        append_logs(rewound, actual);
        EXPECT_EQ(actual, expected);
        expect_nothing_left(steady);
        begins += steady.resource<Ledger>().begins;
        lines += expected.size();
    }
    EXPECT_GT(begins, 100);
    EXPECT_GT(lines, 300U);
}

} // namespace reprise::script_game::property_test
