// Rays and sweeps beside Box2D 2.4's, on the same shapes: one pair at a time, and through 10,000 polygons.
//
// Box2D works in floats and leaves a skin of 0.01 round a polygon, so the two agree on all but a few grazes. Its side
// is written as its own code does it: proxies are made once, and a scene is a dynamic tree whose rays shorten as they
// hit.
#include <algorithm>
#include <array>
#include <cstdlib>
#include <vector>

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

#include <reprise/core/random.hpp>
#include <reprise/space.hpp>

#include "support/suite.hpp"

namespace reprise::bench {
namespace casts_bench {
using namespace space;

constexpr int trials = 2000;
constexpr int scene_side = 100;
constexpr Fixed spacing = 5;

b2Vec2 floats_of(Vec2 v) {
    return {static_cast<float>(v.x.to_double()), static_cast<float>(v.y.to_double())};
}

// One shape for both libraries. It stays where it is made, since the proxy points into it.
struct Twin {
    Shape shape;
    b2PolygonShape polygon;
    std::array<b2Vec2, 2> ends{};
    b2DistanceProxy proxy;
    b2AABB box{};

    void set(const Shape& value) {
        shape = value;
        box = {floats_of(bounds(shape).min), floats_of(bounds(shape).max)};
        std::array<b2Vec2, Polygon::max_points> points{};
        std::transform(shape.points().begin(), shape.points().end(), points.begin(), floats_of);
        if (shape.kind() == ShapeKind::capsule) {
            ends = {points[0], points[1]};
            proxy.Set(ends.data(), 2, static_cast<float>(shape.radius().to_double()));
        } else {
            polygon.Set(points.data(), static_cast<int>(shape.points().size()));
            proxy.Set(&polygon, 0);
        }
    }
};

// Three to eight corners, unevenly round a circle of radius 1.
Shape any_polygon(RandomGenerator& random, Vec2 center) {
    std::vector<Vec2> corners(static_cast<std::size_t>(random.between(3, 8)));
    const Fixed start = random.unit() * two_pi;
    for (std::size_t index = 0; index < corners.size(); ++index)
        corners[index] = center + unit_vector(start + two_pi * (index + random.unit() / 2) / corners.size());
    return must(Polygon::from(corners));
}

Shape capsule_at(Vec2 center) {
    return Capsule{center - Vec2{0, 0.5_fx}, center + Vec2{0, 0.5_fx}, 0.4_fx};
}

// A polygon and a capsule that make the same move, which is also a ray.
struct Move {
    Twin polygon;
    Twin capsule;
    Vec2 motion;
    b2Vec2 translation{};
    Ray ray;
    b2RayCastInput input{};

    void set(RandomGenerator& random, Vec2 start, Vec2 way) {
        polygon.set(any_polygon(random, start));
        capsule.set(capsule_at(start));
        motion = way;
        translation = floats_of(way);
        ray = {start, way, length(way)};
        input = {floats_of(start), floats_of(start + way), 1};
    }
};

const b2Transform identity(b2Vec2(0, 0), b2Rot(0));

bool shape_cast(const Twin& moving, b2Vec2 translation, const Twin& obstacle, b2ShapeCastOutput& output) {
    const b2ShapeCastInput input{obstacle.proxy, moving.proxy, identity, identity, translation};
    return b2ShapeCast(&output, &input);
}

// Each move starts 3 from its polygon, and about half of them meet it.
struct Pairs {
    std::vector<Twin> obstacles{trials};
    std::vector<Move> moves{trials};

    explicit Pairs(RandomGenerator& random) {
        for (int index = 0; index < trials; ++index) {
            obstacles[index].set(any_polygon(random, {}));
            const Vec2 start = unit_vector(random.unit() * two_pi) * 3;
            moves[index].set(random, start, rotate(-start, random.between(-0.8_fx, 0.8_fx)) * 1.5_fx);
        }
    }
};

// Polygons on a loose lattice. Moves start in its gaps: sweeps go 3 units, and rays up to 50.
struct Scene {
    std::vector<Twin> obstacles{scene_side * scene_side};
    std::vector<Move> steps{trials};
    std::vector<Move> shots{trials};
    Grid grid{4};
    b2DynamicTree tree;

    explicit Scene(RandomGenerator& random) {
        for (int index = 0; index < scene_side * scene_side; ++index) {
            Twin& obstacle = obstacles[index];
            const Vec2 place = Vec2{index % scene_side, index / scene_side} * spacing;
            obstacle.set(any_polygon(random, place + Vec2{random.unit(), random.unit()}));
            grid.insert(static_cast<Grid::Id>(index), obstacle.shape);
            tree.CreateProxy(obstacle.box, &obstacle);
        }
        grid.build();
        for (int index = 0; index < trials; ++index) {
            const Vec2 start = Vec2{random.between(0, scene_side - 2), random.between(0, scene_side - 2)} * spacing;
            steps[index].set(random, start + Vec2{3, 3}, unit_vector(random.unit() * two_pi) * 3);
            shots[index].set(random, start + Vec2{3, 3}, unit_vector(random.unit() * two_pi) * 50);
        }
    }
};

struct TreeCast {
    const b2DynamicTree& tree;
    const Move& move;
    bool has_hit = false;
    float fraction = 1;
    b2Vec2 normal{0, 0};

    [[nodiscard]] const Twin& at(int proxy) const { return *static_cast<const Twin*>(tree.GetUserData(proxy)); }

    float RayCastCallback(const b2RayCastInput& input, int proxy) { // NOLINT(readability-identifier-naming)
        b2RayCastOutput output;
        if (at(proxy).polygon.RayCast(&output, input, identity, 0))
            keep(output.fraction, output.normal);
        return fraction;
    }

    bool QueryCallback(int proxy) { // NOLINT(readability-identifier-naming)
        b2ShapeCastOutput output;
        if (shape_cast(move.capsule, move.translation, at(proxy), output) && output.lambda < fraction)
            keep(output.lambda, output.normal);
        return true;
    }

    void keep(float new_fraction, b2Vec2 new_normal) {
        has_hit = true;
        fraction = new_fraction;
        normal = new_normal;
    }
};

// Times `ours` and `theirs`, which tell whether a trial hits, once they are seen to agree.
template <class Ours, class Theirs>
void compare(Suite& suite, const std::string& name, const Ours& ours, const Theirs& theirs) {
    int disputed = 0;
    for (int index = 0; index < trials; ++index)
        disputed += ours(index) != theirs(index) ? 1 : 0;
    REPRISE_EXPECTS(disputed < trials / 50, "Reprise and Box2D must find the same hits");
    const auto all_trials = [](const auto& trial) {
        return [&trial] {
            for (int index = 0; index < trials; ++index)
                benchmark::DoNotOptimize(trial(index));
        };
    };
    suite.add(name, all_trials(ours));
    suite.add(name + " box2d", all_trials(theirs));
    suite.measure();
    suite.figure(name + "_ns", suite.seconds(name) * 1e9 / trials);
    suite.figure(name + "_cost_vs_box2d", suite.seconds(name) / suite.seconds(name + " box2d"));
}

void measure_pairs(Suite& suite, const Pairs& pairs) {
    for (const auto moving : {&Move::polygon, &Move::capsule}) {
        compare(
            suite, moving == &Move::polygon ? "polygon_sweep" : "capsule_sweep",
            [&](int index) {
                const Move& move = pairs.moves[index];
                return sweep((move.*moving).shape, move.motion, pairs.obstacles[index].shape).has_value();
            },
            [&](int index) {
                const Move& move = pairs.moves[index];
                b2ShapeCastOutput output;
                return shape_cast(move.*moving, move.translation, pairs.obstacles[index], output);
            });
    }
    compare(
        suite, "polygon_ray",
        [&](int index) { return cast(pairs.moves[index].ray, pairs.obstacles[index].shape).has_value(); },
        [&](int index) {
            b2RayCastOutput output;
            return pairs.obstacles[index].polygon.RayCast(&output, pairs.moves[index].input, identity, 0);
        });
}

void measure_scene(Suite& suite, const Scene& scene) {
    compare(
        suite, "grid_sweep",
        [&](int index) {
            return scene.grid.sweep(scene.steps[index].capsule.shape, scene.steps[index].motion).has_value();
        },
        [&](int index) {
            TreeCast query{scene.tree, scene.steps[index]};
            const b2AABB& start = query.move.capsule.box;
            b2AABB swept{};
            swept.Combine(start,
                          {start.lowerBound + query.move.translation, start.upperBound + query.move.translation});
            scene.tree.Query(&query, swept);
            benchmark::DoNotOptimize(query.normal);
            return query.has_hit;
        });
    compare(
        suite, "grid_ray", [&](int index) { return scene.grid.cast(scene.shots[index].ray).has_value(); },
        [&](int index) {
            TreeCast query{scene.tree, scene.shots[index]};
            scene.tree.RayCast(&query, query.move.input);
            benchmark::DoNotOptimize(query.normal);
            return query.has_hit;
        });
}

} // namespace casts_bench

void measure_casts(Suite& suite) {
    RandomGenerator random(1);
    casts_bench::measure_pairs(suite, casts_bench::Pairs(random));
    casts_bench::measure_scene(suite, casts_bench::Scene(random));
}

} // namespace reprise::bench
