#include <reprise/space/casts.hpp>

#include "nav/reference.hpp"

namespace reprise::nav::graph_test {

using namespace reference;

TEST(Graph, PathsAreAsShortAsDijkstrasWhateverTheBudgetAndTheDoors) {
    RandomGenerator random(4);
    std::array<int, 2> outcomes{};
    for (int round = 0; round < 60; ++round) {
        SCOPED_TRACE(round);
        constexpr int count = 40;
        Graph graph;
        for (int node = 0; node < count; ++node)
            graph.add({node * 3 - 50, random.between(-60, 60)});
        const Door door{"gate", space::Box::around({random.between(-15, 15) * 3 - 0.5_fx, 0.37_fx}, {0.13_fx, 30})};
        const bool is_closed = round % 2 == 0;
        std::vector<Arc> arcs;
        for (int link = 0; link < 100; ++link) {
            Link made{random.between(0, count - 1), random.between(0, count - 1), static_cast<Travel>(link % 4)};
            const Vec2 line = graph.nodes[made.to] - graph.nodes[made.from];
            // In some rounds links cost less than their length, or nothing.
            if (random.chance(0.3_fx))
                made.cost = round % 3 == 0 ? random.between(0, 9) : length(line) * random.between(0.7_fx, 3_fx);
            graph.links.push_back(made);
            if (!is_closed || !space::cast(space::Ray{graph.nodes[made.from], line, length(line)}, door.area))
                arcs.push_back({made.from, made.to, made.cost.value_or(length(line)).raw()});
        }
        const Content content = content_with(graph, std::vector{door});
        Bureau bureau(content, random.between(1, 12));
        if (is_closed)
            bureau.tick([](Hands& hands) { hands.doors.close("gate"); });
        const int from = random.between(0, count - 1);
        const auto costs = dijkstra(arcs, {from});
        for (int to = from % 5 + 1; to < count; to += 5) {
            const Entity entity = bureau.ask(graph.nodes[from], graph.nodes[to]);
            ++outcomes[costs.count(to)];
            if (!costs.contains(to)) {
                ASSERT_EQ(bureau.seeker(entity).trip(), Trip::no_path) << "on the tick of the question";
                continue;
            }
            bureau.await(entity);
            std::vector<int> nodes;
            for (const Waypoint& waypoint : bureau.path(entity))
                nodes.push_back((waypoint.position.x.to_int() + 50) / 3);
            ASSERT_EQ(std::pair(nodes.front(), nodes.back()), std::pair(from, to));
            ASSERT_EQ(cost_along(nodes, arcs), costs.at(to));
            if (!is_closed) {
                const Path path = content[level].find_path(graph.nodes[from], graph.nodes[to]).value();
                ASSERT_EQ(path.cost.raw(), costs.at(to));
                ASSERT_EQ(path.waypoints, bureau.path(entity));
            }
        }
    }
    EXPECT_GT(outcomes[0], 50);
    EXPECT_GT(outcomes[1], 150);
}

/// A floor, a ledge that takes two jumps, and a pit with no way out.
Graph tower() {
    Graph graph{{{0, 0}, {10, 0}, {14, 8}, {30, -20}}, {{1, 2, Travel::jump, {}, 1}, {2, 3, Travel::fall}}, 1};
    graph.join(0, 1);
    return graph;
}

TEST(Graph, WaypointsSayHowToTravelAndLinksGoOneWay) {
    const Content content = content_with(tower());
    EXPECT_THAT(content[level].find_path({1, 0}, {29, -20}).value().waypoints,
                ElementsAre(Waypoint{{0, 0}}, Waypoint{{10, 0}}, Waypoint{{14, 8}, Travel::jump, 1},
                            Waypoint{{30, -20}, Travel::fall}));
    EXPECT_FALSE(content[level].connects({30, -20}, {0, 0}));
}

TEST(Graph, FromTheSideAGoalInTheAirMeansTheGroundBeneath) {
    EXPECT_EQ(content_with(tower())[level].find_path({0, 0}, {12, 5}).value().waypoints.back().position, (Vec2{10, 0}));
}

TEST(Graph, SteeringJumpsFinishesAJumpAndRecoversFromAMiss) {
    Bureau bureau(content_with(tower()));
    const Entity hero = bureau.ask({3, 0}, {14, 8});
    const auto steer = [&](Vec2 place, Footing footing, Vec2 goal = {14, 8}) {
        Steering steering;
        bureau.tick([&](Hands& hands) {
            hands.seekers[hero].go_to(goal);
            steering = hands.seekers[hero].steer(place, footing);
        });
        return std::pair(steering.x.to_int(), steering.jump);
    };
    EXPECT_EQ(steer({3, 0}, {true}), std::pair(7, false)) << "it does not go back to the nearest node";
    EXPECT_EQ(steer({11, 0}, {true}, {Fixed::highest(), 0}), std::pair(3, true));
    EXPECT_EQ(steer({12, 3}, {false, true}), std::pair(2, false)) << "a goal with no path ends no jump";
    EXPECT_EQ(steer({13, 4}, {}), std::pair(1, true));
    EXPECT_EQ(steer({13, 6}, {}), std::pair(1, false)) << "it has used its air jump";
    steer({2, 1}, {});
    EXPECT_EQ(steer({2, 0}, {true}), std::pair(0, false));
    EXPECT_EQ(steer({2, 0}, {true}), std::pair(8, false));
}

TEST(Graph, ASeekerOnALongLinkFinishesItWhileItsGoalMoves) {
    Graph graph{{{0, 0}, {10, 0}, {10, 10}}};
    graph.join(0, 1);
    graph.join(1, 2);
    Bureau bureau(content_with(graph));
    Vec2 place;
    const Entity hunter = bureau.ask(place, {10, 10});
    for (int tick = 0; tick < 20; ++tick)
        bureau.tick([&](Hands& hands) {
            hands.seekers[hunter].go_to({10, 11 + tick});
            place += hands.seekers[hunter].follow(place, 1);
        });
    EXPECT_EQ(place, (Vec2{10, 10}));
}

TEST(Graph, MistakesAreNamed) {
    const auto add = [](const Graph& graph) {
        Content content;
        return error_of(Map::add_to(content, "cliff", graph));
    };
    const std::vector<Vec2> two{{0, 0}, {1, 0}};
    EXPECT_THAT(add({}), HasSubstr("from 1 to"));
    EXPECT_EQ(add({two, {{0, 1}, {1, 2}}}), "cliff: link 1 names node 2, but the graph has 2 nodes");
    EXPECT_THAT(add({two, {{0, 1, Travel::walk, -1}}}), HasSubstr("link 0 has a negative cost"));
    EXPECT_THAT(add({two, {{0, 1, Travel::walk, Fixed::highest()}}}), HasSubstr("could cost more than"));
    EXPECT_THAT(add({{{1, 1}, {0, 0}, {1, 1}}}), HasSubstr("nodes 0 and 2 are in the same place"));
    EXPECT_THAT(add({{{Fixed::lowest(), 0}}}), HasSubstr("node 0 lies beyond"));
}

} // namespace reprise::nav::graph_test
