#include "physics/lab.hpp"

namespace physics_contacts_test {
using namespace physics_lab;

TEST(Contacts, BeginOnceLastThroughSleepAndChangesAndEndWithTheBody) {
    Lab lab;
    const Entity floor = lab.add_floor();
    const Entity box = lab.add(undamped(), Pose{{3, 0.75_fx, 0}}, Velocity{{0, -6, 0}});
    lab.run(120);
    ASSERT_TRUE(lab.asleep(box));
    EXPECT_THAT(lab.messages(), ElementsAre("began 0 1"));
    EXPECT_THAT(lab.notes.contacts[0],
                testing::FieldsAre(floor, box, about(3, 0, 0, 0.1), about(0, 1, 0), about(6.6, 0.2)));
    lab.act([&](const Tools& tools) {
        EXPECT_TRUE(tools.queries.touching(box, floor));
        tools.bodies[box].mass = 5;
    });
    lab.run(60);
    EXPECT_THAT(lab.messages(), IsEmpty());
    lab.act([&](const Tools& tools) { tools.velocities[box].linear.y = 3; });
    lab.run(120);
    EXPECT_THAT(lab.messages(), ElementsAre("ended 0 1", "began 0 1"));
    lab.act([&](const Tools& tools) { tools.entities.destroy(box); });
    EXPECT_THAT(lab.messages(), ElementsAre("ended 0 1"));
    lab.act([&](const Tools& tools) { EXPECT_FALSE(tools.queries.touching(box, floor)); });
}

TEST(Contacts, ComeByKindAndThenByHandle) {
    Lab lab;
    std::vector<Entity> all;
    lab.act([&](const Tools& tools) {
        for (const int x : {6, -6, 0})
            all.push_back(tools.entities.create(Body{}, Pose{{x, 0.5_fx, 0}}));
        const Body floor{.shape = Shape::box({9, 1, 9}), .motion = Motion::fixed};
        all.push_back(tools.entities.create(floor, Pose{{0, -1, 0}}));
        tools.entities.create(Body{.shape = floor.shape, .motion = Motion::fixed, .sensor = true}, Pose{{8, 0, 0}});
    });
    EXPECT_THAT(lab.messages(), ElementsAre("began 0 3", "began 1 3", "began 2 3", "entered 4 0", "entered 4 2"));
    EXPECT_THAT(lab.notes.contacts[0].normal, about(0, -1, 0));
    lab.act([&](const Tools& tools) {
        tools.poses[all[0]].position = {-6, 1.5_fx, 0};
        tools.poses[all[1]].position = {-6, 0.5_fx, 0.1_fx};
        tools.entities.create(Body{}, Pose{{3, 0.9_fx, 0}});
    });
    EXPECT_THAT(lab.messages(), ElementsAre("ended 0 3", "exited 4 0", "began 0 1", "entered 4 5"));
}

TEST(Sensors, FindSleepersAndKeepThemUntilTheyGo) {
    Lab lab;
    lab.add_floor();
    const Entity box = lab.add(Body{}, Pose{{0, 0.5_fx, 0}});
    lab.run(90);
    ASSERT_TRUE(lab.asleep(box));
    static_cast<void>(lab.messages());
    const Entity zone = lab.add(Body{.shape = Shape::sphere(3), .motion = Motion::fixed, .sensor = true}, Pose{});
    lab.run(90);
    ASSERT_TRUE(lab.asleep(box));
    EXPECT_THAT(lab.messages(), ElementsAre("entered 2 1"));
    EXPECT_THAT(lab.position(box), about(0, 0.5, 0));
    lab.act([&](const Tools& tools) { tools.poses[zone].position.x = 10; });
    EXPECT_THAT(lab.messages(), ElementsAre("exited 2 1"));
}

} // namespace physics_contacts_test
