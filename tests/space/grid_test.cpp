#include <reprise/space/grid.hpp>

#include <set>
#include <tuple>

#include <gtest/gtest.h>

#include "space/sample_shapes.hpp"
#include "support/allocations.hpp"

namespace grid_test {
using namespace reprise;
using namespace reprise::space;
using namespace reprise::samples;

struct Body {
    Grid::Id id;
    BoxOrCircle shape;
    Layers layers;
};

bool overlap(const BoxOrCircle& first, const BoxOrCircle& second) {
    return std::visit([](const auto& a, const auto& b) { return overlaps(a, b); }, first, second);
}

// Mostly small shapes, some large, and with `wild` some of any size at all. Ids repeat.
std::vector<Body> scene(RandomGenerator& random, int count, bool wild) {
    std::vector<Body> bodies;
    for (int index = 0; index < count; ++index) {
        const BoxOrCircle shape =
            wild && index % 4 == 0 ? wild_shape(random) : shape_within(random, 16, index % 16 == 1 ? 16 : 1);
        bodies.push_back({random.below(300) << 55, shape, {random.between(1U, 3U), random.between(1U, 3U)}});
    }
    return bodies;
}

void fill(Grid& grid, const std::vector<Body>& bodies) {
    grid.clear();
    for (const Body& body : bodies)
        std::visit([&](const auto& shape) { grid.insert(body.id, shape, body.layers); }, body.shape);
    grid.build();
}

Fixed cell_size_for(int round) {
    return round % 8 == 0 ? Fixed::epsilon() : round % 8 == 1 ? Fixed::highest() : Fixed::ratio(round % 8, 2);
}

TEST(Grid, QueriesAndPairsEqualBruteForce) {
    RandomGenerator random(1);
    Grid grid;
    std::vector<Grid::Id> ids;
    std::vector<Grid::Pair> pairs;
    for (int round = 0; round < 48; ++round) {
        const std::vector<Body> bodies = scene(random, round * 3, round % 3 == 0);
        grid.set_cell_size(cell_size_for(round));
        fill(grid, bodies);
        for (const Body& area : scene(random, 40, true)) {
            std::set<Grid::Id> wanted;
            for (const Body& body : bodies)
                if ((body.layers.belongs_to & area.layers.collides_with) != 0 && overlap(area.shape, body.shape))
                    wanted.insert(body.id);
            std::visit([&](const auto& shape) { grid.query(shape, ids, area.layers.collides_with); }, area.shape);
            ASSERT_EQ(ids, std::vector(wanted.begin(), wanted.end())) << round;
        }
        std::set<Grid::Pair> wanted;
        for (const Body& a : bodies)
            for (const Body& b : bodies)
                if (a.id < b.id && can_collide(a.layers, b.layers) && overlap(a.shape, b.shape))
                    wanted.insert({a.id, b.id});
        grid.pairs(pairs);
        ASSERT_EQ(pairs, std::vector(wanted.begin(), wanted.end())) << round;
    }
}

TEST(Grid, FindsEachOfAPackedCrowdHoweverFarOut) {
    std::vector<Grid::Id> found;
    for (const int away : {0, -7, (1 << 24) - 5, -(1 << 24) - 5, 1 << 28}) {
        const auto box_of = [&](int index) {
            return Box::around({away + index % 10, away + index / 10}, {0.3_fx, 0.5_fx});
        };
        Grid grid;
        for (int index = 0; index < 100; ++index)
            grid.insert(static_cast<Grid::Id>(index), box_of(index));
        grid.build();
        for (int index = 0; index < 100; ++index) {
            grid.query(Circle{box_of(index).max, Fixed::epsilon()}, found);
            std::vector<Grid::Id> wanted{static_cast<Grid::Id>(index)};
            if (index < 90)
                wanted.push_back(wanted[0] + 10);
            ASSERT_EQ(found, wanted) << away;
        }
    }
}

TEST(Grid, NoticesEveryDifferenceFromItsLastBuild) {
    RandomGenerator random(4);
    std::vector<Body> bodies = scene(random, 40, false);
    Grid reused;
    std::vector<Grid::Pair> found;
    std::vector<Grid::Pair> wanted;
    for (int round = 0; round < 200; ++round) {
        const Body other = scene(random, 1, false).front();
        Body& body = bodies[random.below(bodies.size())];
        switch (random.below(7)) {
        case 0: body.id = other.id; break;
        case 1: body.shape = other.shape; break;
        case 2: body.layers = other.layers; break;
        case 3: bodies.push_back(other); break;
        case 4: bodies.pop_back(); break;
        case 5:
            reused.clear();
            reused.pairs(found);
            ASSERT_TRUE(found.empty());
            reused.insert(other.id, Box{{0, 0}, {9, 9}});
            break;
        default: break;
        }
        Grid fresh;
        fill(fresh, bodies);
        fill(reused, bodies);
        fresh.pairs(wanted);
        reused.pairs(found);
        ASSERT_EQ(found, wanted) << round;
    }
}

TEST(Grid, CastsEqualBruteForce) {
    RandomGenerator random(2);
    std::vector<Grid::Hit> hits;
    const auto key = [](const Grid::Hit& hit) { return std::tuple(hit.distance, hit.id, hit.normal.x, hit.normal.y); };
    for (int round = 0; round < 48; ++round) {
        const std::vector<Body> bodies = scene(random, round * 4, false);
        Grid grid(cell_size_for(round));
        fill(grid, bodies);
        for (int shot = 0; shot < 40; ++shot) {
            const Ray ray{point_within(random, 32), point_within(random, 1), shot % 2 == 0 ? Fixed::highest() : shot};
            std::vector<Grid::Hit> wanted;
            for (const Body& body : bodies) {
                const auto hit = std::visit([&](const auto& shape) { return cast(ray, shape); }, body.shape);
                if (hit && (body.layers.belongs_to & 2) != 0)
                    wanted.push_back({*hit, body.id});
            }
            std::sort(wanted.begin(), wanted.end(), [&](const auto& a, const auto& b) { return key(a) < key(b); });
            grid.cast_all(ray, hits, 2);
            ASSERT_EQ(hits, wanted) << round << " " << shot;
            ASSERT_EQ(grid.cast(ray, 2), wanted.empty() ? std::nullopt : std::optional(wanted.front()));
        }
    }
}

TEST(Grid, WildCastsDoNotDependOnTheOrderOfInsertion) {
    RandomGenerator random(3);
    std::vector<Grid::Hit> first_hits;
    std::vector<Grid::Hit> second_hits;
    for (int round = 0; round < 16; ++round) {
        std::vector<Body> bodies = scene(random, 100, true);
        Grid first(cell_size_for(round));
        Grid second = first;
        fill(first, bodies);
        random.shuffle(bodies);
        fill(second, bodies);
        for (int shot = 0; shot < 40; ++shot) {
            const Ray ray{{any_fixed(random), any_fixed(random)}, {any_fixed(random), any_fixed(random)}};
            first.cast_all(ray, first_hits);
            second.cast_all(ray, second_hits);
            ASSERT_EQ(first_hits, second_hits);
        }
    }
}

TEST(Grid, AllocatesNothingOnceWarm) {
    RandomGenerator random(4);
    Grid grid;
    std::vector<Grid::Id> ids(200);
    std::vector<Grid::Hit> hits(200);
    std::vector<Grid::Pair> pairs(20'000);
    const std::vector<Body> alike(200, Body{0, Circle{}, {}});
    const std::size_t cold = test_support::allocation_count();
    fill(grid, alike);
    ASSERT_GT(test_support::allocation_count(), cold);
    for (int round = 0; round < 4; ++round) {
        const std::vector<Body> bodies = scene(random, 200, true);
        const std::size_t before = test_support::allocation_count();
        fill(grid, bodies);
        grid.query(Circle{{}, 9}, ids);
        grid.cast_all({{}, {1, 1}}, hits);
        grid.pairs(pairs);
        ASSERT_EQ(test_support::allocation_count(), before);
    }
}

TEST(GridDeathTest, ChecksItsPreconditions) {
    Grid grid;
    EXPECT_DEATH(grid.set_cell_size(0), "must be positive");
    grid.insert(1, Circle{});
    EXPECT_DEATH(static_cast<void>(grid.cast({})), "call Grid::build");
}

TEST(Grid, ARayAtTheSeamOfTwoTilesGetsTheNormalOfTheirSurface) {
    for (const bool is_wall : {false, true}) {
        const auto turned = [&](Vec2 v) { return is_wall ? Vec2{v.y, v.x} : v; };
        for (const Grid::Id first : {1, 2}) {
            Grid grid;
            grid.insert(first, Box{turned({0, 0}), turned({1, 1})});
            grid.insert(3 - first, Box{turned({1, 0}), turned({2, 1})});
            grid.build();
            std::vector<Grid::Hit> hits;
            for (int across = -9; across <= 9; ++across) {
                for (const int steps_off : {-1, 0, 1}) {
                    const Vec2 way{Fixed::ratio(across, 7), -1};
                    const Ray ray{turned(Vec2{1 + Fixed::from_raw(steps_off), 1} - way), turned(way)};
                    EXPECT_EQ(grid.cast(ray).value().normal, turned({0, 1})) << across << " " << steps_off;
                    grid.cast_all(ray, hits);
                    EXPECT_EQ(hits.front(), grid.cast(ray));
                }
            }
            EXPECT_EQ(grid.cast({turned({-1, 0.5_fx}), turned({1, 0})}).value().normal, turned({-1, 0}));
        }
    }
}

} // namespace grid_test
