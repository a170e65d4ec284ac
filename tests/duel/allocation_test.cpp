// A world's buffers grow until they fit its busiest tick, so a steady state is one that has nothing new in it.
#include <tuple>

#include "bout.hpp"
#include "support/allocations.hpp"

namespace duel::test::allocations {

/// One tick, with all that a host does after it.
void step_and_poll(World& world, const TickInput& input) {
    world.step(input);
    std::ignore = world.checksum();
    std::ignore = world.poll_cues();
    std::ignore = world.poll_views();
}

TEST(Allocations, NoneInRepeatedRoundsWithRollbacks) {
    constexpr Tick round_ticks = 300 + 150 + 60;
    std::array pads{pads_of(fireball + ", 50, 20 right, 1 up right, 26, 1 HK, 70, 30 right, 1 LP LK, 50, " + uppercut),
                    pads_of("70 down right, 1 left HK, 180, 1 LP")};
    pads[0].resize(round_ticks);
    pads[1].resize(round_ticks);
    Bout bout({.round_seconds = 5, .rounds_to_win = 100}, own_content(), 0, 8);
    World& world = bout.world;
    TickInput input = world.blank_input();

    const auto play_until = [&](Tick goal) {
        while (world.tick() < goal) {
            for (const int player : {0, 1})
                input.held<Controls>(player).pad = pads[player][world.tick() % round_ticks];
            step_and_poll(world, input);
        }
    };
    const auto allocations_in = [&](int rounds) {
        const std::size_t before = test_support::allocation_count();
        for (Tick goal = world.tick() + 10, last = world.tick() + rounds * round_ticks; goal <= last; goal += 10) {
            play_until(goal);
            EXPECT_TRUE(world.rewind(goal - 8));
            play_until(goal);
        }
        return test_support::allocation_count() - before;
    };
    EXPECT_GT(allocations_in(6), 0U);
    EXPECT_EQ(allocations_in(3), 0U);
    EXPECT_EQ(bout.score().round, 10);
}

TEST(Allocations, NoneWhenABotFightIsSimulatedAgain) {
    constexpr Tick ticks = 1000;
    Bout bout({}, own_content(), 3, ticks);
    TickInput input = bout.world.blank_input();
    input.held<Controls>(0).autopilot = input.held<Controls>(1).autopilot = true;
    const auto allocations_in_a_pass = [&] {
        const std::size_t before = test_support::allocation_count();
        EXPECT_TRUE(bout.world.rewind(0));
        while (bout.world.tick() < ticks)
            step_and_poll(bout.world, input);
        return test_support::allocation_count() - before;
    };
    EXPECT_GT(allocations_in_a_pass() + allocations_in_a_pass(), 0U);
    EXPECT_EQ(allocations_in_a_pass(), 0U);
    EXPECT_GT(bout.damage(0) + bout.damage(1), 0);
}

} // namespace duel::test::allocations
