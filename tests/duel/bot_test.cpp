#include <set>
#include <tuple>

#include <reprise/core/math.hpp>

#include "bout.hpp"
#include "support/allocations.hpp"

namespace duel::test::bots {

void let_bots_fight(Bout& bout, int ticks) {
    for (int tick = 0; tick < ticks; ++tick)
        bout.step({.autopilot = true}, {.autopilot = true});
}

TEST(Bot, ALongFightIsVariedAndHasNoFaults) {
    Bout bout;
    std::set<std::string_view> states;
    for (int tick = 0; tick < 15000; ++tick) {
        let_bots_fight(bout, 1);
        states.insert(bout.state(0));
        ASSERT_LT(abs(bout.position(0).x), stage_edge);
        ASSERT_GE(bout.position(0).y, 0);
    }
    EXPECT_GE(bout.score().matches_played, 2);
    EXPECT_THAT(states, testing::IsSupersetOf({"blockstun", "hitstun", "held", "lying", "jumping"}));
    for (const Names& moves : bout.moves)
        EXPECT_THAT(std::set(moves.begin(), moves.end()),
                    testing::IsSupersetOf({"fireball", "uppercut", "rush", "throw", "dash", "jab", "flying kick"}));
}

TEST(Bot, TheSeedDecidesTheFight) {
    const auto moves_with = [](std::uint64_t seed) {
        Bout bout({}, own_content(), seed);
        let_bots_fight(bout, 400);
        return bout.moves;
    };
    EXPECT_EQ(moves_with(1), moves_with(1));
    EXPECT_NE(moves_with(1), moves_with(2));
}

TEST(Bot, PlaysOnlyWhileTheInputSaysSo) {
    Bout bout;
    let_bots_fight(bout, 200);
    bout.play("100");
    bout.moves = {};
    for (int tick = 0; tick < 300; ++tick)
        bout.step({}, {.autopilot = true});
    EXPECT_THAT(bout.moves[0], testing::IsEmpty());
    EXPECT_GT(bout.moves[1].size(), 2U);
}

TEST(Bot, SteadyTicksAndRollbacksDoNotAllocate) {
    Bout bout({}, own_content(), 3, 8);
    World& world = bout.world;
    TickInput input = world.blank_input();
    input.held<Controls>(0).autopilot = input.held<Controls>(1).autopilot = true;
    int rollbacks = 0;
    const auto allocations_in = [&](int ticks) {
        const std::size_t before = test_support::allocation_count();
        for (int tick = 0; tick < ticks; ++tick) {
            const Tick goal = world.tick() + 1;
            if (tick % 8 == 0)
                rollbacks += world.rewind(world.oldest_tick()) ? 1 : 0;
            while (world.tick() < goal)
                world.step(input);
            std::ignore = world.checksum();
            std::ignore = world.poll_cues();
            std::ignore = world.poll_views();
        }
        return test_support::allocation_count() - before;
    };
    // The world's buffers grow until they fit the busiest tick, so the first pass through the fight warms them up.
    const World start = world.clone();
    EXPECT_GT(allocations_in(3600), 0U);
    world.restore(start);
    EXPECT_EQ(allocations_in(3600), 0U);
    EXPECT_EQ(rollbacks, 2 * 3600 / 8);
}

} // namespace duel::test::bots
