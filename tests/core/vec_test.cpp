#include <reprise/core/vec.hpp>

#include <cmath>

#include <gtest/gtest.h>
#include <reprise/core/math.hpp>

#include "core/sample_numbers.hpp"

namespace vec_test {
using namespace reprise;
using samples::any_fixed;
using samples::real;

TEST(Vec, HasTheUsualAlgebra) {
    EXPECT_EQ((2 * Vec2{1, 2} - Vec2{1, 1} / 2), (Vec2{1.5_fx, 3.5_fx}));
    EXPECT_EQ(dot(Vec3{1, 2, 3}, Vec3{4, -5, 6}), 12);
    EXPECT_EQ(cross(Vec2{2, 0}, Vec2{1, 3}), 6);
    EXPECT_EQ(cross(Vec3{1, 2, 3}, Vec3{4, 5, 6}), (Vec3{-3, 6, -3}));
    EXPECT_EQ(lerp(Vec2{0, 4}, Vec2{8, 0}, 0.25_fx), (Vec2{2, 3}));
}

TEST(Vec, LengthNeitherOverflowsNorUnderflows) {
    EXPECT_EQ(length(Vec2{900'000'000, -1'200'000'000}), 1'500'000'000);
    EXPECT_EQ(length(Vec3{2, 3, 6} * Fixed::epsilon()), Fixed::from_raw(7));
    EXPECT_EQ(length(Vec3{Fixed::lowest(), Fixed::lowest(), Fixed::lowest()}), Fixed::highest());
}

TEST(Vec, NormalizesAtAnyScale) {
    EXPECT_EQ(normalize(Vec2{}), Vec2{});
    EXPECT_EQ(normalize(Vec2{0, Fixed::lowest()}), (Vec2{0, -1}));
    RandomGenerator random(1);
    for (int round = 0; round < 10000; ++round) {
        const Vec3 v{any_fixed(random), any_fixed(random), any_fixed(random)};
        const long double size = std::hypot(real(v.x), real(v.y), real(v.z));
        for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z})
            ASSERT_LE(std::abs(real(normalize(v).*axis) * size - real(v.*axis)), size * 0x1.001p-32L) << v;
    }
}

TEST(Vec, MovesTowardAndArrivesExactly) {
    EXPECT_EQ(move_toward(Vec2{1, 1}, Vec2{7, 9}, 5), (Vec2{4, 5}));
    EXPECT_EQ(move_toward(Vec2{1, 1}, Vec2{0.1_fx, 0.7_fx}, 5), (Vec2{0.1_fx, 0.7_fx}));
    EXPECT_EQ(clamp_length(Vec3{1, 2, 3}, -1), Vec3{});
}

TEST(Vec, TurnsFromXTowardY) {
    const Fixed near = Fixed::from_raw(16);
    EXPECT_LE(distance(rotate(Vec2{2, 1}, half_pi), Vec2{-1, 2}), near);
    EXPECT_LE(distance(rotate(Vec3{1, 0, 0}, Vec3{5, 5, 5}, two_pi / 3), Vec3{0, 1, 0}), near);
    EXPECT_EQ(rotate(Vec3{1, 2, 3}, Vec3{}, 1), (Vec3{1, 2, 3}));
    EXPECT_LE(abs(angle(unit_vector(-2)) + 2), near);
}

} // namespace vec_test
