// The grid with every sort of shape, and sweeps through it.
#include <set>
#include <tuple>

#include <gtest/gtest.h>

#include "space/any_shape.hpp"
#include "support/allocations.hpp"

namespace grid_shapes_test {
using namespace reprise;
using namespace reprise::space;
using namespace reprise::samples;

// A shape's id is its index, and the odd ones are on layer 2.
void fill(Grid& grid, const std::vector<Shape>& shapes) {
    grid.clear();
    for (std::size_t index = 0; index < shapes.size(); ++index)
        grid.insert(index, shapes[index], {index % 2 == 0 ? 1U : 2U});
    grid.build();
}

std::vector<Shape> scene(RandomGenerator& random, int count) {
    std::vector<Shape> shapes(static_cast<std::size_t>(count));
    for (Shape& shape : shapes)
        shape = any_shape(random, 16, random.below(32) == 0 ? 8 : 1);
    return shapes;
}

Fixed cell_size_for(int round) {
    return std::array{Fixed::epsilon(), 0.5_fx, 2_fx, Fixed::highest()}[round % 4];
}

TEST(GridOfShapes, FindsWhatTestingEveryShapeFinds) {
    RandomGenerator random(1);
    Grid grid;
    std::vector<Grid::Id> ids;
    std::vector<Grid::Pair> pairs;
    std::vector<Grid::Hit> hits;
    std::vector<Grid::Contact> contacts;
    for (int round = 0; round < 16; ++round) {
        const std::vector<Shape> shapes = scene(random, 8 * round);
        grid.set_cell_size(cell_size_for(round));
        fill(grid, shapes);
        for (const Shape& probe : scene(random, 16)) {
            const Vec2 motion = point_within(random, random.below(2) == 0 ? 2 : 32);
            const Ray ray{probe.points()[0], motion};
            std::vector<Grid::Id> overlapping;
            std::set<std::pair<Fixed, Grid::Id>> on_ray;
            std::vector<Grid::Contact> met;
            for (std::size_t id = 1; id < shapes.size(); id += 2) {
                if (overlaps(probe, shapes[id]))
                    overlapping.push_back(id);
                if (const auto hit = cast(ray, shapes[id]))
                    on_ray.emplace(hit->distance, id);
                if (const auto impact = sweep(probe, motion, shapes[id]))
                    met.push_back({*impact, id});
            }
            grid.query(probe, ids, 2);
            ASSERT_EQ(ids, overlapping) << round;
            grid.cast_all(ray, hits, 2);
            ASSERT_TRUE(std::equal(hits.begin(), hits.end(), on_ray.begin(), on_ray.end(), [](auto hit, auto wanted) {
                return std::pair(hit.distance, hit.id) == wanted;
            })) << round;
            std::sort(met.begin(), met.end(),
                      [](const auto& a, const auto& b) { return std::tie(a.time, a.id) < std::tie(b.time, b.id); });
            grid.sweep_all(probe, motion, contacts, 2);
            ASSERT_EQ(contacts, met) << round;
            const auto first = grid.sweep(probe, motion, 2);
            ASSERT_EQ(first.has_value(), !met.empty()) << round;
            ASSERT_TRUE(!first || abs(first->time - met[0].time) < 0.00001_fx) << round;
        }
        std::vector<Grid::Pair> wanted;
        for (std::size_t a = 0; a < shapes.size(); ++a)
            for (std::size_t b = a + 1; b < shapes.size(); ++b)
                if (overlaps(shapes[a], shapes[b]))
                    wanted.push_back({a, b});
        grid.pairs(pairs);
        ASSERT_EQ(pairs, wanted) << round;
    }
}

TEST(GridOfShapes, NoticesAShapeThatChangesWithinItsBounds) {
    Grid grid;
    fill(grid, {Segment{{0, 0}, {4, 4}}});
    EXPECT_EQ(grid.cast({{1, 9}, {0, -1}}).value().point.y, 1);
    fill(grid, {Segment{{0, 4}, {4, 0}}});
    EXPECT_EQ(grid.cast({{1, 9}, {0, -1}}).value().point.y, 3);
}

// The loop that the manual shows.
Shape move_and_slide(const Grid& grid, Shape shape, Vec2 motion) {
    for (int turn = 0; turn < 4 && motion != Vec2{}; ++turn) {
        const auto contact = grid.sweep(shape, motion);
        const Vec2 step = contact ? motion * contact->time : motion;
        shape = shape.moved(step);
        motion = contact ? slide(motion - step, contact->normal) : Vec2{};
    }
    return shape;
}

TEST(GridSweep, FeelsNoSeamInAFloorOrASlope) {
    for (const int rise : {0, 8}) {
        std::vector<Shape> tiles;
        for (int tile = -40; tile < 40; ++tile) {
            const Polygon slope = must(Polygon::from({{0, -16}, {16, -16}, {16, rise}, {0, 0}}));
            tiles.push_back((rise == 0 ? Shape(bounds(slope)) : slope).moved(Vec2{16, rise} * tile));
        }
        Grid grid(16);
        fill(grid, tiles);
        for (const Shape& start : {Shape(Box{{-12, 0}, {0, 20}}), Shape(Capsule{{0, 6}, {0, 14}, 6})}) {
            for (const int way : {-1, 1}) {
                const Shape landed = start.moved({0, 9 - 20 * grid.sweep(start.moved({0, 9}), {0, -20}).value().time});
                const Vec2 motion = Vec2{2, Fixed(rise) / 8} * way + Vec2{Fixed(rise) / 16, -1};
                Shape shape = landed;
                for (int tick = 0; tick < 100; ++tick)
                    shape = move_and_slide(grid, shape, motion);
                EXPECT_LT(abs(shape.points()[0].x - landed.points()[0].x - 200 * way), 0.001_fx) << rise << " " << way;
            }
        }
        for (int across = -5; across <= 5; ++across) {
            const Vec2 way{across, -7};
            EXPECT_EQ(grid.cast({-way, way}).value().normal, normalize(Vec2{-rise, 16})) << across;
        }
    }
}

TEST(GridSweep, NeverEndsInsideAnything) {
    RandomGenerator random(2);
    std::vector<Grid::Id> inside;
    int moves = 0;
    for (int round = 0; round < 12; ++round) {
        Grid grid(cell_size_for(round));
        fill(grid, scene(random, 150));
        for (Shape shape : scene(random, 8)) {
            grid.query(shape, inside);
            const Vec2 pull = point_within(random, 2);
            for (int tick = 0; tick < 20 && inside.empty(); ++tick, ++moves) {
                shape = move_and_slide(grid, shape, pull + point_within(random, 1));
                grid.query(shape, inside);
                ASSERT_TRUE(inside.empty()) << round;
            }
        }
    }
    EXPECT_GT(moves, 300);
}

TEST(GridSweep, StopsClearOfTheSlopeThatItSlidesAlong) {
    const Polygon slope = must(Polygon::from({{-300, -100}, {300, -100}, {300, 100}}));
    const Box box{{-1, 0}, {0, 1}};
    RandomGenerator random(3);
    for (int round = 0; round < 50; ++round) {
        const Fixed rise = random.between(1_fx, 2_fx);
        const Vec2 motion{3 * rise, rise};
        Grid grid;
        fill(grid, {slope, Box{{1, 0}, {2, 9}}});
        const Grid::Contact contact = grid.sweep(box, motion).value();
        const Box stopped = box.moved(motion * contact.time);
        EXPECT_EQ(contact.id, 1U);
        EXPECT_FALSE(overlaps(stopped, slope));
        EXPECT_GT(stopped.max.x, 0.9999_fx);
    }
}

TEST(GridOfShapes, AllocatesNothingOnceWarm) {
    RandomGenerator random(4);
    const std::vector<Shape> shapes = scene(random, 100);
    Grid grid;
    std::vector<Grid::Contact> contacts(100);
    fill(grid, shapes);
    const std::size_t before = test_support::allocation_count();
    fill(grid, shapes);
    grid.sweep_all(shapes[0].rotated(1).mirrored(), {9, 9}, contacts);
    EXPECT_TRUE(grid.sweep(shapes[0], {9, 9}) || grid.cast({{}, {1, 1}}));
    EXPECT_EQ(test_support::allocation_count(), before);
}

} // namespace grid_shapes_test
