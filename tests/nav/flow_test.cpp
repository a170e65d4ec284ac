#include "nav/reference.hpp"

namespace reprise::nav::flow_test {

using namespace reference;

TEST(Flow, FieldsAgreeWithDijkstraAndLeadToAGoalPastEveryWall) {
    RandomGenerator random(5);
    int walks = 0;
    for (int round = 0; round < 30; ++round) {
        SCOPED_TRACE(round);
        const RandomLevel made(random, round % 3 == 0 ? Directions::four : Directions::any);
        const std::vector<int> sources{made.open_node(random), made.open_node(random)};
        const std::vector<Vec2> goals{made.position(sources[0]), made.position(sources[1])};
        const FlowField field = must(FlowField::make(content_with(made.tiles, made.options)[level], goals));
        const std::vector<Arc> arcs = made.arcs();
        const auto costs = dijkstra(arcs, sources);
        for (const Arc& arc : arcs) {
            const Vec2 place = made.position(arc.from);
            ASSERT_EQ(field.cost(place).has_value(), costs.contains(arc.from));
            if (!costs.contains(arc.from))
                continue;
            ASSERT_EQ(field.cost(place), made.in_units(costs.at(arc.from)));
            if (place + field.follow(place, 100) == made.position(arc.to)) {
                ASSERT_EQ(costs.at(arc.from), arc.cost + costs.at(arc.to)) << "each step is on a shortest way";
            }
        }
        for (int walk = 0; walk < 4; ++walk) {
            Vec2 place = made.position(made.open_node(random));
            if (!field.cost(place)) {
                ASSERT_EQ(field.follow(place, 1), Vec2{});
                continue;
            }
            ++walks;
            for (int tick = 0; tick < 300 && place != goals[0] && place != goals[1]; ++tick) {
                place += field.follow(place, made.tiles.size() * 0.23_fx);
                ASSERT_TRUE(made.has_room(place));
            }
            ASSERT_THAT(goals, testing::Contains(place));
        }
    }
    EXPECT_GT(walks, 80);
}

struct Reading {
    std::optional<Fixed> cost;
};
Reading reading;

struct Reader {
    Group<Entity, AllOf<Flow>> all;
    Flows flows;

    void run() const {
        for (const auto [entity] : all)
            reading.cost = flows.find(entity) != nullptr ? flows.find(entity)->cost({0.5_fx, 0.5_fx}) : std::nullopt;
    }
};
REPRISE_SYSTEM(Reader, all, flows);

WorldOptions corridor() {
    return {.content = content_with(must(Tiles::make(30, 1)), TileOptions{.doors = {{"gate", {{5, 0}, {6, 1}}}}})};
}

TEST(Flow, TheOldFieldServesUntilTheBudgetHasPaidForTheNew) {
    test_support::ScriptedWorld<Hands, FlowSystem, Reader> scripted(corridor());
    Entity flow;
    scripted.tick([&](Hands& hands) {
        hands.budget->flows = 10;
        flow = hands.entities.create(Flow(level));
    });
    std::vector<int> costs;
    for (int tick = 0; tick < 9; ++tick) {
        scripted.tick([&](Hands& hands) { hands.flows[flow].lead_to(Vec2{10.5_fx + tick, 0.5_fx}); });
        costs.push_back(reading.cost.value_or(-1).to_int());
    }
    EXPECT_THAT(costs, ElementsAre(-1, -1, 10, 10, 10, 13, 13, 13, 16));

    for (int tick = 0; tick < 3; ++tick)
        scripted.tick([](Hands& hands) { hands.doors.close("gate"); });
    EXPECT_EQ(reading.cost, std::nullopt);

    for (int tick = 0; tick < 3; ++tick)
        scripted.tick([](Hands& hands) { hands.doors.open("gate"); });
    EXPECT_EQ(reading.cost, Fixed(18));
    EXPECT_THAT(scripted.faults(), IsEmpty());
}

TEST(Flow, MistakesAreNamed) {
    test_support::ScriptedWorld<Hands, Reader, FlowSystem> scripted(corridor());
    scripted.tick([](Hands& hands) {
        Flow flow;
        flow.lead_to(Vec2{});
        hands.entities.create(flow);
    });
    EXPECT_THAT(scripted.faults(), ElementsAre(HasSubstr("FlowSystem must come before"), HasSubstr("Map of tiles")));
    EXPECT_THAT(error_of(FlowField::make(content_with(Graph{{Vec2{}}})[level], {})), HasSubstr("not a graph"));
}

} // namespace reprise::nav::flow_test
