#include <reprise/core/math.hpp>

#include <cmath>
#include <limits>

#include <gtest/gtest.h>

#include "core/sample_numbers.hpp"

namespace math_test {
using namespace reprise;
using samples::any_fixed;
using samples::real;

long double steps_off(Fixed got, long double wanted) {
    return std::abs(real(got) - wanted) * 0x1p32L;
}

// MinGW reduces a large angle with too few bits of pi, so this does it first, with pi in two parts.
long double true_tangent(long double angle) {
    const long double turns = std::round(angle / 0x1.921fb54442d18p+1L);
    return std::tan(angle - turns * 0x1.921fb544p+1L - turns * 0x4.2d18469898cc517p-35L);
}

TEST(Math, RoundsAndLimits) {
    EXPECT_EQ(floor(-1.25_fx), -2);
    EXPECT_EQ(ceil(-1.25_fx), -1);
    EXPECT_EQ(ceil(1.25_fx), 2);
    EXPECT_EQ(round(2.5_fx), 3);
    EXPECT_EQ(round(-2.5_fx), -3);
    EXPECT_EQ(round(-2.49_fx), -2);
    EXPECT_EQ(round(Fixed::lowest()), Fixed::lowest());
    EXPECT_EQ(abs(-2_fx), 2);
    EXPECT_EQ(sign(-Fixed::epsilon()), -1);
    EXPECT_EQ(clamp(7_fx, 1, 3), 3);
    EXPECT_EQ(clamp(0_fx, 1, 3), 1);
    EXPECT_EQ(lerp(2_fx, 4, 0.25_fx), 2.5_fx);
    EXPECT_EQ(lerp(Fixed::lowest(), Fixed::highest(), 1), Fixed::highest());
    EXPECT_EQ(radians(180), pi);
    EXPECT_EQ(degrees(-pi), -180);
}

TEST(Math, MovesTowardWithoutPassing) {
    EXPECT_EQ(move_toward(5_fx, 1, 3), 2);
    EXPECT_EQ(move_toward(5_fx, 1, 9), 1);
    EXPECT_EQ(move_toward(5_fx, 1, -1), 5);
    EXPECT_EQ(move_toward(Fixed::lowest(), Fixed::highest(), 1), Fixed::lowest() + 1);
}

TEST(Math, SquareRootIsRoundedDownExactly) {
    EXPECT_EQ(sqrt(6.25_fx), 2.5_fx);
    EXPECT_EQ(sqrt(-4_fx), 0);
    RandomGenerator random(1);
    for (int round = 0; round < 20000; ++round) {
        detail::Wide value;
        for (int term = 0; term <= round % 3; ++term)
            value = value + detail::wide_square(any_fixed(random).raw());
        const std::uint64_t root = detail::wide_sqrt(value);
        ASSERT_TRUE(detail::wide_multiply(root, root) <= value && value < detail::wide_multiply(root + 1, root + 1));
    }
}

TEST(Math, TrigonometryHitsTheLandmarks) {
    EXPECT_EQ(sin(0_fx), 0);
    EXPECT_EQ(cos(0_fx), 1);
    EXPECT_EQ(sin(half_pi), 1);
    EXPECT_EQ(cos(pi), -1);
    EXPECT_EQ(atan2(0_fx, 0_fx), 0);
    EXPECT_EQ(atan2(0_fx, -1_fx), pi);
    EXPECT_EQ(asin(-9_fx), -half_pi);
    EXPECT_EQ(acos(9_fx), 0);
    EXPECT_EQ(tan(half_pi), Fixed::highest());
}

TEST(Math, TrigonometryIsAsAccurateAsStated) {
    if (std::numeric_limits<long double>::digits < 64)
        GTEST_SKIP() << "long double cannot hold a Fixed here";
    RandomGenerator random(2);
    for (int round = 0; round < 30000; ++round) {
        const Fixed x = round % 2 == 0 ? any_fixed(random) : random.between(-two_pi, two_pi);
        const Fixed y = round % 2 == 0 ? any_fixed(random) : random.between(-two_pi, two_pi);
        ASSERT_LE(steps_off(sin(x), std::sin(real(x))), 0.51L) << x;
        ASSERT_LE(steps_off(cos(x), std::cos(real(x))), 0.51L) << x;
        ASSERT_LE(steps_off(atan2(y, x), std::atan2(real(y), real(x))), 0.51L) << y << " " << x;
        ASSERT_TRUE(abs(tan(x)) >= 1000 || steps_off(tan(x), true_tangent(real(x))) <= 1) << x;
        const Fixed unit = x % 1;
        ASSERT_LE(steps_off(asin(unit), std::asin(real(unit))), 0.51L) << unit;
        ASSERT_LE(steps_off(acos(unit), std::acos(real(unit))), 0.51L) << unit;
    }
}

} // namespace math_test
