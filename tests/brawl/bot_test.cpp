#include "bout.hpp"

namespace brawl::tests::bot_test {

constexpr Controls autopilot{.autopilot = true};

TEST(BrawlBot, FindsItsWayToARivalOnTheFarShelfAndBelowIt) {
    for (const auto& [start, goal] : {std::pair<Vec2, Vec2>{{480, floor_height}, {932, shelf_height}},
                                      std::pair<Vec2, Vec2>{{932, shelf_height}, {932, floor_height}}}) {
        Bout bout;
        bout.put(0, start).put(1, goal).hold(0, autopilot);
        while (bout.count(Happening::hit, 1) == 0 && bout.world.tick() < 400)
            bout.run(1);
        EXPECT_EQ(bout.count(Happening::hit, 1), 1) << to_string(goal.y);
    }
}

TEST(BrawlBot, RecoversFromFarOffTheStage) {
    Bout bout;
    bout.put(0, {west_edge - 220, floor_height - 60}).hold(0, autopilot);
    while (bout.state(0) != "standing" && bout.world.tick() < 300)
        bout.run(1);
    EXPECT_EQ(bout.state(0), "standing");
    EXPECT_EQ(bout.fighter(0).stocks, 3);
}

TEST(BrawlBot, FourFightOnAllPlatformsUntilOneIsLeft) {
    Bout bout(4, 1, {.stocks = 1});
    for (int player = 0; player < seats; ++player)
        bout.hold(player, autopilot);
    std::array<bool, seats> in_air{};
    int shelf_landings = 0;
    int lift_landings = 0;
    while (!bout.world.resource<Outcome>().over && bout.world.tick() < 6000) {
        bout.run(1);
        for (int player = 0; player < seats; ++player) {
            const space::MoverContact& ground = bout.mover(player).ground;
            if (std::exchange(in_air[player], !ground) && ground.material.is_one_way() && bout.world.tick() > 10)
                ++(ground.entity ? lift_landings : shelf_landings);
        }
    }
    EXPECT_TRUE(bout.world.resource<Outcome>().over);
    EXPECT_GE(shelf_landings, 5);
    EXPECT_GE(lift_landings, 1);
    for (int player = 0; player < seats; ++player)
        EXPECT_GE(bout.count(Happening::hit, player), 5) << "a bot must be beaten, and not just fall off";
}

} // namespace brawl::tests::bot_test
