// An hour of a game in which tags, entities, parents, graphs and messages come and go, beside its own tenth minute.
#include <chrono>

#include <reprise/ecs.hpp>
#include <reprise/script.hpp>

#include "support/memory.hpp"
#include "support/suite.hpp"

namespace {
using namespace reprise;

constexpr Tick minute = 3600;
constexpr int casters = 1000;
constexpr Ref<script::Graph> caster_graph("caster.graph.json");

struct Body {
    Vec2 position;
};
REPRISE_FIELDS(Body, position);
struct Hit {
    Entity victim;
    int damage = 0;
};
REPRISE_FIELDS(Hit, victim, damage);
template <int Number>
struct Status {
    static std::string reprise_name() { return "Status" + std::to_string(Number); }
    friend REPRISE_FIELDS(Status);
};
using Statuses = std::make_integer_sequence<int, 20>;

struct Churn {
    Entities entities;
    script::Scripts scripts;
    Random random;
    Emitter<Hit> hits;
    Local<Vector<Entity>> all;

    void initialize() {
        for (int index = 0; index < casters; ++index)
            all->push_back(create_caster());
    }

    void run() {
        for (int change = 0; change < 10; ++change) {
            const Entity entity = any_caster();
            toggle(entity, random->between(0, 39), Statuses{});
            hits.emit({entity, change});
        }
        const Entity bearer = any_caster();
        entities.set_parent(entities.create(Body{}), bearer);
        if (random->below(4) == 0) {
            const Entity restarted = any_caster();
            scripts.stop_all(restarted);
            scripts.start(restarted, caster_graph);
        }
        // Its children go with it.
        if (random->below(8) == 0)
            entities.destroy(std::exchange((*all)[random->below(casters)], create_caster()));
    }

    [[nodiscard]] Entity any_caster() { return all.read()[random->below(casters)]; }
    [[nodiscard]] Entity create_caster() const { return scripts.start(entities.create(Body{}), caster_graph).entity; }

    template <int... Number>
    void toggle(Entity entity, int choice, std::integer_sequence<int, Number...>) const {
        ((choice == 2 * Number ? entities.add(entity, Status<Number>{}) : void()), ...);
        ((choice == 2 * Number + 1 ? entities.remove<Status<Number>>(entity) : void()), ...);
    }
};
REPRISE_SYSTEM(Churn, entities, scripts, random, hits, all);

struct Drift {
    Group<Write<Body>> bodies;
    Receiver<Hit> hits;
    Cues<Hit> sounds;

    void run() {
        for (const auto [body] : bodies)
            body.position.x += 1;
        while (const std::optional<Hit> hit = hits.pop())
            sounds.emit(*hit);
    }
};
REPRISE_SYSTEM(Drift, bodies, hits, sounds);

template <int... Number>
World create_world(std::integer_sequence<int, Number...>) {
    WorldOptions options{.history = 8};
    must(script::Library().components<Body>().messages<Hit>().add_to(options.content));
    must(script::Graph::add_to(options.content, script::Files::in_folder(BENCH_FOLDER), "caster.graph.json"));
    return must(World::create(Schedule().add<Churn, script::System, Drift>().declare<Status<Number>...>(), options));
}

/// As online: a checksum on every tick, and a rollback of 4 ticks twice in a second. Gives the seconds that it took.
double play(World& world, Tick ticks) {
    const auto start = std::chrono::steady_clock::now();
    for (const Tick end = world.tick() + ticks; world.tick() < end;) {
        const Tick next = world.tick() + 1;
        if (next % 30 == 0)
            must(world.rewind(world.tick() - 4));
        while (world.tick() < next)
            world.step();
        benchmark::DoNotOptimize(world.checksum());
        benchmark::DoNotOptimize(world.poll_cues().size());
    }
    REPRISE_EXPECTS(world.faults().empty(), "the soak must play without a fault");
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

struct Minute {
    explicit Minute(int number) {
        const double before = bench::allocated_bytes().value_or(0);
        world = create_world(Statuses{});
        play(*world, (number - 1) * minute);
        bytes = bench::allocated_bytes().value_or(0) - before;
    }

    /// Plays one of its seconds. Memory is the most that it had after any.
    void play_second() {
        const double before = bench::allocated_bytes().value_or(0);
        seconds += play(*world, 60);
        bytes += bench::allocated_bytes().value_or(0) - before;
        most_bytes = std::max(most_bytes, bytes);
    }

    std::optional<World> world;
    double seconds = 0;
    double bytes = 0;
    double most_bytes = 0;
};

} // namespace

int main(int argc, char** argv) {
    bench::Suite suite(argc, argv);
    Minute tenth(10);
    Minute last(60);
    // In turns, so that a busy spell of the machine falls on both alike.
    for (int second = 0; second < 60; ++second) {
        tenth.play_second();
        last.play_second();
    }
    suite.figure("soak_time_growth", last.seconds / tenth.seconds, "target: at most 1.5");
    suite.figure("soak_tick_us", last.seconds / minute * 1e6);
    if (bench::allocated_bytes()) {
        suite.figure("soak_memory_growth", last.most_bytes / tenth.most_bytes, "target: at most 1.5");
        suite.figure("soak_megabytes", last.most_bytes / 1e6);
    } else {
        bench::Suite::skip("the figures of memory", "they need glibc's allocator");
    }
    return suite.report();
}
