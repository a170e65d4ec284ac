#include "components.hpp"

namespace group_test {
using namespace ecs_fixture;

struct Access {
    Entities entities;
    Group<Entity, Read<Armour>> armoured;
    Group<Write<Armour>, AllOf<Cursed>> cursed;
    Group<NoneOf<Cursed, Bag>, Entity> plain;
    Group<Entity, AnyOf<Bag, Cursed>, Maybe<Write<Armour>>, Maybe<Read<Cursed>>> odd;
};
REPRISE_BUNDLE(Access, entities, armoured, cursed, plain, odd);

struct GroupTest : testing::Test, ScriptedWorld<Access> {
    GroupTest() {
        tick([](Access& a) {
            a.entities.create(Cursed{}, Armour{10});
            a.entities.create(Bag{});
            a.entities.create(Armour{12});
            a.entities.create(Armour{13}, Bag{});
            a.entities.create();
            a.entities.create(Armour{15});
        });
    }

    template <class G>
    static std::vector<std::uint32_t> indices(const G& group) {
        std::vector<std::uint32_t> found;
        for (const auto& row : group)
            found.push_back(std::get<0>(row).index);
        return found;
    }
};

TEST_F(GroupTest, MatchesItsTermsInTheOrderOfComponentNames) {
    tick([](Access& a) {
        EXPECT_THAT(indices(a.armoured), ElementsAre(2, 5, 3, 0));
        EXPECT_THAT(indices(a.plain), ElementsAre(4, 2, 5));
        EXPECT_THAT(indices(a.odd), ElementsAre(3, 0, 1));
        EXPECT_EQ(a.cursed.size(), 1U);
    });
    std::vector<int> values;
    world.each<Armour>([&](Entity, const Armour& armour) { values.push_back(armour.value); });
    EXPECT_THAT(values, ElementsAre(12, 15, 13, 10));
}

TEST_F(GroupTest, AHostSeesTheSameRowsInTheSameOrder) {
    EXPECT_THAT(indices(world.group<Armour>()), ElementsAre(2, 5, 3, 0));
    EXPECT_THAT(indices(world.group<Cursed, Armour>()), ElementsAre(0));
    EXPECT_THAT(indices(world.group<Vec3>()), IsEmpty());
    tick([](Access& a) { a.entities.disable<Armour>({5, 1}); });
    std::vector<int> values;
    for (const auto [entity, armour] : world.group<Armour>())
        values.push_back(armour.value);
    EXPECT_THAT(values, ElementsAre(12, 13, 10));
}

TEST_F(GroupTest, EveryWayOfWritingRewinds) {
    const std::uint64_t before = world.digest();
    tick([](Access& a) {
        for (auto [entity, armour, curse] : a.odd)
            if (armour != nullptr)
                armour->value += curse != nullptr ? 100 : 200;
    });
    tick([](Access& a) { a.cursed.each([](Armour& armour) { armour.value += 1000; }); });
    tick([](Access& a) {
        std::vector<std::size_t> lengths;
        for (auto [entities, armours, curses] : a.odd.spans()) {
            lengths.insert(lengths.end(), {entities.size(), armours.size()});
            for (Armour& armour : armours)
                armour.value += 10'000;
        }
        EXPECT_THAT(lengths, ElementsAre(1, 1, 1, 1, 1, 0));
    });
    tick([](Access& a) {
        std::get<0>(*a.cursed.find({0, 1})).value += 100'000;
        EXPECT_FALSE(a.cursed.find({2, 1}));
        EXPECT_EQ(std::get<1>(*a.odd.find({1, 1})), nullptr);
    });
    for (const int expected : {111'110, 11'110, 1110, 110, 10}) {
        EXPECT_EQ(world.find<Armour>({0, 1})->value, expected);
        ASSERT_TRUE(world.rewind(std::max(world.tick() - 1, 1)));
    }
    EXPECT_EQ(world.digest(), before);
}

TEST_F(GroupTest, TheLastRowFillsAGap) {
    tick([](Access& a) {
        a.entities.create(Armour{});
        a.entities.destroy({2, 1});
    });
    tick([](Access& a) { EXPECT_THAT(indices(a.armoured), ElementsAre(6, 5, 3, 0)); });
}

} // namespace group_test
