#include "flat_game.hpp"
#include "support/suite.hpp"
#include "world_game.hpp"

namespace rollback {
namespace {

void expect_same_result(const FlatGame& flat, const WorldGame& world) {
    for (std::uint32_t index = 0; index < entity_count; ++index)
        REPRISE_EXPECTS(flat.position(index) == world.position(index), "the baseline and the world must agree");
}

template <class System>
double rollback_speedup(bench::Suite& suite, const std::string& name, Writes writes, bool with_checksums) {
    FlatGame flat(writes);
    WorldGame world = WorldGame::with<System>(depth);
    std::uint32_t round = 0;
    suite.add(name + "/flat", [&] { benchmark::DoNotOptimize(flat.roll_back(++round, with_checksums)); });
    suite.add(name + "/reprise", [&] { benchmark::DoNotOptimize(world.roll_back(++round, with_checksums)); });
    suite.measure(21, 0.06);
    flat.roll_back(++round, with_checksums);
    world.roll_back(round, with_checksums);
    expect_same_result(flat, world);
    return suite.seconds(name + "/flat") / suite.seconds(name + "/reprise");
}

template <class System>
double iteration_cost(bench::Suite& suite, const std::string& name) {
    FlatGame flat(Writes::dense);
    WorldGame world = WorldGame::with<System>(0);
    const Push push = push_of(1, 1);
    flat.step(push);
    world.step(push);
    expect_same_result(flat, world);
    suite.add(name + "/arrays", [&] {
        flat.step(push);
        benchmark::ClobberMemory();
    });
    suite.add(name + "/reprise", [&] { world.step(push); });
    suite.measure(41, 0.02);
    return suite.seconds(name + "/reprise") / suite.seconds(name + "/arrays");
}

} // namespace
} // namespace rollback

int main(int argc, char** argv) {
    using namespace rollback;
    bench::Suite suite(argc, argv);
    suite.figure("dense_speedup_vs_flat", rollback_speedup<MoveEach>(suite, "dense", Writes::dense, false),
                 "target: at least 3");
    suite.figure("sparse_speedup_vs_flat", rollback_speedup<ShoveSome>(suite, "sparse", Writes::sparse, false),
                 "target: at least 10");
    suite.figure("dense_speedup_vs_flat_with_checksums",
                 rollback_speedup<MoveEach>(suite, "dense_checksums", Writes::dense, true));
    suite.figure("sparse_speedup_vs_flat_with_checksums",
                 rollback_speedup<ShoveSome>(suite, "sparse_checksums", Writes::sparse, true));
    suite.figure("iterate_cost_vs_arrays", iteration_cost<MoveEach>(suite, "each"), "target: at most 1.15");
    suite.figure("iterate_range_for_cost_vs_arrays", iteration_cost<MoveInRangeFor>(suite, "range_for"));
    return suite.report();
}
