// What rollback adds to Jolt. A world of 1,000 boxes rewinds 8 ticks and simulates them again, which includes restoring
// Jolt, saving it 8 times, and keeping components and contacts up to date. The baseline is the same 8 steps of Jolt
// alone; returning it to their start is not timed. Both must end with every box in the same place.
#include <reprise/ecs.hpp>
#include <reprise/physics.hpp>

#include "bare_jolt.hpp"
#include "physics/figures.hpp"

namespace reprise::bench {
namespace rigid_bench {

constexpr Tick depth = 8;

struct Layout {
    std::vector<PlacedBox> boxes;
    [[nodiscard]] static std::uint64_t content_hash() { return 1; }
};

struct Place {
    Immutable<Layout> layout;
    Entities entities;

    void initialize() {
        using namespace physics;
        for (const PlacedBox& box : layout->boxes)
            entities.create(Body{.shape = Shape::box(box.half_size),
                                 .motion = box.fixed ? Motion::fixed : Motion::dynamic,
                                 .can_sleep = false},
                            Pose{box.position}, Velocity{box.velocity});
    }
};
REPRISE_SYSTEM(Place, layout, entities);

/// A cube of 10 by 10 by 10 boxes above a floor, each with a speed of up to `scatter` along x and z.
Layout boxes(Fixed spacing, Fixed height, Fixed scatter) {
    Layout layout{{{.half_size = {200, 1, 200}, .position = {0, -1, 0}, .fixed = true}}};
    RandomGenerator random(1);
    const auto speed = [&] { return (random.unit() * 2 - 1) * scatter; };
    for (int index = 0; index < 1000; ++index) {
        const Vec3 position = Vec3{index % 10, index / 100, index / 10 % 10} * spacing + Vec3{0, height, 0};
        layout.boxes.push_back({{0.5_fx, 0.5_fx, 0.5_fx}, position, {speed(), 0, speed()}});
    }
    return layout;
}

/// Measures the `depth` ticks from `start` on. Returns the cost of their rollback, in bare steps of the same ticks.
double measure_scene(Suite& suite, const std::string& name, const Layout& layout, Tick start) {
    Content content;
    must(content.add("layout", layout));
    World world =
        must(World::create(Schedule().add<Place>().add(physics::simulation()), {.content = content, .history = depth}));
    BareJolt bare(layout.boxes);
    for (Tick tick = 0; tick < start + depth; ++tick) {
        if (tick == start)
            bare.mark();
        world.step();
        bare.step();
    }
    const auto roll_back = [&](bool with_checksums) {
        must(world.rewind(start));
        for (Tick tick = 0; tick < depth; ++tick) {
            world.step();
            if (with_checksums)
                benchmark::DoNotOptimize(world.checksum());
        }
    };
    suite.add(name + " rollback", [&] { roll_back(false); });
    suite.add(name + " rollback and checksums", [&] { roll_back(true); });
    suite.add_loop(name + " bare", [&](benchmark::State& state) {
        while (state.KeepRunning()) {
            state.PauseTiming();
            bare.go_back();
            state.ResumeTiming();
            for (Tick tick = 0; tick < depth; ++tick)
                bare.step();
        }
    });
    suite.measure();

    const std::vector<Vec3> expected = bare.positions();
    auto next = expected.begin();
    for (const auto [entity, body, pose] : world.group<physics::Body, physics::Pose>())
        if (body.motion == physics::Motion::dynamic)
            REPRISE_EXPECTS(distance(pose.position, *next++) < 0.000001_fx, "both must simulate the same");
    REPRISE_EXPECTS(next == expected.end() && world.fault_count() == 0, "the world must simulate every box");
    return suite.seconds(name + " rollback") / suite.seconds(name + " bare");
}

} // namespace rigid_bench

void measure_rigid_bodies(Suite& suite) {
    using namespace rigid_bench;
    suite.figure("rollback_cost_vs_bare_jolt", measure_scene(suite, "tumbling", boxes(1.3_fx, 1, 4), 35),
                 "target: at most 1.4");
    suite.figure("rollback_and_checksums_cost_vs_bare_jolt",
                 suite.seconds("tumbling rollback and checksums") / suite.seconds("tumbling bare"));
    suite.figure("rollback_ms_at_1000_boxes", suite.seconds("tumbling rollback") * 1e3);
    suite.figure("stacked_rollback_cost_vs_bare_jolt", measure_scene(suite, "stacked", boxes(1.05_fx, 0.5_fx, 0), 120));
    suite.figure("airborne_rollback_cost_vs_bare_jolt", measure_scene(suite, "airborne", boxes(3, 50, 1), 10));
}

} // namespace reprise::bench
