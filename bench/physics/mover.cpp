// The same movers make the same moves in a cave, which lies among copies of itself: ten times as many in each larger
// stage. The movers' work is the same, so all growth is that of the index.
#include <reprise/core/random.hpp>
#include <reprise/space/mover.hpp>

#include "support/suite.hpp"

namespace reprise::bench {
namespace mover_bench {
using namespace reprise::space;

constexpr int movers = 64;
constexpr int ticks = 16;
constexpr Vec2 cave_size{384, 160};

Vec2 corner_of(int cave, int caves) {
    int columns = 1;
    while (columns * columns < caves)
        ++columns;
    return {cave_size.x * (cave % columns), cave_size.y * (cave / columns)};
}

Stage caves_of(int caves) {
    StageBuilder builder;
    for (int cave = 0; cave < caves; ++cave)
        builder.tiles({R"(########################)", R"(#                      #)", R"(#   ----       ###     #)",
                       R"(#                   -- #)", R"(#        /##\          #)", R"(#  ##   /####\   ---   #)",
                       R"(#                      #)", R"(#\    /\      #     /###)", R"(##\  /##\    ###   /####)",
                       R"(########################)"},
                      {16, 16}, corner_of(cave, caves));
    return must(builder.build());
}

/// Movers that have landed, spread over all the caves.
std::vector<Mover> crowd_in(const Stage& stage, int caves) {
    RandomGenerator random(1);
    std::vector<Mover> crowd;
    for (int i = 0; i < movers; ++i) {
        const Vec2 place = corner_of(i * caves / movers, caves) + Vec2{random.between(24, 360), 129};
        Mover mover{.position = place, .velocity = {0, -200}, .body = Box{{-6, 0}, {6, 14}}, .step_height = 4};
        if (i % 2 == 1)
            mover.body = Capsule{{0, 5}, {0, 9}, 5};
        move(mover, stage);
        crowd.push_back(mover);
    }
    return crowd;
}

void play(std::vector<Mover> crowd, const Stage& stage) {
    for (int tick = 0; tick < ticks; ++tick) {
        int turn = 0;
        for (Mover& mover : crowd) {
            ++turn;
            mover.velocity = {turn % 4 < 2 ? 3 : -3,
                              mover.ground && (tick + turn) % 24 == 0 ? 7 : mover.velocity.y - 1};
            move(mover, stage);
        }
    }
    benchmark::DoNotOptimize(crowd.data());
}

} // namespace mover_bench

void measure_mover(Suite& suite) {
    using namespace mover_bench;
    std::vector<std::string> names;
    for (const int caves : {10, 100, 1000}) {
        const Stage stage = caves_of(caves);
        names.push_back("mover_" + std::to_string(stage.edges().size()) + "_edges");
        suite.add(names.back(), [stage, crowd = crowd_in(stage, caves)] { play(crowd, stage); });
    }
    suite.measure();
    const auto seconds = [&](std::size_t size) { return suite.seconds(names[size]); };
    suite.figure("mover_growth_per_10x_of_stage", std::max(seconds(1) / seconds(0), seconds(2) / seconds(1)),
                 "the worse of two steps; target: at most 1.5");
    suite.figure("mover_move_us", seconds(1) / (movers * ticks) * 1e6, "boxes and capsules that run and jump");
}

} // namespace reprise::bench
