#include <reprise/space/casts.hpp>

#include "nav/reference.hpp"

namespace reprise::nav::tiles_test {

using namespace reference;

std::vector<Vec2> places_on(const Content& content, Vec2 from, Vec2 to) {
    std::vector<Vec2> places;
    if (const std::optional<Path> path = content[level].find_path(from, to))
        for (const Waypoint& waypoint : path->waypoints)
            places.push_back(waypoint.position);
    return places;
}

TEST(Tiles, PathsAreAsShortAsDijkstrasWhateverTheBudgetAndTheDoors) {
    RandomGenerator random(1);
    std::array<int, 2> outcomes{};
    for (int round = 0; round < 40; ++round) {
        SCOPED_TRACE(round);
        RandomLevel made(random, round % 2 == 0 ? Directions::four : Directions::eight);
        const Content content = content_with(made.tiles, made.options);
        Bureau hasty(content);
        Bureau slow(content, random.between(1, 40));
        for (const Door& door : made.options.doors) {
            if (random.chance(0.5_fx))
                continue;
            made.shut(door);
            for (Bureau* bureau : {&hasty, &slow})
                bureau->tick([&](Hands& hands) { hands.doors.close(door.name); });
        }
        const std::vector<Arc> arcs = made.arcs();
        const int from = made.open_node(random);
        const auto costs = dijkstra(arcs, {from});
        for (int question = 0; question < 5; ++question) {
            const int to = made.open_node(random);
            const Entity first = hasty.ask(made.position(from), made.position(to));
            const Entity second = slow.ask(made.position(from), made.position(to));
            ++outcomes[costs.count(to)];
            if (!costs.contains(to)) {
                ASSERT_EQ(slow.seeker(second).trip(), Trip::no_path) << "on the tick of the question";
                continue;
            }
            slow.await(second);
            ASSERT_EQ(slow.path(second), hasty.path(first));
            std::vector<int> nodes;
            for (const Waypoint& waypoint : slow.path(second))
                nodes.push_back(made.node_at(waypoint.position));
            if (from != to) {
                ASSERT_EQ(std::pair(nodes.front(), nodes.back()), std::pair(from, to));
                ASSERT_EQ(cost_along(nodes, arcs), costs.at(to));
            }
        }
    }
    EXPECT_GT(outcomes[0], 5);
    EXPECT_GT(outcomes[1], 80);
}

TEST(Tiles, SmoothedPathsCrossNoWallAndAreNoLonger) {
    RandomGenerator random(2);
    int shortened = 0;
    for (int round = 0; round < 60; ++round) {
        SCOPED_TRACE(round);
        RandomLevel made(random, Directions::any);
        const Content smooth = content_with(made.tiles, made.options);
        const Content rough = content_with(made.tiles, TileOptions{made.options.radius, Directions::eight});
        const int start = made.open_node(random);
        const auto costs = dijkstra(made.arcs(), {start});
        for (int question = 0; question < 5; ++question) {
            const int goal = made.open_node(random);
            const auto path = smooth[level].find_path(made.position(start), made.position(goal));
            ASSERT_EQ(path.has_value(), costs.contains(goal));
            if (!path)
                continue;
            ASSERT_EQ(path->cost, made.in_units(costs.at(goal)));
            ASSERT_EQ(path->waypoints.back().position, made.position(goal));
            const Fixed reach = made.options.radius - Fixed::from_raw(256);
            Vec2 from = made.position(start);
            Fixed saved;
            for (const Waypoint& waypoint : path->waypoints) {
                const space::Box agent = space::Box::around(from, {reach, reach});
                for (int tile = 0; tile < made.side * made.side; ++tile) {
                    if (made.tiles.cost(tile % made.side, tile / made.side) == Tiles::wall) {
                        ASSERT_FALSE(space::sweep(agent, waypoint.position - from,
                                                  made.tiles.box(tile % made.side, tile / made.side)));
                    }
                }
                saved -= distance(std::exchange(from, waypoint.position), waypoint.position);
            }
            from = made.position(start);
            for (const Vec2 place : places_on(rough, from, made.position(goal)))
                saved += distance(std::exchange(from, place), place);
            ASSERT_GT(saved, -0.0001_fx);
            shortened += saved > 0.01_fx ? 1 : 0;
        }
    }
    EXPECT_GT(shortened, 50);
}

TEST(Tiles, ASeekerThatSearchesOnEveryTickArrivesAndTouchesNoWall) {
    RandomGenerator random(3);
    int trips = 0;
    for (int round = 0; round < 40; ++round) {
        SCOPED_TRACE(round);
        const RandomLevel made(random, round % 4 == 0 ? Directions::eight : Directions::any);
        const Content content = content_with(made.tiles, made.options);
        Vec2 place = made.position(made.open_node(random));
        const Vec2 goal = made.position(made.open_node(random));
        if (!content[level].connects(place, goal))
            continue;
        ++trips;
        Bureau bureau(content, round % 2 == 0 ? 2000 : 6);
        const Entity hunter = bureau.ask(place, goal);
        for (int tick = 0; tick < 600 && bureau.seeker(hunter).is_under_way(); ++tick) {
            bureau.tick([&](Hands& hands) {
                Seeker& seeker = hands.seekers[hunter];
                seeker.go_to(goal + Vec2{Fixed::from_raw(tick), 0}, made.tiles.size() / 8);
                place += seeker.follow(place, made.tiles.size() * 0.37_fx);
            });
            ASSERT_TRUE(made.has_room(place)) << place;
        }
        ASSERT_EQ(bureau.seeker(hunter).trip(), Trip::arrived);
        ASSERT_LE(distance(place, goal), made.tiles.size() / 8 + 0.001_fx);
    }
    EXPECT_GT(trips, 20);
}

TEST(Tiles, TiesGoToTheNodeNearestTheGoalAndThenToTheLowest) {
    const Content content = content_with(must(Tiles::make(3, 3, 2, {-1, -1})), TileOptions{0, Directions::four});
    EXPECT_THAT(places_on(content, {0, 0}, {4, 4}),
                ElementsAre(Vec2{0, 0}, Vec2{2, 0}, Vec2{4, 0}, Vec2{4, 2}, Vec2{4, 4}));
}

TEST(Tiles, OpenGroundIsCrossedInOneLineToTheVeryGoal) {
    const Content content = content_with(must(Tiles::make(40, 40)), TileOptions{0.4_fx});
    EXPECT_THAT(places_on(content, {1.2_fx, 0.9_fx}, {37.1_fx, 12}), ElementsAre(Vec2{37.1_fx, 12}));
}

TEST(Tiles, SmoothingTakesNoShortcutThroughASwamp) {
    const Content content = content_with(must(Tiles::parse({"...", ".9.", ".9."}, 2, {-1, -1})));
    const std::vector<Vec2> places = places_on(content, {0, 0}, {4, 0});
    EXPECT_THAT(places, testing::Contains(Vec2{2, 4}));
}

TEST(Tiles, NotEvenAPointSlipsBetweenCorners) {
    EXPECT_FALSE(content_with(must(Tiles::parse({"#.", ".#"})))[level].connects({0.5_fx, 0.5_fx}, {1.5_fx, 1.5_fx}));
}

TEST(Tiles, AnAgentFitsThroughAGapOfItsOwnWidth) {
    const Tiles tiles = must(Tiles::parse({".....", ".....", ".....", "#..##", ".....", ".....", "....."}, 0.1_fx));
    const auto fits = [&](Fixed radius) {
        return content_with(tiles, TileOptions{radius})[level].connects({0.2_fx, 0.15_fx}, {0.2_fx, 0.55_fx});
    };
    EXPECT_TRUE(fits(0.1_fx));
    EXPECT_FALSE(fits(0.101_fx));
}

TEST(Tiles, TheRoundingOfDecimalsMakesNoWallThicker) {
    Tiles tiles = must(Tiles::make(50, 1, 0.1_fx));
    tiles.fill({{1, 0}, {3, 1}}, Tiles::wall);
    EXPECT_THAT((std::array{tiles.cost(9, 0), tiles.cost(10, 0), tiles.cost(29, 0), tiles.cost(30, 0)}),
                ElementsAre(1, 0, 0, 1));
}

TEST(Tiles, AGoalInAWallIsApproachedOnlyIfOpenGroundIsClose) {
    const Content content = content_with(must(Tiles::parse({"..######"})));
    EXPECT_THAT(places_on(content, {0.5_fx, 0.5_fx}, {2.5_fx, 0.5_fx}), ElementsAre(Vec2{1.5_fx, 0.5_fx}));
    for (const Fixed x : {7.5_fx, Fixed::highest(), Fixed::lowest()})
        EXPECT_FALSE(content[level].find_path({0.5_fx, 0.5_fx}, {x, 0.5_fx}));
}

TEST(Tiles, EverythingThatDecidesAPathIsHashed) {
    const Tiles plain = must(Tiles::parse({"..", ".."}));
    const space::Box area{{0, 0}, {1, 1}};
    const std::set<std::uint64_t> hashes{content_with(plain).hash(),
                                         content_with(must(Tiles::parse({"..", ".2"}))).hash(),
                                         content_with(must(Tiles::parse({"..", ".."}, 2))).hash(),
                                         content_with(must(Tiles::parse({"..", ".."}, 1, {1, 0}))).hash(),
                                         content_with(plain, TileOptions{0.2_fx}).hash(),
                                         content_with(plain, TileOptions{.directions = Directions::four}).hash(),
                                         content_with(plain, TileOptions{.doors = {{"a", area}}}).hash(),
                                         content_with(plain, TileOptions{.doors = {{"b", area}}}).hash()};
    EXPECT_EQ(hashes.size(), 8U);
    EXPECT_TRUE(hashes.contains(content_with(must(Tiles::make(2, 2))).hash()));
}

TEST(Tiles, MistakesAreNamed) {
    EXPECT_THAT(error_of(Tiles::make(0, 3)), HasSubstr("not 0 by 3"));
    EXPECT_THAT(error_of(Tiles::make(100'000, 100'000)), HasSubstr("from 1 to 4194304 tiles"));
    EXPECT_THAT(error_of(Tiles::make(3, 3, 0)), HasSubstr("wide, not 0"));
    EXPECT_THAT(error_of(Tiles::make(3, 3, 1 << 27)), HasSubstr("beyond the limit"));
    EXPECT_THAT(error_of(Tiles::parse({"..", "."})), HasSubstr("row 2 has 1 tiles"));
    EXPECT_THAT(error_of(Tiles::parse({"..", "x."})), HasSubstr("tile 1 of row 2"));
    const auto add = [](const TileOptions& options) {
        Content content;
        return error_of(Map::add_to(content, "cave", must(Tiles::make(3, 3)), options));
    };
    EXPECT_EQ(add({2}), "cave: the agent is 4 tiles wide, and on this map can be at most 3");
    EXPECT_THAT(add({-1}), HasSubstr("radius cannot be -1"));
    EXPECT_THAT(add({.doors = {{"hatch", {{1, 0}, {1, 3}}}}}), HasSubstr("door \"hatch\" needs an area"));
}

} // namespace reprise::nav::tiles_test
