#include <numeric>

#include "flat_game.hpp"
#include "state/block_hash.hpp"
#include "support/suite.hpp"
#include "world_game.hpp"

#ifdef REPRISE_HAS_ENTT
#include "entt_game.hpp"
#endif

namespace rollback {
namespace {

template <class Baseline>
void expect_same_result(const Baseline& baseline, const WorldGame& world) {
    for (std::uint32_t index = 0; index < entity_count; ++index)
        REPRISE_EXPECTS(baseline.position(index) == world.position(index), "the baseline and the world must agree");
}

template <class System>
double speedup_vs_flat(bench::Suite& suite, const std::string& name, Writes writes, bool with_checksums) {
    FlatGame flat(writes);
    WorldGame world = WorldGame::with<System>(depth);
    std::uint32_t round = 0;
    suite.add(name + "/flat", [&] { benchmark::DoNotOptimize(flat.roll_back(++round, with_checksums)); });
    suite.add(name + "/reprise", [&] { benchmark::DoNotOptimize(world.roll_back(++round, with_checksums)); });
    suite.measure(21, 0.04);
    flat.roll_back(++round, with_checksums);
    world.roll_back(round, with_checksums);
    expect_same_result(flat, world);
    suite.figure(name + "_rollback_ms", suite.seconds(name + "/reprise") * 1e3);
    return suite.seconds(name + "/flat") / suite.seconds(name + "/reprise");
}

#ifdef REPRISE_HAS_ENTT
template <class System>
double speedup_vs_entt(bench::Suite& suite, const std::string& name, Writes writes, Walk walk) {
    EnttGame entt(writes, walk);
    WorldGame world = WorldGame::with<System>(depth);
    std::uint32_t round = 0;
    suite.add(name + "/entt", [&] { entt.roll_back(++round); });
    suite.add(name + "/reprise", [&] { world.roll_back(++round, false); });
    suite.measure(21, 0.05);
    entt.roll_back(++round);
    world.roll_back(round, false);
    expect_same_result(entt, world);
    return suite.seconds(name + "/entt") / suite.seconds(name + "/reprise");
}
#endif

/// Times the checksum alone, after a tick that is not timed.
template <class Game>
void add_checksum_case(bench::Suite& suite, const std::string& name, Game& game) {
    suite.add_loop(name, [&game](benchmark::State& state) {
        for (std::uint32_t round = 0; state.KeepRunning(); ++round) {
            state.PauseTiming();
            game.step(push_of(round, 0));
            state.ResumeTiming();
            benchmark::DoNotOptimize(game.checksum());
        }
    });
}

double checksum_speedup(bench::Suite& suite) {
    FlatGame flat(Writes::sparse);
    WorldGame world = WorldGame::with<ShoveSome>(depth);
    benchmark::DoNotOptimize(world.checksum());
    add_checksum_case(suite, "checksum/full", flat);
    add_checksum_case(suite, "checksum/reprise", world);
    suite.measure(21, 0.02);
    REPRISE_EXPECTS(world.checksum() == world.checksum_from_scratch(), "the checksum must miss no write");
    suite.figure("checksum_us", suite.seconds("checksum/reprise") * 1e6);
    return suite.seconds("checksum/full") / suite.seconds("checksum/reprise");
}

/// Each set of instructions that this CPU has, on a column as large as that of the positions.
void measure_block_hashers(bench::Suite& suite) {
    const std::vector<std::byte> column(entity_count * sizeof(Position), std::byte{1});
    std::vector<std::uint32_t> listed(column.size() / detail::Column::block_bytes);
    std::iota(listed.begin(), listed.end(), 0);
    std::vector<std::uint64_t> hashes(listed.size());
    const auto name_of = [](const detail::BlockHasher& hasher) { return "block_hash_" + std::string(hasher.name); };
    for (const detail::BlockHasher& hasher : detail::block_hashers())
        suite.add(name_of(hasher), [&] {
            benchmark::DoNotOptimize(hasher.rehash({column.data(), hashes.data(), 1}, listed));
        });
    suite.measure(21, 0.005);
    for (const detail::BlockHasher& hasher : detail::block_hashers())
        suite.figure(name_of(hasher) + "_gb_per_s",
                     static_cast<double>(column.size()) / suite.seconds(name_of(hasher)) / 1e9);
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
    suite.measure(41, 0.01);
    return suite.seconds(name + "/reprise") / suite.seconds(name + "/arrays");
}

} // namespace
} // namespace rollback

int main(int argc, char** argv) {
    using namespace rollback;
    bench::Suite suite(argc, argv);
    suite.figure("dense_speedup_vs_flat", speedup_vs_flat<MoveEach>(suite, "dense", Writes::dense, false),
                 "target: at least 3");
    suite.figure("sparse_speedup_vs_flat", speedup_vs_flat<ShoveSome>(suite, "sparse", Writes::sparse, false),
                 "target: at least 10");
    suite.figure("dense_speedup_vs_flat_with_checksums",
                 speedup_vs_flat<MoveEach>(suite, "dense_checksums", Writes::dense, true));
    suite.figure("sparse_speedup_vs_flat_with_checksums",
                 speedup_vs_flat<ShoveSome>(suite, "sparse_checksums", Writes::sparse, true));
#ifdef REPRISE_HAS_ENTT
    const double vs_fastest =
        std::min({speedup_vs_entt<MoveEach>(suite, "dense_view", Writes::dense, Walk::view),
                  speedup_vs_entt<MoveEach>(suite, "dense_group", Writes::dense, Walk::owning_group),
                  speedup_vs_entt<MoveEach>(suite, "dense_in_step", Writes::dense, Walk::in_step)});
    suite.figure("dense_speedup_vs_entt", vs_fastest, "target: at least 15");
    suite.figure("sparse_speedup_vs_entt",
                 speedup_vs_entt<ShoveSome>(suite, "sparse_snapshots", Writes::sparse, Walk::view),
                 "target: at least 50");
#else
    bench::Suite::skip("dense_speedup_vs_entt and sparse_speedup_vs_entt", "EnTT is not installed");
#endif
    suite.figure("checksum_speedup_vs_full", checksum_speedup(suite), "target: at least 5");
    measure_block_hashers(suite);
    suite.figure("iterate_cost_vs_arrays", iteration_cost<MoveEach>(suite, "each"), "target: at most 1.15");
    suite.figure("iterate_range_for_cost_vs_arrays", iteration_cost<MoveInRangeFor>(suite, "range_for"));
    return suite.report();
}
