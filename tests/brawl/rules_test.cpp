#include <reprise/debug/hit_shapes.hpp>

#include "bout.hpp"

namespace brawl::tests::rules_test {

constexpr Vec2 right{1, 0};

/// Player 1 stands on flat ground and faces player 2, who is `gap` to the right.
Bout face_off(Fixed gap = 40, int percent = 0) {
    Bout bout;
    bout.put(0, {900, floor_height}).put(1, {900 + gap, floor_height}, percent).run(3);
    return bout;
}

int damage_of(const Controls& controls, int held_ticks, Fixed gap = 40) {
    return face_off(gap).hold(0, controls).run(held_ticks).hold(0, {}).run(40).fighter(1).percent;
}

TEST(Brawl, AFlickRunsOverTheHillAndATiltWalks) {
    Bout runner;
    runner.run(2).hold(0, {right});
    Fixed highest = floor_height;
    for (int tick = 0; tick < 90; ++tick) {
        ASSERT_EQ(runner.run(1).state(0), "standing") << tick;
        highest = max(highest, runner.mover(0).position.y);
    }
    EXPECT_EQ(runner.mover(0).velocity.x, run_speed);
    EXPECT_EQ(round(highest), floor_height + 32);

    Bout walker;
    walker.run(2).hold(0, {right / 2}).run(5).hold(0, {right}).run(10);
    EXPECT_EQ(walker.mover(0).velocity.x, walk_speed);
}

TEST(Brawl, TheStickChoosesTheMoveAndEachHitsOnce) {
    EXPECT_EQ(damage_of({{}, buttons::attack}, 1), 3);
    EXPECT_EQ(damage_of({right / 2, buttons::attack}, 1), 9);
    EXPECT_EQ(damage_of({{0, 0.5_fx}, buttons::attack}, 1), 8);
    EXPECT_EQ(damage_of({{0, -0.5_fx}, buttons::attack}, 1), 6);
    EXPECT_EQ(damage_of({right, buttons::attack}, 1, 25), 12);
    EXPECT_EQ(damage_of({right, buttons::attack}, 1, 70), 16);
}

TEST(Brawl, ASmashChargesForAtMostASecond) {
    Bout bout = face_off(25);
    bout.hold(0, {right, buttons::attack}).run(60);
    EXPECT_NE(bout.world.find<Charging>(bout.entity(0)), nullptr);
    EXPECT_EQ(bout.fighter(1).percent, 0);
    EXPECT_EQ(bout.run(25).fighter(1).percent, 18);
}

TEST(Brawl, TheDebuggerGetsBothBodiesAndTheSmashsBladeAndTip) {
    Bout bout = face_off(120);
    bout.hold(0, {right, buttons::attack}).run(1).hold(0, {}).run(17);
    std::vector<debug::DebugShape> shapes;
    debug::add_hit_shapes(shapes, bout.world);
    std::string layers;
    for (const debug::DebugShape& shape : shapes)
        layers += shape.layer + " ";
    ASSERT_EQ(layers, "hurt hurt hit hit ");
    EXPECT_GT(bounds(std::get<space::Shape>(shapes[3].figure)).min.x, bout.mover(0).position.x);
}

TEST(Brawl, AHitStopsBothAndThenLaunchesByPercent) {
    const auto launch = [](int percent) {
        Bout bout = face_off(40, percent);
        bout.hold(0, {right / 2, buttons::attack}).run(1).hold(0, {});
        while (bout.count(Happening::hit, 1) == 0 && bout.world.tick() < 60)
            bout.run(1);
        const Vec2 where = bout.mover(1).position;
        EXPECT_EQ(bout.run(6).mover(1).position, where);
        return length(bout.run(1).mover(1).position - where);
    };
    EXPECT_GT(launch(0), 4);
    EXPECT_GT(launch(100), launch(0) * 2);
}

TEST(Brawl, AShieldBlocksAndBreaksWhenHeldTooLong) {
    Bout bout = face_off();
    bout.hold(1, {{}, buttons::shield}).run(3).hold(0, {right / 2, buttons::attack}).run(30);
    EXPECT_EQ(bout.count(Happening::block, 1), 1);
    EXPECT_EQ(bout.fighter(1).percent, 0);
    EXPECT_EQ(bout.run(260).state(1), "dizzy");
}

TEST(Brawl, AJumpIsTooLateOnTheTickThatTheShieldBreaks) {
    Bout bout = face_off();
    bout.hold(1, {{}, buttons::shield});
    while (bout.fighter(1).shield > 1 && bout.world.tick() < 400)
        bout.run(1);
    ASSERT_EQ(bout.state(1), "shielding");
    EXPECT_EQ(bout.hold(1, {{}, buttons::shield | buttons::jump}).run(1).state(1), "dizzy");
}

TEST(Brawl, AShelfIsJumpedThroughAndDroppedThrough) {
    Bout bout;
    EXPECT_EQ(round(bout.run(2).hold(0, {{}, buttons::jump}).run(50).mover(0).position.y), shelf_height);
    EXPECT_EQ(round(bout.hold(0, {{0, -1}}).run(40).mover(0).position.y), floor_height);
    EXPECT_EQ(round(bout.hold(0, {{}, buttons::jump}).run(1).hold(0, {}).run(50).mover(0).position.y), floor_height);
}

TEST(Brawl, TheLiftCarriesAFighter) {
    Bout bout;
    EXPECT_EQ(round(bout.put(0, {650, lift_height + 5}).run(10).mover(0).position.y), lift_height);
    const Fixed start = bout.mover(0).position.x;
    EXPECT_EQ(round(bout.run(100).mover(0).position.x - start), 100);
}

TEST(Brawl, TheRecoveryReachesTheLedgeAndAJumpLeavesIt) {
    Bout bout;
    bout.put(0, {west_edge - 90, floor_height - 170}).hold(0, {right, buttons::special}).run(70);
    EXPECT_EQ(bout.state(0), "hanging");
    bout.hold(0, {right / 2, buttons::jump}).run(50);
    EXPECT_EQ(bout.state(0), "standing");
}

TEST(Brawl, LeavingTheBoundsCostsAStockAndTheLastEndsTheMatch) {
    Bout bout(2, 0, {.stocks = 2});
    EXPECT_EQ(bout.put(1, {200, -800}, 50).run(40).state(1), "out");
    EXPECT_EQ(bout.run(120).state(1), "standing");
    EXPECT_EQ(bout.fighter(1).stocks, 1);
    EXPECT_EQ(bout.fighter(1).percent, 0);
    EXPECT_EQ(summary(bout.put(1, {200, -800}).run(40).world), "P1 has 2 at 0%; P2 has 0 at 0%; P1 wins");
    EXPECT_EQ(summary(bout.run(240).world), "P1 has 2 at 0%; P2 has 2 at 0%; no winner yet");
}

// Such a save may cause faults, but no crash, and the sanitizers must find nothing.
TEST(Brawl, PlaysOnFromCraftedSaves) {
    RandomGenerator random(3);
    const auto wild = [&] {
        const std::array<Fixed, 4> numbers{Fixed::highest(), Fixed::lowest(), 0, random.between(-900_fx, 900_fx)};
        return Vec2{numbers[random.below(4)], numbers[random.below(4)]};
    };
    const Game game = make_game();
    Bout bout(4, 1);
    for (int player = 0; player < seats; ++player)
        bout.hold(player, {.autopilot = true});
    const std::array<std::function<void(Stagehands&, Entity)>, 8> crafts{
        [&](Stagehands& stage, Entity one) { stage.movers[one].position = wild(); },
        [&](Stagehands& stage, Entity one) { stage.movers[one].velocity = wild(); },
        [&](Stagehands& stage, Entity one) { stage.movers[one].body = space::Box::between(wild(), wild()); },
        [&](Stagehands& stage, Entity one) {
            stage.bots[one] = {{wild(), ~input::Pad{}}, INT32_MAX};
        },
        [&](Stagehands& stage, Entity one) { stage.fighters[one] = {}; },
        [&](Stagehands& stage, Entity one) { stage.entities.remove<Hands>(one); },
        [&](Stagehands& stage, Entity one) { stage.entities.destroy(one); },
        [&](Stagehands& stage, Entity) {
            stage.entities.create(space::Pose{wild()}, space::HitShape{space::Circle{{}, 5000}, wild(), wild().x},
                                  Strike{99, 180, wild().x, wild().y});
        }};
    for (int round = 0; round < 24; ++round) {
        const World sound = bout.run(5).world.clone();
        bout.arrange([&](Stagehands& stage) { crafts[round % crafts.size()](stage, bout.entity(round % 3)); });
        World crafted = must(load(game, save(game, bout.world), {Bout::content()})).world;
        for (int tick = 0; tick < 15; ++tick)
            crafted.step(bout.input);
        EXPECT_EQ(must(load(game, save(game, crafted), {Bout::content()})).world.digest(), crafted.digest());
        EXPECT_FALSE(summary(crafted).empty());
        bout.world.restore(sound);
    }
}

} // namespace brawl::tests::rules_test
