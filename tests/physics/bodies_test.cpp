#include "physics/lab.hpp"
#include "support/allocations.hpp"

namespace physics_bodies_test {
using namespace physics_lab;

// Jolt lets a resting body sink in by up to 2 cm.
constexpr double slop = 0.025;

TEST(Rotations, FollowTheRightHandRuleAndCompose) {
    const Quat yaw = Quat::about({0, 5, 0}, half_pi);
    const Quat roll = Quat::about({0, 0, 1}, half_pi);
    EXPECT_THAT(rotate({1, 0, 0}, yaw), about(0, 0, -1, 1e-8));
    EXPECT_THAT(rotate({1, 0, 0}, yaw * roll), about(0, 1, 0, 1e-8));
    EXPECT_THAT(rotate({1, 0, 0}, roll * yaw), about(0, 0, -1, 1e-8));
    EXPECT_THAT(rotate(rotate({1, 2, 3}, yaw), inverse(yaw)), about(1, 2, 3, 1e-7));
    EXPECT_THAT(angle(Quat::about({0, 0, 1}, -3)), about(-3, 1e-7));
    EXPECT_THAT(angle(Quat::about({0, 0, 1}, 4)), about(4 - 6.2831853, 1e-6));
    EXPECT_EQ(Quat::about({}, 1), Quat{});
}

TEST(Bodies, FallTheSameDistanceInASecondAtAnyTickRate) {
    for (const auto& [rate, substeps] : {std::pair(60, 1), std::pair(30, 2)}) {
        Lab lab;
        lab.act([rate = rate, substeps = substeps](const Tools& tools) {
            tools.settings->ticks_per_second = rate;
            tools.settings->substeps = substeps;
        });
        const Entity box = lab.add(undamped(), Pose{});
        lab.run(rate - 1);
        EXPECT_THAT(lab.velocity(box).linear, about(0, -9.81, 0));
        EXPECT_THAT(lab.position(box), about(0, -9.81 * 61 / 120, 0));
    }
}

TEST(Bodies, OfEachShapeRestAtTheirHeightOnAMesh) {
    const std::vector<Vec3> corners{{-50, 0, -50}, {-50, 0, 50}, {50, 0, 50}, {50, 0, -50}};
    const std::vector<Geometry::Triangle> triangles{{0, 1, 2}, {0, 2, 3}, {0, 0, 1}};
    const std::vector<Vec3> pyramid{{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}, {0, 1, 0}};
    const std::vector<Geometry::Part> table{{Shape::box({1, 0.25_fx, 1}), {{0, -1, 0}}}, {Shape::sphere(0.25_fx), {}}};
    Content content;
    const auto ground = must(content.add("ground", must(Geometry::mesh(corners, triangles))));
    const auto hull = must(content.add("hull", must(Geometry::hull(pyramid))));
    const auto compound = must(content.add("compound", must(Geometry::compound(table))));
    const std::vector<std::pair<Shape, double>> shapes{
        {Shape::box({1, 0.25_fx, 1}), 0.25}, {Shape::sphere(0.75_fx), 0.75}, {Shape::capsule(0.5_fx, 3), 1.5},
        {Shape::capsule(1, 2), 1},           {Shape::cylinder(1, 1), 0.5},   {Shape::of(hull), 0},
        {Shape::of(compound), 1.25}};
    Lab lab(content);
    lab.add(Body{.shape = Shape::of(ground), .motion = Motion::fixed}, Pose{});
    for (int x = 0; const auto& [shape, height] : shapes) {
        const Entity body = lab.add(Body{.shape = shape, .locks = Locks::upright()}, Pose{{x += 4, 2, 0}});
        lab.run(120);
        EXPECT_THAT(lab.position(body), about(x, height, 0, slop));
        EXPECT_TRUE(lab.asleep(body));
    }
}

TEST(Bodies, ObeyForcesForOneTickAndImpulsesAtOnce) {
    Lab lab;
    lab.act([](const Tools& tools) { *tools.settings = {.gravity = {}, .substeps = 3}; });
    Body body = undamped();
    body.mass = 6; // A cube of one metre then has a moment of inertia of 1.
    const Entity box = lab.add(body, Pose{});
    lab.run(60);
    ASSERT_TRUE(lab.asleep(box));
    lab.act([&](const Tools& tools) { tools.forces.add_force(box, {12, 0, 0}); }, 30);
    lab.run(5);
    EXPECT_THAT(lab.velocity(box).linear, about(1, 0, 0));
    lab.act([&](const Tools& tools) { tools.forces.add_impulse(box, {-6, 6, 0}, lab.position(box) + Vec3{0, 0, 1}); });
    EXPECT_THAT(lab.velocity(box), testing::FieldsAre(about(0, 1, 0), about(-6, -6, 0)));
    lab.act([&](const Tools& tools) {
        tools.forces.add_angular_impulse(box, {6, 6, 0});
        tools.forces.add_torque(box, {0, 0, 60});
        tools.forces.add_force(box, {0, 0, 60}, lab.position(box) + Vec3{0, 1, 0});
    });
    EXPECT_THAT(lab.velocity(box).angular, about(1, 0, 1, 0.02));
}

TEST(Bodies, FollowEditsAndWakeWhatTheyLeaveBehind) {
    Lab lab;
    lab.add_floor();
    const Entity shelf = lab.add_block({1, 0.5_fx, 1}, {0, 4.5_fx, 0});
    const Entity low = lab.add(Body{}, Pose{{0, 5.5_fx, 0}});
    const Entity high = lab.add(Body{}, Pose{{0, 6.5_fx, 0}});
    const auto after = [&](const std::function<void(const Tools&)>& edit) {
        EXPECT_TRUE(lab.asleep(high));
        lab.act(edit);
        lab.run(200);
        return lab.position(high);
    };
    lab.run(90);
    EXPECT_THAT(after([&](const Tools& t) { t.poses[low].position.x = 10; }), about(0, 5.5, 0, 0.1));
    EXPECT_THAT(lab.position(low), about(10, 0.5, 0, 0.1));
    EXPECT_THAT(after([&](const Tools& t) { t.poses[shelf].position.y = 3.5_fx; }).y, about(4.5, slop));
    EXPECT_THAT(after([&](const Tools& t) { t.bodies[shelf].shape.half_size.y = 0.25_fx; }).y, about(4.25, slop));
    EXPECT_THAT(after([&](const Tools& t) { t.entities.disable<Body>(shelf); }).y, about(0.5, slop));
    EXPECT_GT(after([&](const Tools& t) { t.velocities[high].linear.z = 4; }).z, 1);
    EXPECT_GT(after([&](const Tools& t) { t.settings->gravity.y = 1; }).y, 4);
}

TEST(Bodies, ThatAreKinematicCarryOthersAndNeverStopByThemselves) {
    Lab lab;
    const Entity lift = lab.add(Body{.shape = Shape::box({2, 0.5_fx, 2}), .motion = Motion::kinematic}, Pose{});
    const Entity box = lab.add(Body{}, Pose{{0, 1, 0}});
    lab.run(90);
    lab.act([&](const Tools& t) { t.forces.move_to(lift, {lab.position(lift) + Vec3{1, 1, 0} / 60}); }, 120);
    lab.run(60);
    EXPECT_THAT(lab.position(lift), about(2, 2, 0));
    EXPECT_THAT(lab.position(box), about(2, 3, 0, 0.2));
    lab.act([&](const Tools& t) { t.velocities[lift].linear.x = 0.01_fx; });
    lab.run(299);
    EXPECT_THAT(lab.position(lift).x, about(2.05, 0.001));
}

TEST(Bodies, WithLockedAxesStayInTheirPlane) {
    Lab lab;
    lab.add_block({50, 1, 50}, {0, -1, 0}, Quat::about({1, 0, 1}, 0.3_fx));
    const Entity ball = lab.add(Body{.shape = Shape::sphere(1), .locks = Locks::planar()}, Pose{{0, 2, 0}});
    lab.run(120);
    EXPECT_LT(lab.position(ball).x, -1);
    EXPECT_GT(lab.velocity(ball).angular.z, 1);
    EXPECT_THAT(lab.pose(ball),
                testing::FieldsAre(testing::Field(&Vec3::z, 0), testing::FieldsAre(0, 0, testing::_, testing::_)));
}

TEST(Bodies, BounceAndPassThroughOtherLayers) {
    Lab lab;
    lab.add_floor();
    const Entity ghost = lab.add(Body{.layers = {1, 2}}, Pose{{5, 1, 0}});
    const Entity ball =
        lab.add(Body{.shape = Shape::sphere(1), .restitution = 0.5_fx}, Pose{{0, 1, 0}}, Velocity{{0, -10, 0}});
    EXPECT_THAT(lab.velocity(ball).linear.y, about(5, 0.2));
    lab.run(60);
    EXPECT_LT(lab.position(ghost).y, -3);
}

TEST(Bodies, DoNotTunnelAtAnySpeed) {
    for (const int speed : {20, 75, 190, 500}) {
        Lab lab;
        lab.switch_gravity_off();
        lab.add_block({0.01_fx, 5, 5}, {10, 0, 0});
        const Entity plate = lab.add(Body{.shape = Shape::box({0.01_fx, 5, 5}), .mass = 1000}, Pose{{10, 20, 0}});
        const Entity stone = lab.add(Body{.shape = Shape::sphere(0.05_fx)}, Pose{}, Velocity{{speed, 0, 0}});
        const Entity bullet = lab.add(Body{.shape = Shape::box({0.05_fx, 0.05_fx, 0.05_fx}), .bullet = true},
                                      Pose{{0, 20, 0}}, Velocity{{speed, 0, 0}});
        lab.run(60);
        EXPECT_THAT(lab.position(stone).x, about(9.94, 0.03)) << speed;
        EXPECT_LT(lab.position(bullet).x, lab.position(plate).x) << speed;
    }
}

TEST(Bodies, TakeNoMemoryFromTheProgramInASteadyTick) {
    Lab lab;
    lab.add_floor();
    for (int index = 0; index < 5; ++index)
        lab.add(Body{.can_sleep = false}, Pose{{0, index + 0.5_fx, 0}});
    const auto roll_back = [&] {
        lab.run(10);
        must(lab.world.rewind(lab.world.tick() - 4));
    };
    for (int round = 0; round < 10; ++round)
        roll_back();
    const std::size_t before = test_support::allocation_count();
    roll_back();
    EXPECT_EQ(test_support::allocation_count(), before);
}

TEST(Geometries, AreHashedByTheirNumbersAndNameWhatIsWrong) {
    std::vector<Vec3> points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const auto hash = [&](const Result<Geometry>& geometry) {
        Content content;
        must(content.add("item", must(geometry)));
        return content.hash();
    };
    using Faces = std::vector<Geometry::Triangle>;
    using Parts = std::vector<Geometry::Part>;
    const std::uint64_t first = hash(Geometry::hull(points));
    EXPECT_EQ(hash(Geometry::hull(points)), first);
    EXPECT_NE(hash(Geometry::mesh(points, Faces{{0, 1, 2}})), hash(Geometry::mesh(points, Faces{{0, 2, 1}})));
    EXPECT_NE(hash(Geometry::compound(Parts{{}})), hash(Geometry::compound(Parts{{{}, {{1, 0, 0}}}})));
    points[3].z += Fixed::epsilon();
    EXPECT_NE(hash(Geometry::hull(points)), first);

    const auto error = [](const Result<Geometry>& geometry) { return geometry ? "" : geometry.error().text(); };
    EXPECT_THAT(error(Geometry::mesh(points, Faces{{0, 1, 2}, {0, 1, 4}})),
                HasSubstr("triangle 1 of the mesh names vertex 4"));
    EXPECT_THAT(error(Geometry::mesh(points, Faces{{0, 1, 1}})), HasSubstr("no triangle with an area"));
    EXPECT_THAT(error(Geometry::hull({})), HasSubstr("cannot build the hull"));
    EXPECT_THAT(error(Geometry::compound({})), HasSubstr("cannot build the compound"));
    EXPECT_THAT(error(Geometry::compound(Parts{{}, {Shape::sphere(0)}})), HasSubstr("part 1 of the compound"));
    points[3] = {1, 1, 0};
    EXPECT_THAT(error(Geometry::hull(points)), HasSubstr("one plane"));
    points[3].x = 200'000;
    EXPECT_THAT(error(Geometry::hull(points)), HasSubstr("point 3 of the hull"));
}

TEST(Bodies, FallAsUsualIfTheirVelocityIsDisabled) {
    Lab lab;
    const Entity body = lab.add(undamped(), Pose{});
    lab.act([&](const Tools& tools) { tools.entities.disable<Velocity>(body); });
    lab.run(59);
    EXPECT_THAT(lab.position(body), about(0, -5, 0, 0.05));
}

TEST(Bodies, ThatWakeMoveAndSleepWithinOneStepAreTheSameInAClone) {
    Lab lab;
    lab.act([](const Tools& tools) { *tools.settings = {.gravity = {}, .ticks_per_second = 2}; });
    const Entity sleeper = lab.add(Body{}, Pose{});
    ASSERT_TRUE(lab.asleep(sleeper));
    lab.add(Body{}, Pose{{1.001_fx, 0, 0}}, Velocity{{-0.01_fx, 0, 0}});
    EXPECT_LT(lab.position(sleeper).x, 0);
    World copy = lab.world.clone();
    lab.act([&](const Tools& tools) { tools.forces.add_impulse(sleeper, {0, 1, 0}); });
    copy.step(); // It shares the lab's action.
    EXPECT_EQ(copy.checksum(), lab.world.checksum());
}

} // namespace physics_bodies_test
