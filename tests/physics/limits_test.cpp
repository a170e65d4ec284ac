#include "physics/lab.hpp"

namespace physics_limits_test {
using namespace physics_lab;

TEST(Mistakes, AreFaultsThatNameTheEntityAndLeaveTheRestAlone) {
    const std::vector<Vec3> points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    Content content;
    const auto mesh =
        must(content.add("mesh", must(Geometry::mesh(points, std::vector<Geometry::Triangle>{{0, 1, 2}}))));
    Lab lab(content);
    const Entity good = lab.add(Body{}, Pose{{50, 0, 0}});
    const auto fault_of = [&](auto... components) {
        const Fixed before = lab.position(good).y;
        const Entity entity = lab.add(components...);
        EXPECT_LT(lab.position(good).y, before);
        lab.act([&](const Tools& tools) { tools.entities.destroy(entity); });
        std::string text = lab.faults();
        EXPECT_THAT(text, HasSubstr("of entity " + to_string(entity) + " is left out"));
        return text;
    };
    EXPECT_THAT(fault_of(Body{}), HasSubstr("no Pose"));
    EXPECT_THAT(fault_of(Body{.shape = Shape::box({1, 0, 1})}, Pose{}), HasSubstr("half size"));
    EXPECT_THAT(fault_of(Body{.shape = Shape::capsule(1, 1)}, Pose{}), HasSubstr("twice its radius"));
    EXPECT_THAT(fault_of(Body{.shape = Shape::of(mesh)}, Pose{}), HasSubstr("a mesh"));
    EXPECT_THAT(fault_of(Body{.shape = Shape::of({})}, Pose{}), HasSubstr("no Geometry"));
    EXPECT_THAT(fault_of(Body{.motion = Motion{3}}, Pose{}), HasSubstr("its motion"));
    EXPECT_THAT(fault_of(Body{.mass = 0}, Pose{}), HasSubstr("its mass"));
    EXPECT_THAT(fault_of(Body{.locks = {true, true, true, true, true, true}}, Pose{}), HasSubstr("locked"));
    EXPECT_THAT(fault_of(Body{}, Pose{{0, -100'001, 0}}), HasSubstr("its position"));
    EXPECT_THAT(fault_of(Body{}, Pose{{}, {0, 0, 0, 0}}), HasSubstr("its rotation"));
    EXPECT_THAT(fault_of(Body{}, Character{}, Pose{}), HasSubstr("also has a Body"));
    EXPECT_THAT(fault_of(Character{.max_slope = 45}, Pose{}), HasSubstr("in radians"));
    EXPECT_THAT(fault_of(Joint{}), HasSubstr("its body is null"));
    EXPECT_THAT(fault_of(Joint{.body = good, .base = good}), HasSubstr("the same"));
    EXPECT_THAT(fault_of(Joint{.kind = JointKind::hinge, .body = good, .lower = 1}), HasSubstr("include 0"));
    lab.act([&](const Tools& tools) { tools.forces.move_to(good, {}); });
    EXPECT_THAT(lab.faults(), HasSubstr("not kinematic"));
}

std::vector<Entity> heap_up(Lab& lab, int count) {
    std::vector<Entity> balls;
    lab.act([&](const Tools& tools) {
        for (int index = 0; index < count; ++index)
            balls.push_back(tools.entities.create(Body{.shape = Shape::sphere(1)}, Pose{{index * 0.001_fx, 0, 0}}));
    });
    return balls;
}

TEST(Limits, NoResultDependsOnHowMuchRoomJoltHasHad) {
    Lab lab;
    lab.run(1);
    heap_up(lab, 70); // 2,415 contacts, in a scene that starts with room for 1,024.
    EXPECT_EQ(lab.messages().size(), 2415U);
    lab.run(1);
    const std::uint64_t grown = lab.world.digest();
    must(lab.world.rewind(1));
    heap_up(lab, 70);
    lab.run(1);
    EXPECT_EQ(lab.world.digest(), grown);
}

TEST(Limits, TooManyContactsStopEverythingUntilTheyAreGone) {
    Lab lab;
    lab.act([](const Tools& tools) { tools.settings->max_contacts = 45; });
    for (const int count : {11, 2000, 10}) {
        const std::vector<Entity> balls = heap_up(lab, count);
        const bool fits = count == 10;
        EXPECT_EQ(lab.position(balls[0]) != Vec3{}, fits);
        EXPECT_EQ(lab.messages().size(), fits ? 45U : 0U);
        EXPECT_EQ(lab.faults(),
                  fits ? "" : "nothing moves, since there are over 45 contacts (Settings::max_contacts)\n");
        lab.act([&](const Tools& tools) {
            for (const Entity ball : balls)
                tools.entities.destroy(ball);
        });
    }
}

TEST(Limits, BodiesBeyondTheLastWaitForASlot) {
    Lab lab;
    Entity first;
    lab.act([&](const Tools& tools) {
        for (int index = 0; index < static_cast<int>(max_bodies); ++index)
            first = tools.entities.create(Body{.motion = Motion::fixed}, Pose{{index % 256 * 2, 0, index / 256 * 2}});
    });
    const Entity late = lab.add(Body{}, Pose{{0, 9, 0}});
    EXPECT_EQ(lab.position(late).y, 9);
    EXPECT_THAT(lab.faults(), HasSubstr("1 bodies are left out"));
    lab.act([&](const Tools& tools) { tools.entities.destroy(first); });
    EXPECT_LT(lab.position(late).y, 9);
}

TEST(Limits, EveryBodyCanBeReplacedOnEveryTickOfEveryRewind) {
    Lab lab;
    std::vector<Entity> all;
    lab.act([&](const Tools& tools) {
        for (int index = 0; index < 256; ++index)
            all.push_back(tools.entities.create(Body{.motion = Motion::fixed}, Pose{{index * 2, 0, 0}}));
    });
    for (int round = 1; round <= 20; ++round) {
        lab.act(
            [&](const Tools& tools) {
                for (int index = 0; index < (round % 2 == 0 ? 256 : 100); ++index)
                    tools.poses[all[index]].position.y += round;
            },
            2);
        must(lab.world.rewind(lab.world.tick() - 1));
    }
    lab.act([&](const Tools& tools) {
        EXPECT_EQ(tools.queries.cast({0, 999, 0}, {0, -999, 0}).value().entity, all[0]);
    });
}

} // namespace physics_limits_test
