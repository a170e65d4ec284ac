#include <reprise/sim.hpp>

#include "gate/court.hpp"
#include "support/allocations.hpp"

namespace gate::rewind_test {

using namespace testing_court;

int entries = 0;
int exits = 0;

/// Counts outside the world, where no rewind can take it back.
struct Spy {
    void react(const ChasersChanged& changed) { ++(changed.by > 0 ? entries : exits); }
};
REPRISE_SYSTEM(Spy);

TEST(Rewind, CallsNoEnterOrExit) {
    Game game = make_game();
    game.schedule.add<Spy>();
    Court court(1, game);
    const Entity guard = court.guards().front();
    court.act([&](Hands& hands) { hands.actors.send(guard, Notice{court.place(guard)}); });
    const auto cross_and_rewind = [&](std::string_view from, std::string_view to, std::pair<int, int> calls) {
        entries = exits = 0;
        ASSERT_EQ(court.state(guard), from);
        const std::uint64_t before = court.world.checksum();
        court.wait(1);
        ASSERT_EQ(court.state(guard), to);
        EXPECT_EQ(std::pair(entries, exits), calls);

        ASSERT_TRUE(court.world.rewind(court.world.tick() - 1));
        EXPECT_EQ(court.state(guard), from);
        EXPECT_EQ(court.world.checksum(), before);
        EXPECT_EQ(std::pair(entries, exits), calls);
    };
    cross_and_rewind("idle", "chase", {1, 0});
    court.wait(chase_ticks);
    cross_and_rewind("chase", "patrol", {0, 1});
}

TEST(Rewind, ALoadedGameGoesOnAlike) {
    Court court(12);
    bool saved_a_ghost = false;
    while (!saved_a_ghost && court.world.tick() < 3000) {
        saved_a_ghost = static_cast<bool>(court.attempt().ghost);
        World loaded = load(court.game, save(court.game, court.world), {court.world.content()}).value().world;
        TickInput input = loaded.blank_input();
        for (int tick = 0; tick < 97; ++tick) {
            ASSERT_EQ(loaded.checksum(), court.world.checksum()) << "tick " << loaded.tick();
            court.hold(bot(court.world));
            input.held<Held>(0) = bot(loaded);
            loaded.step(input);
        }
    }
    EXPECT_GT(court.score().swaps, 0);
    EXPECT_TRUE(saved_a_ghost);
    EXPECT_TRUE(court.world.faults().empty());
}

TEST(Rewind, ASteadyTickAllocatesNothing) {
    Court court(12);
    court.wait(1200);
    const auto before = test_support::allocation_count();
    court.wait(300);
    EXPECT_EQ(test_support::allocation_count(), before);
}

} // namespace gate::rewind_test
