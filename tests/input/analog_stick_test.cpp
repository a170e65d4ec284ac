#include <gtest/gtest.h>

#include <reprise/core.hpp>
#include <reprise/input/analog_stick.hpp>

namespace reprise::input::testing::analog_stick_test {

/// Pushes a stick from rest to the rim at an even speed, holds it there, and gives all directions that had a flick.
Pad flicks_of_push(Vec2 to, int ticks) {
    AnalogStick stick;
    Pad seen;
    for (int tick = 1; tick <= ticks + 300; ++tick) {
        stick.update(to * min(Fixed::ratio(tick, ticks), 1));
        seen |= stick.flicked();
    }
    EXPECT_EQ(stick.tilted(), stick.held());
    return seen;
}

TEST(AnalogStick, TellsAFlickFromATiltInAllEightDirections) {
    const std::array expected{keys::right, keys::up_right,  keys::up,   keys::up_left,
                              keys::left,  keys::down_left, keys::down, keys::down_right};
    for (std::size_t eighth = 0; eighth < expected.size(); ++eighth) {
        const Vec2 to = unit_vector(radians(45 * static_cast<int>(eighth)));
        for (const int ticks : {1, 2, 4})
            EXPECT_EQ(flicks_of_push(to, ticks), expected[eighth]) << eighth << " in " << ticks;
        EXPECT_EQ(flicks_of_push(to, 9), keys::none) << eighth;
        EXPECT_EQ(flicks_of_push(to * 0.7_fx, 1), keys::none) << eighth;
    }
}

TEST(AnalogStick, KeepsAFlickForItsBufferAndThroughHitstop) {
    AnalogStick stick;
    for (int tick = 0; tick < 20; ++tick) {
        stick.update({1, 0}, tick >= 2 && tick < 12);
        EXPECT_EQ(stick.flicked(), tick < 14 ? keys::right : keys::none) << tick;
        EXPECT_EQ(stick.tilted(), tick < 14 ? keys::none : keys::right) << tick;
    }
}

TEST(AnalogStick, GivesAFlickOnceAndForgetsItForTheOpposite) {
    AnalogStick stick;
    stick.update({1, 0});
    stick.update({-1, 0});
    EXPECT_FALSE(stick.take_flick(keys::right));
    EXPECT_TRUE(stick.take_flick(keys::left | keys::right));
    stick.update({-1, 0});
    EXPECT_FALSE(stick.take_flick(keys::left));
    stick.update({-1, -1});
    EXPECT_EQ(stick.flicked(), keys::down);
}

TEST(AnalogStick, TakesNeitherARollAlongTheRimNorASpringBackForAFlick) {
    AnalogStick stick;
    stick.update({1, 0});
    stick.take_flick(keys::right);
    for (int angle = 0; angle <= 360; angle += 5) {
        stick.update(unit_vector(radians(angle)));
        EXPECT_EQ(stick.flicked(), keys::none) << angle;
    }
    stick.update({-0.5_fx, 0});
    stick.update({0.2_fx, 0});
    EXPECT_EQ(stick.flicked() | stick.held(), keys::none);
    EXPECT_EQ(stick.position(), Vec2{});
}

TEST(AnalogStick, ContinuesFromItsEncodingWithAnyInput) {
    RandomGenerator random(1);
    AnalogStick stick;
    for (int tick = 0; tick < 200; ++tick) {
        const Fixed scale = tick % 7 == 0 ? Fixed::highest() : Fixed(1);
        const Vec2 position{random.between(-scale, scale), random.between(-scale, scale)};
        AnalogStick copy = must(decode<AnalogStick>(encode(stick)));
        stick.update(position);
        copy.update(position);
        EXPECT_EQ(digest(copy), digest(stick));
        EXPECT_LE(length(stick.position()), 1.001_fx);
    }
}

} // namespace reprise::input::testing::analog_stick_test
