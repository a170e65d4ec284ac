#include <reprise/space/casts.hpp>

#include <gtest/gtest.h>

#include "space/sample_shapes.hpp"

namespace casts_test {
using namespace reprise;
using namespace reprise::space;
using namespace reprise::samples;

constexpr Box square{{0, 0}, {4, 4}};
constexpr Circle disc{{0, 0}, 5};

TEST(Ray, GivesDistancePointAndNormal) {
    EXPECT_EQ(cast({{-3, -2}, {30, 40}}, square), (RayHit{5, {0, 2}, {-1, 0}}));
    EXPECT_EQ(cast({{0, 9}, {0, -Fixed::epsilon()}}, disc), (RayHit{4, {0, 5}, {0, 1}}));
    EXPECT_TRUE(cast({{0, 9}, {0, -1}, 4}, disc));
    EXPECT_FALSE(cast({{0, 9}, {0, -1}, 4 - Fixed::epsilon()}, disc));
}

TEST(Ray, FromInsideHitsAtItsOrigin) {
    const RayHit inside{0, {1, 1}, {}};
    EXPECT_EQ(cast({{1, 1}, {1, 0}}, square), inside);
    EXPECT_EQ(cast({{1, 1}, {}}, disc), inside);
    EXPECT_FALSE(cast({{-9, 1}, {}}, square));
    EXPECT_FALSE(cast({{-9, 1}, {}}, disc));
}

TEST(Ray, MeetsEdgesUnlessItLeavesFromOne) {
    EXPECT_EQ(cast({{-1, 4}, {1, 0}}, square), (RayHit{1, {0, 4}, {-1, 0}}));
    EXPECT_EQ(cast({{-9, 5}, {1, 0}}, disc), (RayHit{9, {0, 5}, {0, 1}}));
    EXPECT_EQ(cast({{-1, -1}, {1, 1}}, square)->normal, (Vec2{-1, 0}));
    EXPECT_EQ(cast({{4, 1}, {-1, 0}}, square), (RayHit{0, {4, 1}, {1, 0}}));
    EXPECT_FALSE(cast({{4, 1}, {1, 1}}, square));
    EXPECT_FALSE(cast({{3, 4}, {1, 0}}, disc));
}

TEST(Ray, AgreesWithAModel) {
    RandomGenerator random(1);
    int hits = 0;
    for (int round = 0; round < 2000; ++round) {
        const Fixed scale = scale_for(round);
        const BoxOrCircle shape = shape_within(random, scale, scale);
        const Ray ray{point_within(random, scale * 2), point_within(random, 4), scale * 3};
        if (ray.direction == Vec2{})
            continue;
        const auto hit = std::visit([&](const auto& target) { return cast(ray, target); }, shape);
        const Circle start{ray.origin, 0};
        const long double speed = std::hypot(real(ray.direction.x), real(ray.direction.y));
        if (hit && hit->normal == Vec2{}) {
            ASSERT_LT(gap(start, shape), slack) << round;
            continue;
        }
        const long double end = real(hit ? hit->distance : ray.max_distance) / speed;
        ASSERT_GE(least_gap(start, shape, ray.direction, end), -slack) << round;
        if (hit) {
            ++hits;
            ASSERT_LE(std::abs(gap(start, shape, ray.direction, end)), slack) << round;
            ASSERT_LE(gap(start, Circle{hit->point, 0}, ray.direction, end), slack) << round;
        }
    }
    EXPECT_GT(hits, 150);
}

TEST(Sweep, DoesNotTunnel) {
    const Box film{{1028, -9}, {1028, 9}};
    const Vec2 motion{1 << 20, 0};
    const Impact impact{Fixed::ratio(1, 1024), {-1, 0}};
    EXPECT_EQ(sweep(square, motion, film), impact);
    EXPECT_EQ(sweep(Circle{{0, 0}, 4}, motion, film), impact);
    EXPECT_EQ(sweep(square, motion, Circle{{1029, 2}, 1}), impact);
    EXPECT_EQ(sweep(Circle{{0, 0}, 4}, motion, Circle{{1028, 0}, 0}), impact);
}

TEST(Sweep, SlidesAlongAndLeavesWhatItTouches) {
    EXPECT_FALSE(sweep(square.moved({-9, 4}), {20, 0}, square));
    EXPECT_FALSE(sweep(Circle{{-9, 5}, 1}, {20, 0}, square));
    EXPECT_FALSE(sweep(square.moved({4, 0}), {1, 1}, square));
    EXPECT_FALSE(sweep(square.moved({6, 0}), {-2, 0}, square));
    EXPECT_FALSE(sweep(square.moved({4, 0}), {}, square));
    EXPECT_EQ(sweep(square.moved({4, 0}), {-1, 0}, square), (Impact{0, {1, 0}}));
    EXPECT_EQ(sweep(square.moved({0, 3}), {}, square), (Impact{0, {0, 1}}));
}

TEST(Sweep, ACircleRightAboveACornerLandsOnTheTop) {
    EXPECT_EQ(sweep(Circle{{4, 5}, 1}, {-2, -1}, square), (Impact{0, {0, 1}}));
}

TEST(Sweep, StopsJustBeforeTheFirstOverlap) {
    RandomGenerator random(2);
    int impacts = 0;
    for (int round = 0; round < 3000 && !HasFailure(); ++round) {
        const Fixed scale = scale_for(round);
        const Vec2 motion = point_within(random, scale * 4);
        const auto check = [&](const auto& a, const auto& b) {
            if (overlaps(a, b))
                return;
            const auto impact = sweep(a, motion, b);
            const Fixed time = impact ? impact->time : 1;
            ASSERT_FALSE(overlaps(a.moved(motion * time), b)) << round;
            ASSERT_GE(least_gap(a, b, motion, real(time)), -slack) << round;
            if (!impact)
                return;
            ++impacts;
            const long double left = gap(a, b, motion, real(time));
            ASSERT_LE(left, slack * (1 + real(length(motion)))) << round;
            // Only the true normal opens the gap as fast as the shape moves.
            const long double lift = real(scale) / 8;
            ASSERT_GE(gap(a.moved(motion * time), b, impact->normal, lift), lift * 0.999L) << round;
        };
        const BoxOrCircle moving = shape_within(random, scale, scale / 2);
        std::visit(check, moving, shape_within(random, scale, scale / 2));
    }
    EXPECT_GT(impacts, 200);
}

TEST(Sweep, KeepsItsTimeInRangeForWildShapes) {
    RandomGenerator random(3);
    for (int round = 0; round < 10000; ++round) {
        const Vec2 motion{any_fixed(random), any_fixed(random)};
        const BoxOrCircle moving = wild_shape(random);
        const auto impact =
            std::visit([&](const auto& a, const auto& b) { return sweep(a, motion, b); }, moving, wild_shape(random));
        ASSERT_TRUE(!impact || (impact->time >= 0 && impact->time <= 1)) << round;
    }
}

} // namespace casts_test
