// What a second thread gains: where arithmetic is all the work, and in Gate.
#include <memory>
#include <thread>

#include <reprise/core/math.hpp>
#include <reprise/ecs.hpp>
#include <reprise/ecs/tbb_executor.hpp>

#include "cases.hpp"
#include "gate/rules/game.hpp"

namespace scale {
namespace {

using namespace reprise;

struct Planet {
    Vec2 position;
};
REPRISE_FIELDS(Planet, position);

template <int Swarm>
struct Comet {
    Vec2 position;
    Vec2 velocity;
    static std::string reprise_name() { return "Comet" + std::to_string(Swarm); }
    friend REPRISE_FIELDS(Comet, position, velocity);
};

using Planets = Group<Read<Planet>>;

template <int Swarm>
void fall(Comet<Swarm>& comet, const Planets& planets) {
    for (const auto [planet] : planets) {
        const Vec2 gap = planet.position - comet.position;
        comet.velocity += normalize(gap) / (dot(gap, gap) + 100);
    }
    comet.position += comet.velocity;
}

template <int Swarm>
void scatter(const Entities& entities, int comets) {
    RandomGenerator random(Swarm);
    for (int comet = 0; comet < comets; ++comet)
        entities.create(
            Comet<Swarm>{{random.between(Fixed(-200), Fixed(200)), random.between(Fixed(-200), Fixed(200))}});
}

struct Sky {
    Entities entities;
    void initialize() const {
        for (int planet = 0; planet < 16; ++planet)
            entities.create(Planet{rotate({100, 0}, two_pi * planet / 16)});
    }
};
REPRISE_SYSTEM(Sky, entities);

template <int Swarm, int Comets>
struct Scatter {
    Entities entities;
    void initialize() const { scatter<Swarm>(entities, Comets); }
    static std::string reprise_name() { return "Scatter" + std::to_string(Swarm); }
    friend REPRISE_SYSTEM(Scatter, entities);
};

template <int Swarm>
struct Fall {
    Group<Write<Comet<Swarm>>> comets;
    Planets planets;
    void run() const {
        comets.each([&](Comet<Swarm>& comet) { fall(comet, planets); });
    }
    static std::string reprise_name() { return "Fall" + std::to_string(Swarm); }
    friend REPRISE_SYSTEM(Fall, comets, planets);
};

struct FallTogether {
    ParallelLoop loop;
    Group<Write<Comet<0>>> comets;
    Planets planets;
    void run() const {
        loop.each(
            comets, [](Comet<0>& comet, const Planets& all) { fall(comet, all); }, planets);
    }
};
REPRISE_SYSTEM(FallTogether, loop, comets, planets);

/// Half of the work is in four systems that do not conflict, and half in one parallel loop.
Schedule comets() {
    return Schedule::automatic()
        .add<Sky, Scatter<0, 2000>, Scatter<1, 500>, Scatter<2, 500>, Scatter<3, 500>, Scatter<4, 500>>()
        .add<Fall<1>, Fall<2>, Fall<3>, Fall<4>, FallTogether>();
}

/// Times the same rollback of 8 ticks without an executor and on two threads, and gives the ratio.
double speedup_of(bench::Suite& suite, const std::string& name, Schedule schedule, WorldOptions options, Tick start) {
    constexpr Tick rewound = 8;
    options.history = rewound;
    World alone = World::create(schedule, options).value();
    World shared = World::create(schedule.run_on(make_tbb_executor(2)), options).value();
    for (World* world : {&alone, &shared}) {
        while (world->tick() < start + rewound)
            world->step();
        suite.add(name + (world == &alone ? "/one_thread" : "/two_threads"), [world] {
            REPRISE_EXPECTS(world->rewind(world->tick() - rewound), "history must reach back");
            for (Tick tick = 0; tick < rewound; ++tick) {
                world->step();
                benchmark::DoNotOptimize(world->checksum());
            }
        });
    }
    suite.measure(11, 0.1);
    REPRISE_EXPECTS(alone.digest() == shared.digest() && shared.faults().empty(), "threads must not change the result");
    return suite.seconds(name + "/one_thread") / suite.seconds(name + "/two_threads");
}

} // namespace

void measure_two_threads(bench::Suite& suite) {
    constexpr Tick guards_awake = 420;
    suite.figure("two_thread_speedup", speedup_of(suite, "comets", comets(), {}, 0),
                 std::thread::hardware_concurrency() == 1 ? "this machine has one core" : "target: at least 1.6");
    const WorldOptions gate{.setup = Value(gate::Settings{10'000}),
                            .content = gate::load_content(gate::default_content_folder()).value()};
    suite.figure("two_thread_speedup_of_gate",
                 speedup_of(suite, "gate", gate::make_game().schedule, gate, guards_awake), "10,000 guards");
}

} // namespace scale
