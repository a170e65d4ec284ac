#include <cfenv>
#include <thread>

#include "components.hpp"
#include "support/allocations.hpp"

namespace world_test {
using namespace ecs_fixture;

struct Controls {
    int push = 0;
};
REPRISE_FIELDS(Controls, push);

struct Taunt {
    int kind = 0;
};
REPRISE_FIELDS(Taunt, kind);

struct Rules {
    Vector<int> stages{1};
};
REPRISE_FIELDS(Rules, stages);

struct Access {
    Input<Controls> input;
    Events<Taunt> taunts;
    Events<Cursed> curses;
    Setup<Rules> rules;
    Random dice;
    Random other_dice;
    CurrentTick tick;
    Scratch<std::vector<Bag>> scratch;
    Local<float> number;
    Faults faults;
};
REPRISE_BUNDLE(Access, input, taunts, curses, rules, dice, other_dice, tick, scratch, number, faults);

template <int Number>
struct Phases {
    Cues<Armour> cues;

    void initialize() { cues.emit({10 + Number}); }
    void run() { cues.emit({20 + Number}); }
    void dispose() { cues.emit({30 + Number}); }
    static std::string reprise_name() { return "Phases" + std::to_string(Number); }
    friend REPRISE_SYSTEM(Phases, cues);
};

/// Uses most of what a tick can do, in a cycle.
struct Churn {
    Entities entities;
    CurrentTick tick;
    Input<Controls> input;
    Group<Entity, Write<Bag>> bags;
    Write<Armour> armour;
    Receiver<Destroyed> deaths;
    Local<Map<Entity, String>> names;
    Cues<Armour> cues;
    Views views;

    void run() {
        const Entity born = entities.create(Bag{{"a name that is too long for any small-string buffer"}});
        views.show<Bag>(born);
        (*names)[born] = "newcomer";
        for (auto [entity, bag] : bags) {
            bag.items.push_back("more");
            if (Armour* worn = armour.find(entity))
                worn->value += input[0].push;
            else
                entities.add(entity, Armour{});
            if (entities.clock(entity) == 10)
                entities.destroy(entity);
        }
        while (const auto death = deaths.pop())
            cues.emit({static_cast<int>(names->erase(death->entity))}, static_cast<std::uint64_t>(input[0].push));
    }
};
REPRISE_SYSTEM(Churn, entities, tick, input, bags, armour, deaths, names, cues, views);

World churning_world() {
    return World::create(Schedule().add<Churn>(), {.history = 8}).value();
}

void roll_back_often(World& world, TickInput& input, int rounds) {
    for (int round = 0; round < rounds; ++round) {
        const Tick target = world.tick() + 1;
        static_cast<void>(world.rewind(world.oldest_tick()));
        input.held<Controls>(0).push = round % 3;
        while (world.tick() < target) {
            world.step(input);
            static_cast<void>(world.checksum());
        }
        static_cast<void>(world.poll_cues());
        static_cast<void>(world.poll_views());
    }
}

template <class... Systems>
std::string refusal(const WorldOptions& options = {}) {
    const Result<World> world = World::create(Schedule().add<Systems...>(), options);
    return world ? "" : world.error().text();
}

namespace elsewhere {
struct Armour {
    bool shiny = false;
};
REPRISE_FIELDS(Armour, shiny);

struct Clashing {
    Read<Armour> armour;
    Input<Taunt> input;
    Immutable<int> missing;
    void run() {}
};
REPRISE_SYSTEM(Clashing, armour, input, missing);
} // namespace elsewhere

TEST(World, RunsPhasesInOrderAndDisposesInReverse) {
    World world = World::create(Schedule().add<Phases<1>, Phases<2>>(), {.history = 4}).value();
    world.step();
    World copy = world.clone();
    EXPECT_THAT(copy.poll_cues(), IsEmpty());
    world.dispose();
    std::vector<int> order;
    for (const CueEvent& event : world.poll_cues())
        if (event.state == CueState::confirmed)
            order.push_back(event.as<Armour>()->value);
    EXPECT_THAT(order, ElementsAre(11, 12, 21, 22, 32, 31));
}

TEST(World, RefusesAContradictorySchedule) {
    EXPECT_EQ((refusal<Churn, Churn>()), "the schedule has two systems named Churn");
    EXPECT_EQ((refusal<Churn, elsewhere::Clashing>()),
              "Clashing.armour names a component Armour, and so does a different type; give one a reprise_name()\n"
              "Clashing.input reads input as Taunt, but an earlier field reads it as Controls\n"
              "Clashing.missing needs exactly one item of its type in the content");
    EXPECT_THAT(refusal<Churn>({.setup = Rules{}}), HasSubstr("no system has a Setup<Rules> field"));
    EXPECT_THAT(refusal<Churn>({.players = 9}), HasSubstr("from 1 to 8 players"));
    EXPECT_THAT(refusal<Churn>({.history = -1}), HasSubstr("history is from 0"));
}

TEST(World, GivesSystemsTheirInput) {
    ScriptedWorld<Access> game({.players = 3, .setup = Rules{{4, 5}}});
    TickInput input = game.world.blank_input();
    input.held<Controls>(1).push = 7;
    input.set_connected(2, false);
    for (const auto& [player, kind] : {std::pair{2, 1}, {0, 2}, {2, 3}})
        ASSERT_TRUE(input.add_event(player, Taunt{kind}));
    ASSERT_TRUE(input.add_event(1, Cursed{}));
    EXPECT_THAT(input.add_event(0, Armour{}).error().text(), HasSubstr("no system has an Events<Armour> field"));
    game.tick(
        [](Access& a) {
            std::vector<int> taunts;
            for (auto [player, taunt] : a.taunts)
                taunts.push_back(10 * player + taunt.kind);
            EXPECT_THAT(taunts, ElementsAre(2, 21, 23));
            EXPECT_EQ(a.input[1].push, 7);
            EXPECT_EQ(a.input[5].push, 0);
            EXPECT_TRUE(a.input.connected(1));
            EXPECT_FALSE(a.input.connected(2));
            EXPECT_THAT(a.rules->stages, ElementsAre(4, 5));
            a.faults.report("my own");
        },
        &input);
    EXPECT_THAT(game.faults(), ElementsAre("tick 0, Scripted: my own"));
    for (std::size_t count = 1; count < TickInput::max_events; ++count)
        ASSERT_TRUE(input.add_event(0, Taunt{}));
    EXPECT_THAT(input.add_event(0, Taunt{}).error().text(), HasSubstr("at most 16 events"));
}

TEST(World, RandomStreamsFollowTheSeedAndRewind) {
    const auto draws = [](std::uint64_t seed) {
        ScriptedWorld<Access> game({.seed = seed, .history = 1});
        std::vector<std::uint64_t> drawn;
        game.tick([&](Access& a) { drawn = {a.other_dice->next(), a.dice->next()}; });
        EXPECT_TRUE(game.world.rewind(0));
        game.tick([&](Access& a) { EXPECT_EQ(a.dice->next(), drawn[1]); });
        EXPECT_NE(drawn[0], drawn[1]);
        return drawn;
    };
    EXPECT_EQ(draws(1), draws(1));
    EXPECT_NE(draws(1), draws(2));
}

TEST(World, ScratchMemoryLastsOneTickEvenIfItHoldsContainers) {
    ScriptedWorld<Access> game;
    for (int round = 0; round < 40; ++round) {
        game.tick([&](Access& a) {
            EXPECT_EQ(*a.tick, game.world.tick());
            EXPECT_TRUE(a.scratch->empty());
            a.scratch->assign(3, Bag{{"rope", "torch"}});
            EXPECT_NE(a.scratch->front().items[0].data(), a.scratch->back().items[0].data());
        });
        ASSERT_TRUE(game.world.rewind(game.world.tick() - (round % 4 == 3 ? 2 : 0)));
    }
}

TEST(World, RewindsOnlyWithinItsHistory) {
    World world = churning_world();
    for (int round = 0; round < 20; ++round)
        world.step();
    EXPECT_EQ(world.rewind(11).error().text(), "cannot rewind to tick 11: history reaches from tick 12 to 20");
    EXPECT_FALSE(world.rewind(21));
    world.confirm(15);
    EXPECT_FALSE(world.rewind(14));
    EXPECT_TRUE(world.rewind(15));
}

TEST(World, ACloneIsEqualAndIndependent) {
    std::optional<World> original = churning_world();
    TickInput input = original->blank_input();
    roll_back_often(*original, input, 30);
    World copy = original->clone(8);
    const std::uint64_t at_cloning = copy.digest();
    for (int round = 0; round < 5; ++round)
        original->step(input);
    EXPECT_EQ(copy.digest(), at_cloning);
    const std::pair expected{original->checksum(), original->digest()};
    original.reset();
    for (int round = 0; round < 5; ++round)
        copy.step(input);
    EXPECT_EQ(std::pair(copy.checksum(), copy.digest()), expected);
}

TEST(World, AStepSetsAndRestoresTheRoundingMode) {
    const auto third = [](int mode) {
        ScriptedWorld<Access> game;
        std::fesetround(mode);
        game.tick([](Access& a) { *a.number = 1.0F / static_cast<float>(3 + *a.tick); });
        const volatile float three = 3;
        const volatile float outside = 1 / three;
        std::fesetround(FE_TONEAREST);
        return std::pair(game.world.local<float>("Scripted.access.number"), +outside);
    };
    EXPECT_EQ(third(FE_DOWNWARD).first, third(FE_UPWARD).first);
    EXPECT_LT(third(FE_DOWNWARD).second, third(FE_UPWARD).second);
}

TEST(World, AllocatesNothingOnceWarm) {
    World world = churning_world();
    TickInput input = world.blank_input();
    roll_back_often(world, input, 60);
    const auto before = test_support::allocation_count();
    roll_back_often(world, input, 300);
    EXPECT_EQ(test_support::allocation_count(), before);
    EXPECT_EQ(world.tick(), 360);
    EXPECT_EQ(world.entities().count(), 10U);
}

TEST(World, ManyRunOnManyThreads) {
    std::array<std::uint64_t, 3> digests{};
    std::vector<std::thread> threads;
    threads.reserve(digests.size());
    for (std::uint64_t& digest : digests) {
        threads.emplace_back([&digest] {
            World world = churning_world();
            TickInput input = world.blank_input();
            roll_back_often(world, input, 100);
            digest = world.digest();
        });
    }
    for (std::thread& thread : threads)
        thread.join();
    EXPECT_THAT(digests, testing::Each(digests[0]));
}

TEST(WorldDeathTest, RefusesMisuse) {
    ScriptedWorld<Access> game({.players = 2});
    World& world = game.world;
    EXPECT_DEATH(world.step(churning_world().blank_input()), "for another kind of world");
    EXPECT_DEATH(game.tick([&](Access&) { world.step(); }), "while its systems run");
    EXPECT_DEATH(game.tick([&](Access&) { static_cast<void>(world.checksum()); }), "while its systems run");
    EXPECT_DEATH(static_cast<void>(world.resource<Armour>()), "no system has this resource");
    EXPECT_DEATH(static_cast<void>(world.blank_input().held<Taunt>(0)), "not the type of the game's held input");
    EXPECT_DEATH(world.blank_input().set_connected(2, true), "no such player");
    world.dispose();
    EXPECT_DEATH(world.step(), "disposed of");
}

} // namespace world_test
