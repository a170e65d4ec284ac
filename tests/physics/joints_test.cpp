#include "physics/lab.hpp"

namespace physics_joints_test {
using namespace physics_lab;

/// Where a box at (2, 0, 0) comes to rest, when `joint` holds it to the world at the origin.
Vec3 hang(Joint joint, Locks locks = {}, Quat rotation = {}) {
    Lab lab;
    const Pose pose{{2, 0, 0}, rotation};
    lab.act([&](const Tools& tools) {
        joint.body = tools.entities.create(
            Body{.linear_damping = 3, .angular_damping = 3, .locks = locks, .can_sleep = false}, pose);
        tools.entities.create(joint.kind == JointKind::distance ? joint : joint.at({}, pose));
    });
    lab.run(400);
    return lab.position(joint.body);
}

TEST(Joints, OfEachKindHoldWhatTheySay) {
    const double x = 2 * std::cos(0.5);
    const double y = -2 * std::sin(0.5);
    for (const Quat rotation : {Quat{}, Quat::about({1, 2, 3}, 2)}) {
        EXPECT_THAT(hang({.kind = JointKind::weld}, {}, rotation), about(2, 0, 0, 0.05));
        EXPECT_THAT(hang({.kind = JointKind::ball}, {}, rotation), about(0, -2, 0, 0.05));
        EXPECT_THAT(hang({.kind = JointKind::hinge, .axis = {0, 1, 0}}, {}, rotation), about(2, 0, 0, 0.05));
        EXPECT_THAT(hang({.kind = JointKind::hinge, .lower = -0.5_fx, .upper = 0}, {}, rotation), about(x, y, 0, 0.05));
        EXPECT_THAT(hang({.kind = JointKind::cone, .axis = {1, 0, 0}, .swing = 0.5_fx}, {}, rotation),
                    about(x, y, 0, 0.05));
        EXPECT_THAT(hang({.kind = JointKind::slider, .axis = {0, 1, 0}, .lower = -3}, {}, rotation),
                    about(2, -3, 0, 0.05));
    }
    EXPECT_THAT(hang({.kind = JointKind::distance, .upper = 3}), about(0, -3, 0, 0.05));
    // A spring of 1 Hz stretches by g / (2 pi)^2.
    EXPECT_THAT(hang({.kind = JointKind::distance, .upper = 3, .spring_frequency = 1}), about(0, -3.25, 0, 0.05));
    EXPECT_THAT(hang({.kind = JointKind::hinge}, Locks::planar()), about(0, -2, 0, 0.05));
    EXPECT_THAT(hang({.kind = JointKind::weld}, Locks::planar()), about(2, 0, 0, 0.05));
}

TEST(Joints, HoldAChainOf2DBodiesThatSwingsAgainstTheFloor) {
    Lab lab;
    lab.add_floor();
    Entity last;
    lab.act([&](const Tools& tools) {
        Pose before;
        for (int link = 0; link < 9; ++link) {
            const Pose pose{{link + 1, 6, 0}};
            const Entity body = tools.entities.create(Body{.locks = Locks::planar(), .can_sleep = false}, pose);
            const JointKind kind = std::array{JointKind::hinge, JointKind::weld, JointKind::ball}[link % 3];
            tools.entities.create(Joint{kind, body, last}.at({link + 0.5_fx, 6, 0}, pose, before));
            last = body;
            before = pose;
        }
    });
    lab.run(1200);
    EXPECT_LT(distance(lab.position(last), {0.5_fx, 6, 0}), 8.6_fx);
    EXPECT_LT(lab.position(last).y, 2);
    EXPECT_EQ(lab.position(last).z, 0);
}

TEST(Joints, DriveMotorsAndLetGoWhenTheyEnd) {
    Lab lab;
    const Entity post = lab.add_block({1, 1, 1}, {});
    Entity wheel;
    Entity axle;
    lab.act([&](const Tools& tools) {
        wheel = tools.entities.create(Body{}, Pose{});
        axle = tools.entities.create(
            Joint{.kind = JointKind::hinge, .body = wheel, .base = post, .motor_speed = 0.02_fx, .motor_strength = 50});
    });
    lab.run(119);
    EXPECT_THAT(angle(lab.pose(wheel).rotation), about(0.04, 0.002));
    EXPECT_THAT(lab.messages(), IsEmpty()); // The wheel is inside the post.
    lab.act([&](const Tools& tools) { tools.joints[axle].motor_speed = -2; }, 10);
    EXPECT_THAT(lab.velocity(wheel).angular, about(0, 0, -2));
    lab.act([&](const Tools& tools) { tools.joints[axle].motor_speed = 0; }, 90);
    ASSERT_TRUE(lab.asleep(wheel));
    lab.act([&](const Tools& tools) { tools.entities.destroy(post); });
    lab.run(59);
    EXPECT_LT(lab.position(wheel).y, -4);
}

} // namespace physics_joints_test
