#include "physics/lab.hpp"

namespace physics_queries_test {
using namespace physics_lab;
using testing::FieldsAre;
using testing::Optional;

TEST(Queries, FindTheFirstBodyThatTheFilterAllows) {
    Lab lab;
    lab.switch_gravity_off();
    const Entity zone = lab.add(Body{.motion = Motion::fixed, .sensor = true}, Pose{{2, 0, 0}});
    const Entity ball = lab.add(Body{.shape = Shape::sphere(1), .layers = {2}}, Pose{{5, 0, 0}});
    const Entity wall = lab.add_block({1, 5, 5}, {9, 0, 0});
    lab.act([&](const Tools& tools) {
        const Queries& ask = tools.queries;
        EXPECT_THAT(ask.cast({}, {10, 0, 0}), Optional(FieldsAre(ball, about(4, 0, 0), about(-1, 0, 0), about(0.4))));
        EXPECT_EQ(ask.cast({}, {10, 0, 0}, {.layers = 1}).value().entity, wall);
        EXPECT_EQ(ask.cast({}, {10, 0, 0}, {.ignore = ball}).value().entity, wall);
        EXPECT_EQ(ask.cast({}, {10, 0, 0}, {.sensors = true}).value().entity, zone);
        EXPECT_EQ(ask.cast({9, 0, 0}, {0, 1, 0}).value().fraction, 0);
        EXPECT_FALSE(ask.cast({}, {3.9_fx, 0, 0}));
        EXPECT_FALSE(ask.cast({}, {}));
        EXPECT_THAT(ask.sweep(Shape::sphere(1), {{0, 3, 0}}, {10, 0, 0}),
                    Optional(FieldsAre(wall, about(8, 3, 0), about(-1, 0, 0), about(0.7))));
        EXPECT_FALSE(ask.sweep(Shape::sphere(1), {{0, 7, 0}}, {10, 0, 0}));
        std::vector<Entity> found{zone};
        ask.overlapping(Shape::box({4, 1, 1}), {{5, 0, 0}}, found);
        EXPECT_THAT(found, ElementsAre(ball, wall));
    });
    lab.act([](const Tools& tools) {
        EXPECT_FALSE(tools.queries.cast({}, {Fixed::highest(), 0, 0}));
        EXPECT_FALSE(tools.queries.sweep(Shape::sphere(-1), {}, {10, 0, 0}));
    });
    EXPECT_THAT(lab.faults(),
                testing::AllOf(HasSubstr("a ray finds nothing: its motion"), HasSubstr("a sweep finds nothing")));
}

TEST(Queries, SeeTheTickThatWasRewoundTo) {
    Lab lab;
    const Entity wall = lab.add_block({1, 1, 1}, {5, 0, 0});
    lab.act([&](const Tools& tools) { tools.entities.destroy(wall); });
    lab.act([](const Tools& tools) { EXPECT_FALSE(tools.queries.cast({}, {10, 0, 0})); });
    must(lab.world.rewind(1));
    lab.act([](const Tools& tools) { EXPECT_TRUE(tools.queries.cast({}, {10, 0, 0})); });
}

// The bodies are added one by one, but a clone adds them at once, so the two search trees differ.
TEST(Queries, BreakTiesAlikeWhateverTheSearchTree) {
    Lab lab;
    for (int tile = 0; tile < 64; ++tile)
        lab.add_block({1, 1, 1}, {tile * 37 % 64 / 8 * 2, -1, tile * 37 % 8 * 2});
    const auto corners = [&] {
        std::vector<Entity> found;
        lab.act([&](const Tools& tools) {
            for (int corner = 0; corner < 49; ++corner) {
                const Vec3 above{corner / 7 * 2 + 1, 2, corner % 7 * 2 + 1};
                found.push_back(tools.queries.cast(above, {0, -4, 0}).value().entity);
                found.push_back(tools.queries.sweep({}, {above}, {0, -4, 0}).value().entity);
            }
        });
        return found;
    };
    const std::vector<Entity> first = corners();
    lab.world = lab.world.clone();
    EXPECT_EQ(corners(), first);
}

} // namespace physics_queries_test
