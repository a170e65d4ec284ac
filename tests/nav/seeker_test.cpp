#include "nav/reference.hpp"

namespace reprise::nav::seeker_test {

using namespace reference;

constexpr Vec2 west{0.5_fx, 0.5_fx};
constexpr Vec2 east{99.5_fx, 0.5_fx};

/// A search along it expands each of its 100 tiles.
Content corridor() {
    return content_with(must(Tiles::make(100, 1)), TileOptions{.doors = {{"gate", {{50, 0}, {51, 1}}}}});
}

TEST(Seeker, TheBudgetDecidesTheTickOfTheAnswer) {
    for (const auto& [budget, ticks] : {std::pair(1, 100), {7, 15}, {50, 2}, {99, 2}, {100, 1}}) {
        Bureau bureau(corridor(), budget);
        EXPECT_EQ(bureau.await(bureau.ask(west, east)) + 1, ticks) << budget;
        EXPECT_EQ(bureau.await(bureau.ask(west, east)) + 1, ticks) << "also when the answer is in the cache";
    }
}

TEST(Seeker, SeekersShareTheBudgetInTheOrderOfAskingAndNoneStarves) {
    Bureau bureau(corridor(), 50);
    std::vector<Entity> all;
    bureau.tick([&](Hands& hands) {
        for (int index = 0; index < 5; ++index)
            all.push_back(hands.entities.create(Seeker(level)));
    });
    // Each has a new goal on every tick, and so wants another search as soon as it has been served.
    std::vector<std::ptrdiff_t> served;
    std::vector<Vec2> ends(all.size());
    for (int tick = 0; tick < 20; ++tick) {
        bureau.tick([&](Hands& hands) {
            for (const Entity entity : all) {
                hands.seekers[entity].go_to(east + Vec2{0.01_fx * tick, 0});
                hands.seekers[entity].follow(west, 0);
            }
        });
        for (std::size_t index = 0; index < all.size(); ++index)
            if (const auto path = bureau.path(all[index]);
                !path.empty() && std::exchange(ends[index], path.back().position) != path.back().position)
                served.push_back(static_cast<std::ptrdiff_t>(index));
    }
    EXPECT_THAT(served, ElementsAre(0, 1, 2, 3, 4, 0, 1, 2, 3, 4));
}

TEST(Seeker, AGoalWithNoPathDoesNotWaitBehindALongSearch) {
    Bureau bureau(corridor(), 1);
    const Entity slow = bureau.ask(west, east);
    EXPECT_EQ(bureau.seeker(bureau.ask(west, {500, 0})).trip(), Trip::no_path);
    EXPECT_EQ(bureau.seeker(slow).trip(), Trip::searching);
}

TEST(Seeker, ASearchThatIsNoLongerWantedSpendsNothing) {
    for (int way = 0; way < 3; ++way) {
        Bureau bureau(corridor(), 10);
        const Entity first = bureau.ask(west, east);
        const Entity second = bureau.ask(west, {5, 0.5_fx});
        bureau.tick([&](Hands& hands) {
            if (way == 0)
                hands.seekers[first].stop();
            else if (way == 1)
                hands.entities.destroy(first);
            else
                hands.entities.disable<Seeker>(first);
        });
        EXPECT_EQ(bureau.seeker(second).trip(), Trip::moving);
        EXPECT_THAT(bureau.faults(), IsEmpty());
    }
}

TEST(Seeker, ItArrivesAtTheGoalOrWithinReachAndOnAMapThatLiesElsewhere) {
    for (const int within : {0, 3}) {
        Bureau bureau(corridor());
        const Vec2 offset{1000, -20};
        Vec2 place = offset + west;
        Seeker seeker(level, offset);
        seeker.go_to(place + Vec2{8, 0}, within);
        Entity entity;
        bureau.tick([&](Hands& hands) { entity = hands.entities.create(seeker); });
        for (int tick = 0; tick < 12; ++tick)
            bureau.tick([&](Hands& hands) { place += hands.seekers[entity].follow(place, 1); });
        EXPECT_EQ(place, (offset + west + Vec2{8 - within, 0}));
        EXPECT_EQ(bureau.seeker(entity).trip(), Trip::arrived);
    }
}

TEST(Seeker, ItKeepsItsSpeedAlongARowOfTilesAndCutsNoCorner) {
    Bureau bureau(content_with(must(Tiles::parse({"###.", "...."})), TileOptions{0.5_fx, Directions::four}));
    Vec2 place = west;
    const Entity entity = bureau.ask(place, {3.5_fx, 1.5_fx});
    std::vector<Vec2> steps;
    for (int tick = 0; tick < 4; ++tick)
        bureau.tick([&](Hands& hands) { place += steps.emplace_back(hands.seekers[entity].follow(place, 1.25_fx)); });
    EXPECT_THAT(steps, ElementsAre(Vec2{1.25_fx, 0}, Vec2{1.25_fx, 0}, Vec2{0.5_fx, 0}, Vec2{0, 1}));
}

TEST(Seeker, ADoorThatClosesTurnsItAtOnceAndOneThatOpensShortensItsWay) {
    const Tiles tiles = must(Tiles::parse({".....", ".###.", "....."}));
    Bureau bureau(content_with(tiles, TileOptions{0.3_fx, Directions::any, {{"gate", tiles.box(2, 0)}}}), 4);
    const Vec2 goal{4.5_fx, 0.5_fx};
    const Entity entity = bureau.ask(west, goal);
    bureau.await(entity);
    EXPECT_THAT(bureau.path(entity), ElementsAre(Waypoint{goal}));

    bureau.tick([](Hands& hands) { hands.doors.close("gate"); });
    EXPECT_THAT(bureau.path(entity), IsEmpty()) << "while it waits for the new path";
    bureau.await(entity);
    EXPECT_EQ(bureau.path(entity).size(), 3U);

    bureau.tick([](Hands& hands) { hands.doors.open("gate"); });
    bureau.tick(nullptr);
    EXPECT_THAT(bureau.path(entity), ElementsAre(Waypoint{goal}));
}

TEST(Seeker, ADoorThatClosesDuringASearchIsNotWalkedThrough) {
    Bureau bureau(corridor(), 10);
    const Entity entity = bureau.ask(west, east);
    bureau.tick([](Hands& hands) { hands.doors.close("gate"); });
    bureau.await(entity);
    EXPECT_EQ(bureau.seeker(entity).trip(), Trip::no_path);
    EXPECT_TRUE(bureau.world.resource<ClosedDoors>().contains("gate"));
}

TEST(Seeker, AMissingMapAndAMisspeltDoorAreFaults) {
    Bureau bureau(corridor());
    Entity lost;
    bureau.tick([&](Hands& hands) {
        Seeker seeker;
        seeker.go_to(east);
        seeker.follow(west, 1);
        lost = hands.entities.create(seeker);
        hands.doors.close("gaet");
    });
    EXPECT_EQ(bureau.seeker(lost).trip(), Trip::no_path);
    EXPECT_EQ(bureau.seeker(bureau.ask(west, east)).trip(), Trip::moving);
    EXPECT_THAT(bureau.faults(), ElementsAre(HasSubstr("has a door named \"gaet\""), HasSubstr("has no map")));
}

} // namespace reprise::nav::seeker_test
