// Every pair of shapes against the exact model, from a few steps of `Fixed` in size up to the coordinate limit.
#include <gtest/gtest.h>

#include "space/any_shape.hpp"
#include "space/exact_model.hpp"

namespace pairs_test {
using namespace reprise;
using namespace reprise::space;
using namespace reprise::samples;
using exact_model::Figure;
using exact_model::is_gap_below;

constexpr int rounds = 96;
constexpr std::int64_t allowance = 8;

struct Case {
    Shape a;
    Shape b;
    Vec2 motion;
    Fixed scale;

    // Boxes and circles have their own code, whose sweeps round before they decide.
    [[nodiscard]] bool is_plain() const { return a.kind() <= ShapeKind::circle && b.kind() <= ShapeKind::circle; }
};

// Half the cases are wholly on a lattice, where shapes touch, slide and meet corner to corner.
template <class Check>
void for_every_pair(std::uint64_t seed, int count, const Check& check) {
    RandomGenerator random(seed);
    for (int round = 0; round < count; ++round) {
        const Fixed scale = std::array{4_fx, 0.001_fx, coordinate_limit / 4, Fixed::from_raw(16)}[round / 2 % 4];
        const auto any_point = [&] {
            return round % 2 == 0 ? Vec2{random.between(-4, 4), random.between(-4, 4)} * (scale / 4)
                                  : point_within(random, scale);
        };
        for (int pair = 0; pair < shape_sorts * shape_sorts && !testing::Test::HasFailure(); ++pair) {
            const Shape a = shape_of_sort(pair / shape_sorts, random, any_point);
            const Shape b = shape_of_sort(pair % shape_sorts, random, any_point);
            const Vec2 start = any_point() * random.between(0, 2);
            const Case sample{a.moved(start), b, any_point() * 2 - start, scale};
            check(sample);
            if (testing::Test::HasFailure())
                ADD_FAILURE() << testing::PrintToString(sample.a) << " moving by " << sample.motion << " against "
                              << testing::PrintToString(sample.b);
        }
    }
}

bool has_length_one(Vec2 normal) {
    return abs(length(normal) - 1) <= Fixed::from_raw(2);
}

// Only the true normal opens a gap as fast as the shape moves along it.
bool opens_gap(const Shape& touching, Vec2 normal, const Shape& other, Fixed scale) {
    const Fixed lift = scale / 8;
    return !is_gap_below(Figure(touching.moved(normal * lift)), Figure(other), (lift * 0.999_fx).raw() - allowance);
}

TEST(EveryPair, OverlapsExactlyAndPushesOutByTheShortestWay) {
    int pushes = 0;
    for_every_pair(1, rounds, [&](const Case& c) {
        const bool wanted = is_gap_below(Figure(c.a), Figure(c.b), 0);
        ASSERT_EQ(overlaps(c.a, c.b), wanted);
        const Vec2 corner = c.a.points()[0];
        ASSERT_EQ(contains(c.b, corner), is_gap_below(Figure(Circle{corner, 0}), Figure(c.b), 0));
        const auto push = push_out(c.a, c.b);
        ASSERT_EQ(push.has_value(), wanted);
        if (!push)
            return;
        ++pushes;
        const Shape freed = c.a.moved(push->offset);
        ASSERT_FALSE(is_gap_below(Figure(freed), Figure(c.b), 0));
        ASSERT_TRUE(is_gap_below(Figure(c.a), Figure(c.b), allowance - length(push->offset).raw()));
        ASSERT_TRUE(has_length_one(push->normal));
        ASSERT_TRUE(opens_gap(freed, push->normal, c.b, c.scale));
    });
    EXPECT_GT(pushes, rounds * 8);
}

TEST(EveryPair, SweepsStopJustBeforeTheFirstOverlap) {
    int impacts = 0;
    for_every_pair(2, rounds, [&](const Case& c) {
        const auto impact = sweep(c.a, c.motion, c.b);
        if (const auto push = push_out(c.a, c.b)) {
            ASSERT_EQ(impact, (Impact{0, push->normal}));
            return;
        }
        const Figure obstacle(c.b);
        if (!impact) {
            ASSERT_FALSE(is_gap_below(Figure(c.a, c.motion), obstacle, c.is_plain() ? -allowance : 0));
            return;
        }
        ++impacts;
        const Vec2 offset = c.motion * impact->time;
        const Shape stopped = c.a.moved(offset);
        const bool has_thickness = overlaps(c.a, c.a) || overlaps(c.b, c.b);
        ASSERT_TRUE(is_gap_below(Figure(c.a, c.motion), obstacle, c.is_plain() ? allowance : has_thickness ? 0 : 1));
        ASSERT_FALSE(is_gap_below(Figure(stopped), obstacle, 0));
        ASSERT_FALSE(is_gap_below(Figure(c.a, offset), obstacle, -allowance));
        ASSERT_TRUE(
            is_gap_below(Figure(stopped), obstacle, allowance * (1 + std::int64_t{ceil(length(c.motion)).to_int()})));
        ASSERT_TRUE(has_length_one(impact->normal));
        ASSERT_TRUE(opens_gap(stopped, impact->normal, c.b, c.scale));
        if (!c.is_plain() && has_thickness) {
            ASSERT_FALSE(sweep(stopped, slide(c.motion - offset, impact->normal), c.b));
        }
    });
    EXPECT_GT(impacts, rounds * 5);
}

TEST(EveryShape, IsHitByARayWhereItFirstMeetsIt) {
    int hits = 0;
    for_every_pair(3, rounds, [&](const Case& c) {
        const Circle origin{c.a.points()[0], 0};
        const auto hit = cast({origin.center, c.motion}, c.b);
        const Figure target(c.b);
        if (is_gap_below(Figure(origin), target, 0)) {
            ASSERT_EQ(hit, (RayHit{0, origin.center, {}}));
            return;
        }
        if (!hit) {
            const bool starts_on_it = is_gap_below(Figure(origin), target, 1);
            ASSERT_FALSE(is_gap_below(Figure(origin, c.motion), target, c.is_plain() || starts_on_it ? -allowance : 0));
            return;
        }
        ++hits;
        const Vec2 way = hit->point - origin.center;
        ASSERT_TRUE(is_gap_below(Figure(Circle{hit->point, 0}), target, allowance));
        ASSERT_FALSE(is_gap_below(Figure(origin, way), target, -allowance));
        ASSERT_LE(abs(length(way) - hit->distance).raw(), allowance);
        const exact_model::Point line = exact_model::steps_of(c.motion);
        const exact_model::Big across = inner(exact_model::steps_of(perpendicular(way)), line);
        ASSERT_TRUE(across * across < inner(line, line) * (allowance * allowance));
        ASSERT_GE(inner(exact_model::steps_of(way), line).sign(), 0);
        ASSERT_TRUE(has_length_one(hit->normal));
        ASSERT_TRUE(opens_gap(Circle{hit->point, 0}, hit->normal, c.b, c.scale));
        ASSERT_TRUE(cast({origin.center, c.motion, hit->distance}, c.b));
        ASSERT_FALSE(cast({origin.center, c.motion, hit->distance - Fixed::epsilon()}, c.b));
    });
    EXPECT_GT(hits, rounds * 5);
}

Vec2 mirror(Vec2 v) {
    return {-v.x, v.y};
}

TEST(EveryPair, GivesTheSameBitsMirroredSwappedAndMoved) {
    for_every_pair(4, 2 * rounds, [&](const Case& c) {
        const Shape a = c.a.mirrored();
        const Shape b = c.b.mirrored();
        const Vec2 away = Vec2{0.37_fx, -0.61_fx} * c.scale;
        ASSERT_EQ(a.mirrored(), c.a);
        ASSERT_EQ(overlaps(b, a), overlaps(c.a, c.b));
        ASSERT_EQ(sweep(c.a.moved(away), c.motion, c.b.moved(away)), sweep(c.a, c.motion, c.b));
        if (const auto push = push_out(c.a, c.b)) {
            // In a tie between a way out and its mirror image, +x wins on both sides.
            const Push other = push_out(a, b).value();
            if (other != Push{mirror(push->offset), mirror(push->normal)}) {
                ASSERT_EQ(abs(other.normal.x), push->normal.x);
                ASSERT_LE(abs(length(other.offset) - length(push->offset)).raw(), allowance);
            }
            return;
        }
        if (c.is_plain() && c.a.kind() != c.b.kind()) // At a box's corner, their normal can depend on the side.
            return;
        const auto impact = sweep(c.a, c.motion, c.b);
        ASSERT_EQ(sweep(a, mirror(c.motion), b),
                  impact ? std::optional(Impact{impact->time, mirror(impact->normal)}) : std::nullopt);
        ASSERT_EQ(sweep(c.b, -c.motion, c.a),
                  impact ? std::optional(Impact{impact->time, -impact->normal}) : std::nullopt);
        const Vec2 origin = c.a.points()[0];
        const auto hit = cast({origin, c.motion}, c.b);
        ASSERT_EQ(cast({mirror(origin), mirror(c.motion)}, b),
                  hit ? std::optional(RayHit{hit->distance, mirror(hit->point), mirror(hit->normal)}) : std::nullopt);
    });
}

TEST(EveryPair, IsSafeWithAnyNumbers) {
    RandomGenerator random(5);
    const auto any_point = [&] { return Vec2{any_fixed(random), any_fixed(random)}; };
    const auto wild = [&] {
        const Shape shape = random.below(2) == 0 ? shape_of_sort(random.between(0, 4), random, any_point)
                                                 : any_shape(random, 1, coordinate_limit);
        return shape.moved(any_point()).rotated(random.below(4) == 0 ? any_fixed(random) : 0);
    };
    for (int round = 0; round < 50 * rounds; ++round) {
        const Shape a = wild();
        const Shape b = wild().mirrored();
        const auto impact = sweep(a, any_point(), b);
        ASSERT_TRUE(!impact || (impact->time >= 0 && impact->time <= 1)) << round;
        ASSERT_EQ(push_out(a, b).has_value(), overlaps(a, b)) << round;
        const auto hit = cast({any_point(), any_point()}, b);
        ASSERT_TRUE(!hit || hit->distance >= 0) << round;
    }
}

const Polygon ramp = must(Polygon::from({{0, 0}, {40, 0}, {40, 30}}));

TEST(Slopes, SlidingExactlyAlongOneIsNoImpact) {
    for (const Shape& shape :
         {Shape(Box{{2, 3}, {4, 9}}), Shape(Circle{{1, 7}, 5}), Shape(Capsule{{1, 7}, {1, 9}, 5})}) {
        EXPECT_FALSE(sweep(shape, {400, 300}, ramp));
        EXPECT_FALSE(sweep(shape, {-4, -3}, ramp));
        EXPECT_FALSE(sweep(shape.moved({0, 1}), {0, -1}, ramp));
        EXPECT_EQ(sweep(shape.moved({0, 1}), {0, -2}, ramp), (Impact{0.5_fx, normalize(Vec2{-3, 4})}));
        EXPECT_EQ(sweep(shape, {4, 3 - Fixed::epsilon()}, ramp), (Impact{0, normalize(Vec2{-3, 4})}));
    }
}

TEST(Slopes, SlideKeepsWhatIsAlongTheSurface) {
    EXPECT_EQ(slide({-2, -1}, {0, 1}), (Vec2{-2, 0}));
    EXPECT_EQ(slide({-2, 1}, {0, 1}), (Vec2{-2, 1}));
    EXPECT_EQ(slide({}, normalize(Vec2{-3, 4})), Vec2{});
    EXPECT_LE(distance(slide({25, 0}, normalize(Vec2{-3, 4})), {16, 12}).raw(), 256);
}

TEST(Sweep, APointNeverGetsThroughASegment) {
    const Segment wall{{4, -1}, {6, 1}};
    Circle bullet{{0, 0}, 0};
    for (int tick = 0; tick < 9; ++tick) {
        const auto impact = sweep(bullet, {1, 0}, wall);
        bullet = bullet.moved({impact ? impact->time : 1, 0});
    }
    EXPECT_EQ(bullet.center.x, 5 - Fixed::epsilon());
}

TEST(Sweep, LandingRightOnAPeakLeansToNeitherSide) {
    const Polygon peak = must(Polygon::from({{-3, 0}, {3, 0}, {0, 2}}));
    EXPECT_EQ(sweep(Segment{{0, 3}, {0, 5}}, {0, -4}, peak), (Impact{0.25_fx, {0, 1}}));
}

TEST(Ray, MeetsTheEdgesOfAPolygonOrASegmentUnlessItLeavesFromOne) {
    EXPECT_EQ(cast({{-5, 0}, {1, 0}}, ramp).value().point, Vec2{});
    EXPECT_EQ(cast({{0, 30}, {1, 0}}, ramp).value().distance, 40);
    EXPECT_EQ(cast({{40, 9}, {-1, 0}}, ramp), (RayHit{0, {40, 9}, {1, 0}}));
    EXPECT_FALSE(cast({{40, 9}, {1, 0}}, ramp));
    EXPECT_FALSE(cast({{40, 30}, {1, 0}}, ramp));
    EXPECT_EQ(cast({{9, 0}, {-1, 0}}, Segment{{0, 0}, {4, 0}}), (RayHit{5, {4, 0}, {1, 0}}));
    EXPECT_EQ(cast({{4, 2}, {0, -1}}, Segment{{0, 0}, {4, 0}}), (RayHit{2, {4, 0}, {0, 1}}));
    EXPECT_EQ(cast({{-9, 1}, {1, 0}}, Capsule{{0, 0}, {4, 0}, 1}), (RayHit{9, {0, 1}, {0, 1}}));
}

TEST(Overlap, ABoxMayCoverHalfTheWorld) {
    const Box below{{Fixed::lowest(), Fixed::lowest()}, {Fixed::highest(), 0}};
    EXPECT_FALSE(overlaps(below, Capsule{{0, 1}, {5, 9}, 1}));
    EXPECT_EQ(push_out(Capsule{{0, 1}, {5, 9}, 3}, below), (Push{{0, 2}, {0, 1}}));
}

TEST(PushOut, BreaksTiesAsForBoxes) {
    const Polygon square = must(Polygon::from({{0, 0}, {4, 0}, {4, 4}, {0, 4}}));
    for (int x = -3; x <= 3; ++x)
        for (int y = -3; y <= 3; ++y)
            EXPECT_EQ(push_out(square.moved({x, y}), square), push_out(bounds(square).moved({x, y}), bounds(square)));
}

} // namespace pairs_test
