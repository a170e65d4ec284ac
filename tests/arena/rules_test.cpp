#include <gmock/gmock.h>

#include <reprise/fsm/machine.hpp>

#include "arena/rules/game.hpp"
#include "arena/rules/map.hpp"

namespace arena::rules_test {

constexpr Rules no_pickups{.pickup_every = 3600};
/// Players 1 and 3 start at the two ends of the north wall, 28 metres apart: 53 ticks for a bolt.
constexpr int west = 0;
constexpr int east = 2;
constexpr Controls firing_east{.aim = {1, 0}, .fire = true};

/// A match that is played through its input alone.
class Round {
public:
    explicit Round(Rules rules = no_pickups, std::uint64_t seed = 0) : world(start(rules, seed)) {}

    static World start(Rules rules, std::uint64_t seed) {
        static const Content content = must(load_content(default_content_folder()));
        return must(World::create(make_game().schedule, {seats, seed, rules, content}));
    }

    Round& hold(int player, const Controls& controls) {
        input.held<Controls>(player) = controls;
        return *this;
    }

    Round& run(int ticks) {
        while (ticks-- > 0) {
            world.step(input);
            for (const CueEvent& event : world.poll_cues())
                if (event.state == CueState::predicted)
                    ++heard[static_cast<std::size_t>(event.as<Effect>()->what)];
        }
        EXPECT_TRUE(world.faults().empty()) << world.faults().back().text();
        return *this;
    }

    [[nodiscard]] Entity entity(int player) const {
        for (const auto [found, fighter] : world.group<Fighter>())
            if (fighter.player == player)
                return found;
        return {};
    }
    [[nodiscard]] const Fighter& fighter(int player) const { return *world.find<Fighter>(entity(player)); }
    [[nodiscard]] Vec2 position(int player) const { return world.find<Body>(entity(player))->position; }
    [[nodiscard]] std::string_view state(int player) const {
        return world.find<fsm::Machine>(entity(player))->state(world.content());
    }
    /// How often that has happened since the last call.
    int take(Happening what) { return std::exchange(heard[static_cast<std::size_t>(what)], 0); }

    World world;
    TickInput input = world.blank_input();
    std::array<int, 6> heard{};
};

/// A round in which player 1 has just taken `gift` from the middle of the north wall.
Round round_with(Gift gift) {
    for (std::uint64_t seed = 0;; ++seed) {
        Round round({.pickup_every = 1}, seed);
        for (const auto [entity, pickup] : round.run(1).world.group<Pickup>()) {
            if (pickup.gift != gift || pickup.position != pads[1])
                continue;
            round.run(100).hold(west, {.move = {1, 0}});
            while (round.take(Happening::pickup) == 0 && round.world.tick() < 300)
                round.run(1);
            round.hold(west, {.move = {-1, 0}}); // The pad fills again at once.
            return round;
        }
    }
}

TEST(Arena, ThreeHitsKnockOutAndHeGetsUpShielded) {
    Round round;
    round.run(100).hold(west, firing_east).run(60);
    EXPECT_EQ(round.fighter(east).health, 2);
    round.run(48);
    EXPECT_EQ(round.state(east), "down");
    EXPECT_EQ(round.fighter(west).score, 1);
    EXPECT_EQ(round.take(Happening::knockout), 1);

    round.run(160);
    EXPECT_EQ(round.fighter(east).health, full_health);
    EXPECT_GT(round.take(Happening::block), 0);
}

TEST(Arena, TappingFiresNoFasterThanHolding) {
    Round round;
    for (int tap = 0; tap < 48; ++tap)
        round.hold(west, firing_east).run(1).hold(west, {}).run(1);
    EXPECT_EQ(round.take(Happening::shot), 4);
}

TEST(Arena, ADashTakesNoHitAndNeedsARest) {
    Round round;
    round.run(100).hold(west, firing_east).run(1).hold(west, {}).run(48);
    round.hold(east, {.move = {-1, 0}, .dash = true}).run(1).hold(east, {}).run(12);
    EXPECT_EQ(round.take(Happening::block), 1);
    EXPECT_EQ(round.fighter(east).health, full_health);
    EXPECT_EQ(round.hold(east, {.dash = true}).run(1).state(east), "winded");
    EXPECT_EQ(round.take(Happening::dash), 1);
}

TEST(Arena, RapidFireTriplesTheRateUntilItEnds) {
    Round round = round_with(Gift::rapid_fire);
    const Controls firing_north{.aim = {0, 1}, .fire = true};
    round.run(30).hold(west, firing_north).run(96);
    EXPECT_EQ(round.take(Happening::shot), 12);
    round.hold(west, {}).run(300).hold(west, firing_north).run(96);
    EXPECT_EQ(round.take(Happening::shot), 4);
}

TEST(Arena, AShieldLastsFiveSeconds) {
    Round round = round_with(Gift::shield);
    round.run(290);
    EXPECT_NE(round.world.find<Shielded>(round.entity(west)), nullptr);
    round.run(40);
    EXPECT_EQ(round.world.find<Shielded>(round.entity(west)), nullptr);
}

TEST(Arena, NoInputIsFasterThanRunningOrPassesAWall) {
    Round fair;
    Round wild;
    fair.hold(west, {.move = {1, 0}}).run(30);
    wild.hold(west, {.move = {Fixed::highest(), 0}}).run(30);
    EXPECT_LT(distance(wild.position(west), fair.position(west)), 0.001_fx);
    wild.hold(west, {.move = {0, Fixed::highest()}, .dash = true}).run(60);
    EXPECT_LT(abs(wild.position(west).y - (half_floor.y - fighter_radius)), 0.001_fx);
}

TEST(Arena, AStandInPlaysWhileAPlayerIsAway) {
    Round round;
    round.input.set_connected(west, false);
    EXPECT_GT(distance(round.run(60).position(west), corners[west]), 3);
    round.input.set_connected(west, true);
    const Vec2 stopped = round.run(80).position(west);
    EXPECT_EQ(round.run(30).position(west), stopped);
}

TEST(Arena, BotsPlayToAWinAndANewRoundFollows) {
    Round round({.knockouts = 2, .pickup_every = 60});
    while (!round.world.resource<Outcome>().won && round.world.tick() < 3000) {
        for (int player = 0; player < seats; ++player)
            play_bot(round.world, player, round.input);
        round.run(1);
    }
    EXPECT_THAT(summary(round.world), testing::HasSubstr("wins"));
    EXPECT_GE(round.fighter(round.world.resource<Outcome>().winner).score, 2);
    EXPECT_GT(round.take(Happening::pickup), 0);
    EXPECT_EQ(summary(round.run(240).world), "knockouts 0 0 0 0, pickups 0");
}

} // namespace arena::rules_test
