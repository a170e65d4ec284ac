#include "components.hpp"

namespace entities_test {
using namespace ecs_fixture;

struct Access {
    Entities entities;
    Write<Armour> armour;
    Write<Bag> bags;
    Read<Cursed> cursed;
    Group<Entity, Write<Armour>> armoured;
};
REPRISE_BUNDLE(Access, entities, armour, bags, cursed, armoured);

struct Unknown {};
REPRISE_FIELDS(Unknown);

struct EntitiesTest : testing::Test, ScriptedWorld<Access> {
    std::vector<Entity> create(int count) {
        std::vector<Entity> made;
        tick([&](Access& a) {
            for (int value = 0; value < count; ++value)
                made.push_back(a.entities.create(Armour{value}));
        });
        return made;
    }
    std::vector<Entity> children_of(Entity parent) const {
        std::vector<Entity> found;
        for (const Entity child : world.entities().children(parent))
            found.push_back(child);
        return found;
    }
};

TEST_F(EntitiesTest, AStaleHandleNeverFindsTheNewcomer) {
    const Entity old = create(1)[0];
    tick([&](Access& a) { EXPECT_TRUE(a.entities.destroy(old)); });
    const Entity newcomer = create(1)[0];
    EXPECT_EQ(newcomer, (Entity{old.index, 2}));
    tick([&](Access& a) {
        EXPECT_FALSE(a.entities.alive(old));
        EXPECT_FALSE(a.entities.destroy(old));
        EXPECT_EQ(a.armour.find(old), nullptr);
        EXPECT_FALSE(a.armoured.contains(old));
        a.armour[old].value = 9;
        a.entities.add(old, Cursed{});
        a.entities.remove<Armour>(Entity{});
        a.bags[newcomer].items.push_back("thrown away");
    });
    EXPECT_EQ(world.find<Armour>(newcomer)->value, 0);
    EXPECT_THAT(faults(), ElementsAre("tick 3, Scripted: cannot access Armour: entity 0v1 no longer exists",
                                      "tick 3, Scripted: cannot add Cursed: entity 0v1 no longer exists",
                                      "tick 3, Scripted: cannot remove Armour: the handle is null",
                                      "tick 3, Scripted: cannot access Bag: entity 0v2 has none"));
    ASSERT_TRUE(world.rewind(3));
    EXPECT_THAT(faults(), IsEmpty());
}

TEST_F(EntitiesTest, ChangesShowWhenTheSystemReturns) {
    const std::vector<Entity> first = create(100);
    Entity born;
    tick([&](Access& a) {
        int visited = 0;
        for (auto [entity, armour] : a.armoured) {
            born = a.entities.create(Armour{-1}, Bag{{"seed"}});
            a.entities.add(entity, Cursed{});
            a.entities.destroy(first[99]);
            armour.value += 1000;
            ++visited;
        }
        EXPECT_EQ(visited, 100);
        EXPECT_TRUE(a.entities.alive(born));
        EXPECT_FALSE(a.armour.has(born));
        EXPECT_FALSE(a.entities.alive(first[99]));
        EXPECT_EQ(a.armour[first[99]].value, 1099);
        EXPECT_FALSE(a.cursed.has(first[0]));
        EXPECT_EQ(a.entities.count(), 199U);
    });
    EXPECT_EQ(world.find<Bag>(born)->items[0], "seed");
    EXPECT_EQ(world.find<Armour>(first[5])->value, 1005);
    EXPECT_NE(world.find<Cursed>(first[5]), nullptr);
    EXPECT_EQ(world.find<Armour>(first[99]), nullptr);
    EXPECT_THAT(faults(), IsEmpty());
}

TEST_F(EntitiesTest, ADisabledComponentIsAbsentButKeepsItsValue) {
    const Entity entity = create(4)[3];
    tick([&](Access& a) { a.entities.disable<Armour>(entity); });
    EXPECT_EQ(world.find<Armour>(entity), nullptr);
    EXPECT_TRUE(world.entities().disabled<Armour>(entity));
    tick([&](Access& a) {
        EXPECT_EQ(a.armoured.size(), 3U);
        a.entities.enable<Armour>(entity);
    });
    EXPECT_EQ(world.find<Armour>(entity)->value, 3);
    EXPECT_FALSE(world.entities().disabled<Armour>(entity));
}

TEST_F(EntitiesTest, DestroyingCascadesToAllDescendants) {
    const std::vector<Entity> e = create(5);
    tick([&](Access& a) {
        a.entities.set_parent(e[2], e[0]);
        a.entities.set_parent(e[1], e[0]);
        a.entities.set_parent(e[3], e[1]);
        a.entities.set_parent(e[0], e[3]);
    });
    EXPECT_THAT(faults(), ElementsAre(HasSubstr("that would be a cycle")));
    EXPECT_THAT(children_of(e[0]), ElementsAre(e[2], e[1]));
    EXPECT_EQ(world.entities().parent(e[3]), e[1]);
    tick([&](Access& a) {
        a.entities.set_parent(e[2], {});
        a.entities.destroy(e[0]);
        a.entities.set_parent(e[4], e[0]);
    });
    EXPECT_EQ(world.entities().count(), 1U);
    EXPECT_TRUE(world.entities().alive(e[2]));
    ASSERT_TRUE(world.rewind(2));
    EXPECT_THAT(children_of(e[0]), ElementsAre(e[2], e[1]));
}

TEST_F(EntitiesTest, AVeryDeepChainIsDestroyedWithoutRecursion) {
    const std::vector<Entity> chain = create(30'000);
    tick([&](Access& a) {
        for (std::size_t link = 1; link < chain.size(); ++link)
            a.entities.set_parent(chain[link], chain[link - 1]);
        a.entities.destroy(chain[0]);
    });
    EXPECT_EQ(world.entities().count(), 0U);
}

TEST_F(EntitiesTest, AnUndeclaredComponentIsAFaultThatSaysWhatToDo) {
    tick([](Access& a) { a.entities.create(Unknown{}, Armour{}); });
    EXPECT_THAT(faults(), ElementsAre(HasSubstr("Schedule::declare<Unknown>()")));
}

TEST_F(EntitiesTest, AFrozenClockStandsStill) {
    world.step();
    const Entity entity = create(1)[0];
    std::string seen;
    for (int round = 0; round < 11; ++round) {
        tick([&](Access& a) {
            seen += std::to_string(a.entities.clock(entity)) + (a.entities.frozen(entity) ? "* " : " ");
            if (round == 1 || round == 2)
                a.entities.freeze(entity, round == 1 ? 3 : 1);
            if (round == 6)
                a.entities.freeze(entity, std::numeric_limits<Tick>::max());
            if (round == 8)
                a.entities.thaw(entity);
        });
    }
    EXPECT_EQ(seen, "1 2 2* 2* 2* 3 4 4* 4* 5 6 ");
}

} // namespace entities_test
