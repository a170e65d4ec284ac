#include "physics/lab.hpp"

namespace physics_character_test {
using namespace physics_lab;

Entity ground_of(const Lab& lab, Entity hero) {
    return lab.world.find<Character>(hero)->ground.entity;
}

TEST(Characters, WalkOverTilesAndStepsAndStopAtWalls) {
    Lab lab;
    for (int x = 0; x < 12; ++x)
        lab.add_block({0.5_fx, 0.5_fx, 20}, {x, x == 4 || x == 5 ? -0.2_fx : -0.5_fx, 0});
    const Entity wall = lab.add_block({0.5_fx, 2, 20}, {10, 2, 0});
    const Entity hero = lab.add(Character{.walk = {3, 0, 0}}, Pose{});
    Fixed highest;
    for (int tick = 1; tick < 180; ++tick) {
        lab.run(1);
        highest = std::max(highest, lab.position(hero).y);
        ASSERT_TRUE(ground_of(lab, hero)) << "at " << lab.position(hero);
    }
    EXPECT_THAT(highest, about(0.3, 0.03));
    EXPECT_THAT(lab.position(hero), about(9, 0, 0, 0.25));
    lab.act([&](const Tools& tools) { tools.characters[hero].walk = {3, 0, 1}; }, 60);
    EXPECT_THAT(lab.position(hero), about(9.18, 0, 1, 0.03));
    EXPECT_THAT(lab.velocity(hero).linear, about(0, 0, 1));
    lab.act([&](const Tools& tools) { EXPECT_TRUE(tools.queries.touching(hero, wall)); });
}

TEST(Characters, JumpLandAndBumpTheirHeads) {
    Lab lab;
    const Entity floor = lab.add_floor();
    const Entity hero = lab.add(Character{}, Pose{});
    const auto jump = [&] {
        lab.act([&](const Tools& tools) { tools.velocities[hero].linear.y = 5; });
        int ticks = 1;
        for (; !ground_of(lab, hero) && ticks < 200; ++ticks)
            lab.run(1);
        return ticks;
    };
    EXPECT_NEAR(jump(), 61, 1);
    EXPECT_EQ(ground_of(lab, hero), floor);
    EXPECT_THAT(lab.messages(), ElementsAre("began 0 1", "ended 0 1", "began 0 1"));
    EXPECT_THAT(lab.notes.contacts.back().speed, about(5, 0.2));
    lab.add_block({1, 0.5_fx, 1}, {0, 2.5_fx, 0});
    EXPECT_LT(jump(), 20);
}

TEST(Characters, StandStillOnGentleSlopesAndSlideDownSteepOnes) {
    for (const int slope : {30, 60}) {
        Lab lab;
        lab.add_block({50, 0.01_fx, 50}, {}, Quat::about({0, 0, 1}, radians(slope)));
        const Entity hero = lab.add(Character{}, Pose{{0, 0.5_fx, 0}});
        lab.run(30);
        const Vec3 landed = lab.position(hero);
        lab.run(60);
        EXPECT_EQ(distance(landed, lab.position(hero)) < 0.001_fx, slope == 30);
        EXPECT_EQ(static_cast<bool>(ground_of(lab, hero)), slope == 30);
        for (const int speed : {4, -4}) {
            lab.act([&](const Tools& tools) { tools.characters[hero].walk.x = speed; });
            for (int tick = 0; tick < 40 && slope == 30; ++tick) {
                lab.run(1);
                ASSERT_TRUE(ground_of(lab, hero)) << speed << " at " << tick;
            }
        }
    }
}

TEST(Characters, RidePlatformsPushCratesBlockEachOtherAndTripSensors) {
    Lab lab;
    const Entity lift =
        lab.add(Body{.shape = Shape::box({2, 0.5_fx, 2}), .motion = Motion::kinematic}, Pose{{0, 9.5_fx, 20}});
    const Entity rider = lab.add(Character{}, Pose{{0, 10, 20}});
    for (const Vec3 velocity : {Vec3{1, 1, 0}, Vec3{-2, 0, 0}, Vec3{0, -1, 1}, Vec3{3, -5, 0}, Vec3{0, 4, -2}}) {
        lab.act([&](const Tools& tools) { tools.velocities[lift].linear = velocity; }, 60);
        EXPECT_THAT(lab.position(rider) - lab.position(lift), about(0, 0.5, 0, 0.05));
        EXPECT_EQ(ground_of(lab, rider), lift);
    }

    lab.add_floor();
    lab.add(Body{.motion = Motion::fixed, .sensor = true}, Pose{{1, 1, 0}});
    const Entity crate = lab.add(Body{.mass = 5}, Pose{{3, 0.5_fx, 0}});
    lab.add(Character{}, Pose{{3, 0, 5}});
    const Entity blocked = lab.add(Character{.walk = {2, 0, 0}}, Pose{{0, 0, 5}});
    lab.add(Character{.walk = {2, 0, 0}}, Pose{});
    lab.run(150);
    EXPECT_GT(lab.position(crate).x, 4);
    EXPECT_THAT(lab.position(blocked), about(2.4, 0, 5, 0.05));
    EXPECT_THAT(lab.messages(), testing::IsSupersetOf({"entered 3 7", "exited 3 7", "began 4 7", "began 5 6"}));
}

TEST(Characters, WalkOutFromUnderWhatLiesOnTheirHeads) {
    const auto walk_from_under = [](auto load) {
        Lab lab;
        lab.add_floor();
        const Entity hero = lab.add(Character{}, Pose{});
        const Entity above = lab.add(load, Pose{{0, 2.5_fx, 0}});
        lab.run(40);
        EXPECT_GT(lab.position(above).y, 1.7_fx);
        lab.act([&](const Tools& tools) { tools.characters[hero].walk.x = 5; }, 60);
        EXPECT_THAT(lab.position(hero), about(5, 0, 0, 0.1));
        EXPECT_LT(lab.position(above).y, 1);
    };
    walk_from_under(Body{});
    walk_from_under(Character{});
}

TEST(Characters, NeedFiveCentimetresOfHeadroom) {
    Lab lab;
    lab.add_floor();
    lab.add_block({1, 1, 1}, {3, 2.85_fx, 0});
    const Entity hero = lab.add(Character{.walk = {5, 0, 0}}, Pose{});
    lab.run(59);
    EXPECT_THAT(lab.position(hero), about(5, 0, 0));
}

} // namespace physics_character_test
