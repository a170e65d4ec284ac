#include <cstdlib>

#include <gtest/gtest.h>

#include <reprise/core/random.hpp>

#include "slow_stage.hpp"

namespace mover_property_test {
using namespace slow_stage;

/// For a longer search, set REPRISE_ROUNDS to a number above 1.
const int rounds = std::getenv("REPRISE_ROUNDS") != nullptr ? std::stoi(std::getenv("REPRISE_ROUNDS")) : 1;
const double tolerance = mover_tolerance.to_double();

/// A random case. Every other one is on whole numbers and upright, where corners meet corners exactly.
struct Trial {
    RandomGenerator random;
    bool is_whole;
    bool is_mirrored;
    int body_kind;
    int quarters;
    Fixed turn;

    explicit Trial(int seed)
        : random(static_cast<std::uint64_t>(seed)), is_whole(seed % 2 == 0), is_mirrored(seed / 2 % 2 == 1),
          body_kind(seed / 4 % 3), quarters(whole(0, 3)), turn(is_whole ? 0 : number(0, 6)) {}

    int whole(int least, int most) {
        return least + static_cast<int>(random.below(static_cast<std::uint32_t>(most - least + 1)));
    }
    Fixed number(int least, int most) {
        return is_whole ? Fixed(whole(least, most)) : Fixed::ratio(whole(least * 9973, most * 9973), 9973);
    }
    Vec2 vector(int most) { return {number(-most, most), number(-most, most)}; }

    [[nodiscard]] Vec2 placed(Vec2 point) const {
        point.x = is_mirrored ? -point.x : point.x;
        for (int i = 0; i < quarters; ++i)
            point = perpendicular(point);
        return turn == 0 ? point : rotate(point, turn);
    }
    [[nodiscard]] std::vector<Vec2> placed(std::vector<Vec2> points) const {
        for (Vec2& point : points)
            point = placed(point);
        return points;
    }

    /// It is within 10 of its position, and holds a circle of radius 4.
    [[nodiscard]] Shape body() const {
        if (body_kind == 0)
            return Box::between(quarters % 2 == 0 ? Vec2{6, 8} : Vec2{8, 6},
                                quarters % 2 == 0 ? Vec2{-6, -8} : Vec2{-8, -6});
        if (body_kind == 1)
            return Circle{{}, 8};
        return Capsule{placed(Vec2{0, -4}), placed(Vec2{0, 4}), 4};
    }

    std::vector<Vec2> star(Vec2 centre, int least, int most) {
        std::vector<Vec2> points;
        for (const Vec2 ray : {Vec2{2, 0}, {1, 1}, {0, 2}, {-1, 1}, {-2, 0}, {-1, -1}, {0, -2}, {1, -1}})
            points.push_back(centre + ray * number(least, most));
        return placed(points);
    }

    /// Concave polygons, tiles and thin lines, in a room whose wall is the first chain.
    SlowStage clutter() {
        SlowStage stage;
        stage.chains.push_back(star({}, 45, 70));
        stage.chains[0].push_back(stage.chains[0][0]);
        for (int i = 0; i < 3; ++i) {
            stage.polygons.push_back(star(vector(80), 2, 14));
            const Vec2 start = vector(80);
            stage.chains.push_back(placed({start, start + vector(30) + Vec2{61, 0}}));
            const Vec2 corner = Vec2{whole(-5, 4), whole(-5, 4)} * 16;
            for (const Vec2 at : {corner, corner + Vec2{16, 0}})
                stage.polygons.push_back(placed({at, at + Vec2{16, 0}, at + Vec2{16, 16}, at + Vec2{0, 16}}));
        }
        return stage;
    }

    Mover mover_in(const SlowStage& stage) {
        Mover mover{.body = body()};
        do
            mover.position = placed(vector(50));
        while (stage.blocks(mover.shape(), 0) || !is_inside(mover.position, stage.chains[0]));
        return mover;
    }
};

TEST(MoverProperty, NeverEndsInsideTunnelsOrSticksAmongClutter) {
    int free_moves = 0;
    int touches = 0;
    for (int seed = 0; seed < 24 * rounds; ++seed) {
        Trial trial(seed);
        const SlowStage slow = trial.clutter();
        const Stage stage = slow.build();
        Mover mover = trial.mover_in(slow);
        const bool is_side_on = seed / 12 % 2 == 1;
        mover.up = is_side_on ? trial.placed(Vec2{0, 1}) : Vec2{};
        mover.step_height = is_side_on ? trial.whole(0, 1) * 5 : 0;
        mover.ledge_reach = 4;
        Vec2 wish;
        for (int tick = 0; tick < 60; ++tick) {
            if (tick % 6 == 0)
                wish =
                    trial.placed(trial.vector(std::array{2, 8, 30, 900}[static_cast<std::size_t>(trial.whole(0, 3))]));
            const Mover before = mover;
            mover.velocity = wish;
            move(mover, stage);
            ASSERT_FALSE(slow.blocks(mover.shape(), -tolerance)) << "inside: " << seed << ", " << tick;
            ASSERT_FALSE(mover.crushed) << seed << ", " << tick;
            ASSERT_TRUE(is_inside(mover.position, slow.chains[0])) << "left the room: " << seed << ", " << tick;
            // Within so short a move there is no way round the end of a line.
            if (length(wish) < 3 && mover.step_height == 0) {
                ASSERT_FALSE(slow.is_near(before.position, mover.position, 1)) << "tunnelled: " << seed << ", " << tick;
            }
            touches += mover.wall || mover.ground ? 1 : 0;

            // From wherever it has got to, it can leave in each direction in which there is room.
            Mover leaving = mover;
            const Vec2 away = trial.placed(trial.vector(3));
            leaving.velocity = away;
            if ((is_side_on && dot(away, mover.up) < 0.01_fx) || slow.is_in_the_way(mover.shape(), away))
                continue;
            ++free_moves;
            move(leaving, stage);
            ASSERT_LT(distance(leaving.moved, away), 0.01_fx) << "stuck: " << seed << ", " << tick;
        }
    }
    EXPECT_GT(free_moves, 200);
    EXPECT_GT(touches, 500);
}

TEST(MoverProperty, FeelsNoSeamInAWallAtAnyAngle) {
    for (int seed = 0; seed < 36 * rounds; ++seed) {
        Trial trial(seed);
        // Whole cases also take the slant of slope tiles.
        const Vec2 along = trial.is_whole ? Vec2{1, trial.whole(0, 2) / 2_fx} : Vec2{1, 0};
        SlowStage slow;
        for (Fixed x = -40; x < 400;) {
            const Fixed next = x + trial.number(1, 6) * 4;
            const Vec2 from = along * x;
            const Vec2 to = along * next;
            if (trial.whole(0, 3) == 0)
                slow.chains.push_back(trial.placed({from, to}));
            else
                slow.polygons.push_back(trial.placed({from, to, to - Vec2{0, 16}, from - Vec2{0, 16}}));
            x = next;
        }
        const Stage stage = slow.build();
        const Vec2 direction = normalize(trial.placed(along));
        Mover mover{.position = trial.placed(Vec2{0, 20}),
                    .velocity = trial.placed(Vec2{0, -20}),
                    .body = trial.body(),
                    .up = {}};
        move(mover, stage);
        for (int tick = 0; tick < 30; ++tick) {
            const Vec2 wish = trial.placed(along * trial.number(3, 6) - Vec2{0, trial.number(1, 4)});
            mover.velocity = wish;
            move(mover, stage);
            ASSERT_LT(distance(mover.moved, direction * dot(wish, direction)), 0.005_fx) << seed << ", " << tick;
            ASSERT_LT(abs(dot(mover.wall.normal, direction)), 0.02_fx) << seed << ", " << tick;
            ASSERT_TRUE(mover.wall) << seed << ", " << tick;
        }
    }
}

TEST(MoverProperty, WalksOverHillsAtASteadySpeedAndStandsStill) {
    for (int seed = 0; seed < 24 * rounds; ++seed) {
        Trial trial(seed);
        if (trial.body_kind == 0)
            trial.turn = 0; // A box does not turn with the stage.
        SlowStage slow;
        for (Vec2 from{-40, 0}; from.x < 300;) {
            const Fixed run = trial.number(2, 6) * 4;
            const Vec2 to = from + Vec2{run, run * trial.number(-2, 2) / 2};
            slow.polygons.push_back(trial.placed({from, to, {to.x, -400}, {from.x, -400}}));
            from = to;
        }
        const Stage stage = slow.build();
        const Vec2 right = trial.placed(Vec2{1, 0});
        Mover mover{.position = trial.placed(Vec2{0, 100}), .body = trial.body(), .up = trial.placed(Vec2{0, 1})};
        mover.velocity = mover.up * -300;
        move(mover, stage);
        for (int tick = 0; dot(mover.position, right) < 220; ++tick) {
            const Fixed speed = tick % 8 == 7 ? 0 : trial.number(1, seed % 5 == 0 ? 30 : 6);
            const Vec2 normal = mover.ground.normal;
            mover.velocity = right * speed - mover.up * 3;
            move(mover, stage);
            ASSERT_TRUE(mover.ground) << seed << ", " << tick;
            ASSERT_FALSE(mover.wall || mover.ledge) << seed << ", " << tick;
            ASSERT_FALSE(slow.blocks(mover.shape(), -tolerance)) << seed << ", " << tick;
            ASSERT_TRUE(slow.blocks(mover.shape(), tolerance)) << seed << ", " << tick;
            ASSERT_GE(dot(mover.moved, right), speed * 0.7_fx - 0.001_fx) << seed << ", " << tick;
            ASSERT_LE(dot(mover.moved, right), speed + 0.005_fx) << seed << ", " << tick;
            if (distance(normal, mover.ground.normal) < 0.0001_fx && abs(dot(mover.moved, normal)) < 0.0001_fx &&
                speed < 4) {
                ASSERT_LT(abs(length(mover.moved) - speed), speed / 100 + 0.001_fx) << seed << ", " << tick;
            }
        }
    }
}

TEST(MoverProperty, PlatformsNeverPushItIntoTheStageOrPassThroughItUnreported) {
    int crushes = 0;
    int pushes = 0;
    for (int seed = 0; seed < 24 * rounds; ++seed) {
        Trial trial(seed);
        const SlowStage slow = trial.clutter();
        const Stage stage = slow.build();
        Mover mover = trial.mover_in(slow);
        mover.up = seed / 12 % 2 == 1 ? trial.placed(Vec2{0, 1}) : Vec2{};
        const Vec2 from = trial.placed(Vec2{100, trial.number(-90, 90)});
        Box box = Box::around(mover.position + from, {trial.number(1, 30), trial.number(10, 30)});
        const Vec2 motion = -from / std::array{2, 4, 16}[static_cast<std::size_t>(trial.whole(0, 2))];
        for (int tick = 0; tick < 30; ++tick) {
            box = box.moved(motion);
            mover.velocity = trial.vector(1) - mover.up;
            move(mover, stage, std::array{Obstacle{box, motion}});
            ASSERT_FALSE(slow.blocks(mover.shape(), -tolerance)) << seed << ", " << tick;
            ASSERT_TRUE(is_inside(mover.position, slow.chains[0])) << seed << ", " << tick;
            const SlowStage platform{{{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}}, {}};
            ASSERT_TRUE(mover.crushed || !platform.blocks(mover.shape(), -tolerance)) << seed << ", " << tick;
            crushes += mover.crushed ? 1 : 0;
            pushes += length(mover.moved) > 3 ? 1 : 0;
        }
    }
    EXPECT_GT(crushes, 5);
    EXPECT_GT(pushes, 20);
}

TEST(StageProperty, QueriesAgreeWithTestingEveryEdge) {
    int hits = 0;
    for (int seed = 0; seed < 12 * rounds; ++seed) {
        Trial trial(seed);
        const SlowStage slow = trial.clutter();
        const Stage stage = slow.build();
        for (int query = 0; query < 40; ++query) {
            const Vec2 start = trial.vector(100);
            const Shape body = trial.body().moved(start);
            const bool is_blocked = stage.overlaps(body);
            ASSERT_TRUE(is_blocked ? slow.blocks(body, 1e-6) : !slow.blocks(body, -1e-6)) << seed << ", " << query;
            if (is_blocked)
                continue;
            const Vec2 motion = trial.vector(200);
            const std::optional<Stage::Collision> impact = stage.sweep(body, motion);
            const Vec2 travelled = impact ? motion * impact->time : motion;
            for (int part = 1; part <= 32; ++part)
                ASSERT_FALSE(slow.blocks(body.moved(travelled * part / 32), -1e-6)) << seed << ", " << query;
            if (impact) {
                ASSERT_TRUE(slow.blocks(body.moved(travelled), 1e-4)) << seed << ", " << query;
                ASSERT_FALSE(stage.overlaps(body.moved(travelled))) << seed << ", " << query;
            }
            const std::optional<Stage::Hit> hit = stage.cast({start, motion, length(motion)});
            const Vec2 end = hit ? move_toward(hit->point, start, 0.01_fx) : start + motion;
            ASSERT_FALSE(slow.is_near(start, end, 0.000001_fx)) << seed << ", " << query;
            ASSERT_TRUE(!hit || slow.is_near(hit->point, hit->point, 0.0001_fx)) << seed << ", " << query;
            hits += impact && hit ? 1 : 0;
        }
    }
    EXPECT_GT(hits, 100);
}

} // namespace mover_property_test
