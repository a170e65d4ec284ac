#include <gmock/gmock.h>

#include <reprise/netplay.hpp>
#include <reprise/sim.hpp>

#include "crates/rules.hpp"
#include "physics/chaos.hpp"

namespace physics_crates_test {
using namespace crates;
using namespace std::chrono_literals;

Hands hands_at(Tick tick, int player) {
    return {tick % 37 == 10 + 9 * player, tick % 5 - 2 - 3 * player};
}

TEST(Crates, PassTheSyncTest) {
    SyncTest test = must(SyncTest::start(Game{"crates", rules()}, {.players = 2}, 6));
    for (Tick tick = 0; tick < 200; ++tick) {
        TickInput input = test.world().blank_input();
        for (const int player : {0, 1})
            input.held<Hands>(player) = hands_at(tick, player);
        test.step(input);
    }
    EXPECT_FALSE(test.failure()) << test.failure()->text();
    EXPECT_EQ(test.world().fault_count(), 0U);
    EXPECT_GT(test.world().resource<Score>().fallen, 0);
}

TEST(Chaos, PassesTheSyncTest) {
    SyncTest test = must(SyncTest::start(physics_chaos::game(), {.content = physics_chaos::content()}, 3));
    for (Tick tick = 0; tick < 140; ++tick) {
        TickInput input = test.world().blank_input();
        input.held<physics_chaos::Whim>(0) = physics_chaos::whim_at(tick, 9);
        test.step(input);
    }
    EXPECT_FALSE(test.failure()) << test.failure()->text();
}

TEST(Crates, SurviveWrongGuessesAndALateJoinOnALossyNetwork) {
    const netplay::Options options{.game = {"crates", rules()}, .players = 3};
    netplay::SimulatedNetwork network({.latency = 60ms, .jitter = 10ms, .loss = 0.1});
    std::vector<netplay::Session> sessions;
    sessions.push_back(must(netplay::Session::host(options)));
    sessions.push_back(must(netplay::Session::join(options, 0)));

    std::optional<Tick> joined_at;
    const auto playing = [](const netplay::Session& session) { return !session.ending(); };
    for (int frame = 0; frame < 3000 && std::any_of(sessions.begin(), sessions.end(), playing); ++frame) {
        network.advance(16667us);
        if (sessions.size() == 2 && sessions[0].confirmed_tick() > 70)
            sessions.push_back(must(netplay::Session::join(options, 0)));
        for (int player = 0; netplay::Session & session : sessions) {
            const auto read = [&](TickInput& input) {
                input.held<Hands>(player) = hands_at(session.world()->tick(), player);
            };
            static_cast<void>(session.update(network.at(player), network.now(), read));
            if (player == 2 && session.world() != nullptr && !joined_at)
                joined_at = session.world()->tick();
            ++player;
        }
        if (sessions[0].world() == nullptr && sessions[0].is_present(1))
            must(sessions[0].start({.ticks = 300}));
    }
    ASSERT_GT(joined_at.value_or(0), 70);
    for (netplay::Session& session : sessions) {
        EXPECT_FALSE(session.desync());
        EXPECT_TRUE(session.faults().empty());
        EXPECT_GT(session.statistics().rollbacks, 0U);
        EXPECT_EQ(session.world()->tick(), 300);
        EXPECT_EQ(session.world()->digest(), sessions[0].world()->digest());
    }
    EXPECT_GT(sessions[2].world()->resource<Score>().fallen, 0);
}

} // namespace physics_crates_test
