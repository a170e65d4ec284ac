#include <gtest/gtest.h>

#include <reprise/space/mover.hpp>

#include "support/allocations.hpp"

namespace mover_test {
using namespace reprise;
using namespace reprise::space;

const Shape box = Box{{-6, 0}, {6, 16}};
const std::array<Shape, 3> bodies{box, Circle{{0, 6}, 6}, Capsule{{0, 6}, {0, 12}, 6}};
constexpr Material one_way{.one_way = {0, 1}};

Stage drawn(const std::vector<std::string_view>& rows) {
    return must(StageBuilder().tiles(rows, {16, 16}).build());
}

StageBuilder floor_at_zero() {
    StageBuilder builder;
    builder.box({{-1000, -16}, {1000, 0}});
    return builder;
}

/// Runs at `speed`, with a gravity of 1.
void run(Mover& mover, const Stage& stage, Fixed speed, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        mover.velocity = {speed, mover.velocity.y - 1};
        move(mover, stage);
    }
}

/// Moves `platform` for each of `ticks`, and the mover after it.
void ride(Mover& mover, const Stage& stage, Obstacle& platform, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
        platform.shape = platform.shape.moved(platform.moved);
        mover.velocity -= mover.up;
        move(mover, stage, {&platform, 1});
    }
}

TEST(Mover, CrossesAFloorOfSeparateTiles) {
    StageBuilder builder;
    for (int x = -320; x < 32; x += 16)
        builder.box({{x, -16}, {x + 16, 0}});
    const Stage stage = must(builder.build());
    for (const Vec2 up : {Vec2{0, 1}, Vec2{}})
        for (const Shape& body : bodies) {
            Mover mover{.body = body, .up = up};
            for (int tick = 0; tick < 100; ++tick) {
                mover.velocity = {-2, -1};
                move(mover, stage);
            }
            EXPECT_EQ(mover.position, (Vec2{-200, 0}));
            EXPECT_EQ(mover.velocity, (Vec2{-2, 0}));
        }
}

TEST(Mover, FallsThroughAShaftOfExactlyItsWidth) {
    const Stage stage = drawn({"# #", "# #", "# #", "###"});
    Mover mover{.position = {24, 70}, .body = Box{{-8, 0}, {8, 16}}};
    run(mover, stage, 0, 20);
    EXPECT_EQ(mover.position, (Vec2{24, 16}));
}

TEST(Mover, ReportsContactsWithTheirTagsAndLosesTheSpeedIntoThem) {
    const Stage stage = must(StageBuilder()
                                 .box({{-50, -9}, {50, 0}}, {.tags = 1})
                                 .box({{20, 0}, {30, 99}}, {.tags = 2})
                                 .box({{-50, 40}, {50, 50}}, {.tags = 4})
                                 .box({{10, 0}, {11, 99}}, {.layers = 2})
                                 .build());
    Mover mover{.position = {0, 5}, .body = box, .layers = {1, 1}};
    run(mover, stage, 3, 10);
    EXPECT_EQ(mover.position, (Vec2{14, 0}));
    EXPECT_EQ(mover.velocity, Vec2{});
    EXPECT_EQ(mover.ground, (MoverContact{{0, 1}, {.tags = 1}}));
    EXPECT_EQ(mover.wall, (MoverContact{{-1, 0}, {.tags = 2}}));
    EXPECT_FALSE(mover.ceiling);
    mover.velocity = {-1, 100};
    move(mover, stage);
    EXPECT_EQ(mover.position, (Vec2{13, 24}));
    EXPECT_EQ(mover.velocity, (Vec2{-1, 0}));
    EXPECT_EQ(mover.ceiling, (MoverContact{{0, -1}, {.tags = 4}}));
    EXPECT_FALSE(mover.ground || mover.wall);
}

TEST(Mover, ClimbsNoSlopeAboveItsLimitAndSlidesDownIt) {
    const Stage stage = must(floor_at_zero().polygon({{20, 0}, {70, 100}, {70, 0}}).build());
    for (const Shape& body : bodies) {
        Mover mover{.body = body, .step_height = 4};
        run(mover, stage, 5, 20);
        EXPECT_EQ(mover.position.y, 0);
        EXPECT_TRUE(mover.ground && mover.wall);
        mover.position = {50, 90};
        run(mover, stage, 9, 1);
        run(mover, stage, 2, 40);
        EXPECT_LT(mover.position.y, mover_tolerance);
        mover.max_slope = radians(65);
        run(mover, stage, 5, 10);
        EXPECT_GT(mover.position.y, 40);
    }
}

TEST(Mover, StandsExactlyStillOnASlopeAndInAWedge) {
    const Stage stage = must(StageBuilder().chain({{-70, 0}, {0, 33}}).chain({{90, 99}, {100, 0}, {113, 99}}).build());
    for (const Shape& body : bodies)
        for (const Fixed x : {-30, 100}) {
            Mover mover{.position = {x, 120}, .body = body};
            run(mover, stage, 0, 25);
            const Vec2 rest = mover.position;
            run(mover, stage, 0, 20);
            EXPECT_TRUE(mover.ground);
            EXPECT_EQ(mover.position, rest);
            EXPECT_TRUE(x > 0 || rest.x == x);
        }
}

TEST(Mover, WalksUpAndDownStepsButNotAHigherOne) {
    const Stage stage = must(floor_at_zero()
                                 .box({{20, 0}, {99, 4}})
                                 .box({{28, 0}, {99, 8}})
                                 .box({{36, 0}, {99, 12}})
                                 .box({{70, 0}, {99, 16.5_fx}})
                                 .build());
    for (const Shape& body : bodies)
        for (const Fixed speed : {0.5_fx, 3_fx, 25_fx}) {
            Mover mover{.body = body, .step_height = 4};
            const int ticks = (90 / speed).to_int();
            for (const int way : {1, -1}) {
                for (int tick = 0; tick < ticks; ++tick) {
                    run(mover, stage, speed * way, 1);
                    ASSERT_TRUE(mover.ground) << speed << " " << mover.position;
                }
                EXPECT_LT(abs(mover.position.y - (way > 0 ? 12 : 0)), mover_tolerance) << speed;
                EXPECT_EQ(bool(mover.wall), way > 0) << speed;
            }
        }
}

TEST(Mover, StepsOntoARiserThatLeansBack) {
    const Stage stage = must(floor_at_zero().polygon({{20, 0}, {22, 4}, {99, 4}, {99, 0}}).build());
    for (const Shape& body : bodies) {
        Mover mover{.body = body, .step_height = 4};
        run(mover, stage, 0.5_fx, 80);
        EXPECT_EQ(mover.position.y, 4);
    }
}

TEST(Mover, SnapsDownOnlyAsFarAsItIsToldAndNeverInAJump) {
    const Stage stage = must(floor_at_zero().box({{-50, 0}, {0, 3}}).build());
    const auto stays_on_ground = [&](Fixed snap, Fixed rise) {
        Mover mover{.position = {0, 3}, .velocity = {20, rise}, .body = box, .snap_distance = snap};
        move(mover, stage);
        return bool(mover.ground);
    };
    EXPECT_TRUE(stays_on_ground(3, -1));
    EXPECT_FALSE(stays_on_ground(2.5_fx, -1));
    EXPECT_FALSE(stays_on_ground(30, 0.001_fx));
}

TEST(Mover, StaysOnASlopeThatIsShorterThanItsStride) {
    const Stage stage = must(floor_at_zero().polygon({{-50, 0}, {-50, 2}, {0, 2}, {2, 0}}).build());
    Mover mover{.position = {5, 2}, .body = box};
    run(mover, stage, 6, 1);
    EXPECT_TRUE(mover.ground);
    EXPECT_EQ(mover.position.y, 0);
}

TEST(Mover, JumpsThroughOneWaysLandsOnThemAndDropsThroughOneAtATime) {
    const Stage stage = must(
        floor_at_zero().chain({{-50, 20}, {1, 20}, {50, 20}}, one_way).box({{-50, 22}, {50, 30}}, one_way).build());
    for (const Shape& body : bodies) {
        Mover mover{.position = {-70, 0}, .body = body};
        run(mover, stage, 7, 10);
        EXPECT_EQ(mover.position, Vec2{});
        mover.velocity.y = 10;
        run(mover, stage, 0, 25);
        EXPECT_EQ(mover.position, (Vec2{0, 30}));
        EXPECT_TRUE(mover.ground.material.is_one_way());
        for (const int height : {20, 0, 0}) {
            mover.drop_through = true;
            mover.velocity = {};
            move(mover, stage);
            mover.velocity.x = 2; // Across the joint, with hardly any fall.
            move(mover, stage);
            run(mover, stage, 0, 12);
            EXPECT_EQ(mover.position.y, height);
            mover.position.x = 0;
        }
    }
}

TEST(Mover, WalksOverAHillOfOneWayLinks) {
    const Stage stage =
        must(StageBuilder().chain({{-20, 0}, {10, 0}, {40, 17}, {70, 0}, {90, 0.01_fx}, {200, 0}}, one_way).build());
    for (const Shape& body : bodies) {
        Mover mover{.body = body};
        for (int tick = 0; tick < 90; ++tick) {
            run(mover, stage, 1.3_fx, 1);
            ASSERT_TRUE(mover.ground) << mover.position;
        }
        EXPECT_GT(mover.position.x, 100);
    }
}

TEST(Mover, FindsTheEdgeUnderItAndTheCornerBesideIt) {
    const Stage stage = must(StageBuilder()
                                 .box({{-32, -99}, {0, 0}})
                                 .box({{0, -99}, {32, 0}}, {.tags = 8})
                                 .chain({{99, 0}, {130, 0}}, one_way)
                                 .build());
    for (const Shape& body : bodies) {
        Mover mover{.body = body, .ledge_reach = 4};
        const auto put = [&](Vec2 position) {
            mover.position = position;
            mover.velocity = {};
            move(mover, stage);
        };
        put({1, 0});
        EXPECT_FALSE(mover.ledge);
        put({27, 0});
        EXPECT_EQ(mover.ledge, (Ledge{{32, 0}, {1, 0}, {.tags = 8}}));
        put({-41, -12});
        EXPECT_EQ(mover.grab, (Ledge{{-32, 0}, {-1, 0}}));
        for (const Vec2 beyond_reach : {Vec2{-43, -12}, {-41, -40}, {-41, -2}, {91, -12}, {8, -117}}) {
            put(beyond_reach);
            EXPECT_FALSE(mover.grab) << beyond_reach;
        }
    }
}

TEST(Mover, LeavesASolidThatItWasPutIntoOrSaysThatItCannot) {
    const Stage stage = must(floor_at_zero().box({{100, 12}, {200, 13}}).box({{300, -99}, {500, 99}}).build());
    Mover mover{.position = {0, -7}, .body = box};
    move(mover, stage);
    EXPECT_EQ(mover.position, Vec2{});
    EXPECT_TRUE(mover.ground && !mover.crushed);
    for (const Vec2 place : {Vec2{150, 0}, {400, 0}}) {
        mover.position = place;
        run(mover, stage, 1, 1);
        EXPECT_TRUE(mover.crushed);
        EXPECT_EQ(mover.position, place);
    }
}

TEST(Mover, IsCarriedInAnyDirectionAndAtAnySpeed) {
    for (const Material material : {Material{}, one_way})
        for (const Vec2 motion : {Vec2{0.0001_fx, 0.0001_fx}, {3, 0}, {-40, 50}, {7, -90}})
            for (const Shape& body : bodies) {
                Obstacle platform{Box{{-9, -2}, {9, 0}}, motion, material, {3, 1}};
                Mover mover{.body = body};
                ride(mover, {}, platform, 10);
                EXPECT_EQ(mover.position, motion * 10);
                EXPECT_EQ(mover.ground, (MoverContact{{0, 1}, material, {3, 1}, motion}));
            }
}

TEST(Mover, IsPushedByAFastThinPlatformAlsoUpASlopeAndIsCrushedAtAWall) {
    const Stage stage =
        must(floor_at_zero().polygon({{100, 0}, {300, 100}, {300, 0}}).box({{300, 0}, {301, 300}}).build());
    for (const Vec2 up : {Vec2{0, 1}, Vec2{}}) {
        Obstacle platform{Box{{-21, 0}, {-20, 300}}, {50, 0}};
        Mover mover{.body = box, .up = up};
        ride(mover, stage, platform, 6);
        EXPECT_LT(distance(mover.position, {286, 96}), 0.01_fx);
        EXPECT_FALSE(mover.crushed);
        ride(mover, stage, platform, 1);
        EXPECT_TRUE(mover.crushed);
        EXPECT_LE(mover.position.x, 294);
    }
}

TEST(Mover, IsCrushedUnderACeilingOnlyByASolidLift) {
    const Stage stage = must(StageBuilder().box({{-50, 30}, {50, 31}}).build());
    for (const Material material : {Material{}, one_way}) {
        Obstacle platform{Box{{-30, -40}, {30, 0}}, {0, 4}, material};
        Mover mover{.body = box};
        ride(mover, stage, platform, 4);
        EXPECT_EQ(mover.crushed, !material.is_one_way());
        EXPECT_LE(mover.position.y, 14);
    }
}

TEST(Mover, DropsThroughASinkingPlatform) {
    Obstacle platform{Box{{-30, -1}, {30, 0}}, {0, -5}, one_way};
    Mover mover{.body = box, .drop_through = true};
    ride(mover, {}, platform, 10);
    EXPECT_FALSE(mover.ground);
    EXPECT_LT(mover.position.y, -60);
}

TEST(Mover, ComesToRestInACornerSeenFromAbove) {
    const Stage stage =
        must(StageBuilder().chain({{0, 40}, {80, 0}, {0, -30}}).capsule({30, 30}, {30, 30}, 20).build());
    Mover mover{.body = Circle{{}, 5}, .up = {}};
    for (int tick = 0; tick < 40; ++tick) {
        mover.velocity = {5, 0.5_fx};
        move(mover, stage);
    }
    EXPECT_GT(mover.position.x, 65);
    EXPECT_LT(length(mover.moved), 0.0001_fx);
    EXPECT_EQ(mover.velocity, Vec2{});
    EXPECT_TRUE(mover.wall && !mover.ground);
}

TEST(Mover, DoesNotAllocate) {
    const Stage stage = drawn({"#  --  #", "#  /\\  #", "########"});
    Obstacle platform{Box{{0, 16}, {17, 30}}, {1, 0}};
    Mover mover{.position = {30, 20}, .body = bodies[2], .step_height = 3, .ledge_reach = 3};
    const std::size_t before = test_support::allocation_count();
    ride(mover, stage, platform, 30);
    run(mover, stage, 4, 30);
    EXPECT_EQ(test_support::allocation_count(), before);
    EXPECT_TRUE(mover.wall);
}

} // namespace mover_test
