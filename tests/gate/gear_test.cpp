#include "gate/court.hpp"
#include "gate/rules/gear.hpp"

namespace gate::gear_test {

using namespace testing_court;
namespace keys = input::keys;

constexpr Vec2 east{1, 0};

/// The intruder stands on open ground, with the length of the court to his east.
class Gear : public testing::Test, protected Court {
protected:
    Gear() : Court(0) {
        finish_opening();
        act([&](Hands& hands) { hands.bodies[attempt().intruder].position = start; });
        wait(Pebble::lifetime);
    }
    void TearDown() override { EXPECT_TRUE(world.faults().empty()); }

    [[nodiscard]] Vec2 moved() const { return place(attempt().intruder) - start; }
    [[nodiscard]] Vec2 velocity() const {
        const reprise::script::ReadScripts scripts(world);
        return scripts.get(scripts.find(attempt().intruder, movement_graph), movement_velocity);
    }
    [[nodiscard]] Sling sling() const { return sling_of(world, attempt().intruder); }
    /// How far each pebble goes.
    [[nodiscard]] std::vector<double> throws() const {
        std::vector<double> all;
        world.each<Pebble>(
            [&](Entity, const Pebble& pebble) { all.push_back(distance(pebble.from, pebble.to).to_double()); });
        return all;
    }
    void shoot(int held_ticks = 1) {
        hold({throw_key, east}, held_ticks);
        hold({keys::none, east});
    }
    void empty_the_sling() {
        for (int left = sling().ammo; left > 0; --left)
            shoot();
    }

    Vec2 start{4, 4};
};

auto one_throw_of(double metres) {
    return testing::ElementsAre(testing::DoubleNear(metres, 0.2));
}

TEST_F(Gear, HeMovesByTheGraphsVelocityWhichRisesToFullSpeedAndFallsToRest) {
    hold({keys::right});
    EXPECT_NEAR(velocity().x.to_double(), 0.07 * 0.4, 0.001);
    EXPECT_EQ(moved(), velocity());
    hold({keys::right}, 15);
    EXPECT_NEAR(velocity().x.to_double(), 0.07, 0.0001);
    wait(1);
    EXPECT_GT(velocity().x, 0);
    wait(15);
    EXPECT_EQ(velocity(), Vec2{});
}

TEST_F(Gear, ALeapIsShortAndGoesTheWayThatHeLastWent) {
    hold({keys::right});
    wait(15);
    const Vec2 before = moved();
    hold({leap_key});
    EXPECT_NEAR(velocity().x.to_double(), 0.25 * 0.9, 0.001);
    hold({leap_key}, 100);
    EXPECT_NEAR((moved() - before).x.to_double(), 1.75, 0.15) << "a held key leaps once";
    EXPECT_EQ(moved().y, 0);
    EXPECT_EQ(velocity(), Vec2{});
}

TEST_F(Gear, HeCannotLeapAgainAtOnce) {
    hold({leap_key});
    wait(25);
    hold({leap_key});
    EXPECT_EQ(velocity(), Vec2{});
    wait(25);
    hold({leap_key});
    EXPECT_NE(velocity(), Vec2{});
}

TEST_F(Gear, ALeapClearsNoWall) {
    act([&](Hands& hands) { hands.entities.create(Wall{space::Box::around(start + Vec2{2, 0}, {0.1_fx, 2})}); });
    hold({keys::right}, 20);
    hold({keys::right | leap_key}, 30);
    EXPECT_NEAR(moved().x.to_double(), 1.5, 0.01);
}

TEST_F(Gear, EachThrowSpendsAPebbleAndAnEmptySlingThrowsNothing) {
    for (const int left : {3, 2, 1}) {
        EXPECT_EQ(sling().ammo, left);
        shoot();
    }
    wait(20);
    shoot();
    EXPECT_EQ(sling().ammo, 0);
    EXPECT_EQ(throws().size(), 3U);
    EXPECT_EQ(state(attempt().intruder), "sneaking");
}

TEST_F(Gear, OnlyAnEmptySlingReloads) {
    shoot();
    wait(200);
    EXPECT_EQ(sling().ammo, 2);
    empty_the_sling();
    EXPECT_EQ(wait_until([&] { return sling().ammo > 0; }), 120);
    EXPECT_EQ(sling().ammo, 3);
}

TEST_F(Gear, HoldingChargesALongerThrowThatFiresOnRelease) {
    for (const auto& [ticks, metres] : {std::pair{1, 8}, {30, 11}, {200, 14}}) {
        hold({throw_key, east}, ticks);
        EXPECT_THAT(throws(), testing::IsEmpty());
        EXPECT_NEAR(sling().charge.to_double(), (metres - 8) / 6.0, 0.03);
        hold({keys::none, east});
        EXPECT_THAT(throws(), one_throw_of(metres - 0.1));
        EXPECT_EQ(sling().charge, 0);
        wait(Pebble::lifetime + 1);
    }
}

TEST_F(Gear, AKeyHeldThroughAReloadChargesFromItsEnd) {
    empty_the_sling();
    hold({throw_key, east}, 119);
    EXPECT_EQ(sling().charge, 0);
    hold({throw_key, east}, 60);
    EXPECT_EQ(sling().charge, 1);
}

TEST_F(Gear, LosingTheIntruderGivesUpTheChargeAndKeepsThePebble) {
    hold({throw_key, east}, 60);
    *script.next = [&](Hands& hands) { hands.possession.detach(attempt().pilot); };
    hold({throw_key, east});
    *script.next = nullptr;
    wait(2);
    EXPECT_EQ(sling().charge, 0);
    EXPECT_EQ(sling().ammo, 3);
}

TEST(Ghost, LeapsChargesAndReloadsAsThePlayerDid) {
    Court court(0);
    court.finish_opening();
    const auto look = [&](Entity intruder) {
        const Sling sling = sling_of(court.world, intruder);
        return std::tuple(court.place(intruder), sling.ammo, sling.charge);
    };
    std::vector<decltype(look({}))> seen;
    for (int tick = 0; tick < 400; ++tick) {
        seen.push_back(look(court.attempt().intruder));
        const input::Pad way = tick % 100 < 50 ? keys::left : keys::right;
        court.hold({way | (tick % 70 == 0 ? leap_key : tick % 45 < 30 ? throw_key : keys::none), east});
    }
    court.act([&](Hands& hands) { hands.bodies[court.attempt().intruder].position.y = 100; });
    court.wait(1);
    court.finish_opening();
    ASSERT_TRUE(court.attempt().ghost);
    for (const auto& expected : seen) {
        ASSERT_EQ(look(court.attempt().ghost), expected);
        court.wait(1);
    }
    EXPECT_TRUE(court.world.faults().empty());
}

} // namespace gate::gear_test
