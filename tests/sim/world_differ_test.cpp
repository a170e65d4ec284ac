#include <gmock/gmock.h>

#include <reprise/sim.hpp>

#include "sim/internal/world_differ.hpp"
#include "support/scripted.hpp"

namespace world_differ_test {
using namespace reprise;
using testing::ElementsAre;

struct Spot {
    int x = 0;
    int y = 0;
};
REPRISE_FIELDS(Spot, x, y);
struct Worth {
    int coins = 0;
};
REPRISE_FIELDS(Worth, coins);

struct Hands {
    Entities entities;
    Write<Spot> spots;
    Write<Worth> worths;
    WriteResource<Worth> bank;
};
REPRISE_BUNDLE(Hands, entities, spots, worths, bank);

struct WorldDiffer : testing::Test {
    WorldDiffer() {
        for (auto* side : {&left, &right})
            side->tick([&](Hands& hands) {
                first = hands.entities.create(Spot{1, 2}, Worth{3});
                second = hands.entities.create(Spot{});
            });
        left.tick([](Hands&) {});
        right.tick([&](Hands& hands) {
            hands.spots[first] = {5, 6};
            hands.entities.remove<Worth>(first);
            hands.entities.destroy(second);
            hands.bank->coins = 9;
        });
        right.tick([](Hands& hands) { hands.entities.create(Spot{}); });
    }

    [[nodiscard]] detail::WorldDiffer differ(std::size_t most = SIZE_MAX) {
        const auto keep = [this, most](const detail::WorldChange& change) {
            lines.push_back(to_string(change.owner) + " " + std::string(change.name) + " " + change.field + ": " +
                            change.left.value_or("-") + " / " + change.right.value_or("-"));
            return lines.size() < most;
        };
        return {detail::WorldReader(left.world), detail::WorldReader(right.world), keep};
    }

    test_support::ScriptedWorld<Hands> left;
    test_support::ScriptedWorld<Hands> right;
    Entity first;
    Entity second;
    std::vector<std::string> lines;
};

TEST_F(WorldDiffer, ListsEveryDifferenceByEntityAndThenTheResources) {
    EXPECT_TRUE(differ().compare_all());
    EXPECT_THAT(lines, ElementsAre("0v1 Worth : present / -", "0v1 Spot x: 1 / 5", "0v1 Spot y: 2 / 6",
                                   "1v1 (entity) : alive / -", "1v2 (entity) : - / alive", "null Worth coins: 0 / 9"));
}

TEST_F(WorldDiffer, StopsWhenTheVisitorSaysSo) {
    EXPECT_FALSE(differ(2).compare_all());
    EXPECT_EQ(lines.size(), 2U);
}

TEST_F(WorldDiffer, PrintsValuesAndLeavesSomeToTheCaller) {
    detail::WorldDiffer walk = differ();
    walk.printing.emplace();
    walk.compares_itself = [](Entity, const detail::NamedValue* own, const detail::NamedValue*) {
        return own->name == "Spot";
    };
    EXPECT_TRUE(walk.compare_values(first));
    EXPECT_THAT(lines, ElementsAre("0v1 Worth : {coins: 3} / -"));
}

TEST_F(WorldDiffer, TheFirstDifferenceNamesTheEntityThatTookAnIndex) {
    left.tick([&](Hands& hands) {
        hands.spots[first] = {5, 6};
        hands.entities.remove<Worth>(first);
    });
    EXPECT_EQ(first_difference(left.world, right.world).value().text(),
              "tick 2, entity 1v1, (entity): alive against replaced by 1v2");
}

} // namespace world_differ_test
