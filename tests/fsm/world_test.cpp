#include <reprise/sim.hpp>

#include "fsm/logged.hpp"
#include "support/allocations.hpp"

namespace reprise::world_test {

using logged::Ping;
using testing::HasSubstr;

int handler_calls = 0;

struct Work {
    int done = 0;
};
REPRISE_FIELDS(Work, done);

struct Shop {
    using Events = Messages<Ping>;
    Write<Work> work;
    Random random;
};
REPRISE_BUNDLE(Shop, work, random);
using Self = fsm::Self<Shop>;

/// Has padding, which it fills with rubbish.
struct Busy {
    bool odd = false;
    std::int64_t ticks = 0;

    void enter(Self) const { ++handler_calls; }
    void exit(Self) const { ++handler_calls; }
    void update(Self self) {
        const Busy before = *this;
        std::memset(static_cast<void*>(this), 0xcd, sizeof *this);
        odd = !before.odd;
        ticks = before.ticks + 1;
        ++self.get<Work>().done;
    }
};
REPRISE_FIELDS(Busy, odd, ticks);

constexpr Ref<fsm::InstructionSet> worker("worker");
constexpr Ref<fsm::InstructionSet> restless("restless");

Content make_content() {
    Content content;
    fsm::Builder<Self> steady;
    steady.state("busy", Busy{}).timeout(4, "idle");
    steady.state("idle").on<Ping>("echo");
    steady.state("echo");
    must(steady.add_to(content, "worker"));

    const auto now_and_then = [](Self self) { return self->random->below(5) == 0; };
    fsm::Builder<Self> states;
    states.state("shift", Busy{}).timeout(11, "off").when(fsm::push("break"), now_and_then);
    states.state("lift", Busy{}).in("shift").timeout(2, "carry");
    states.state("carry").in("shift").timeout(3, "lift");
    states.state("break", Busy{}).timeout(2, fsm::pop());
    states.state("off").when("shift", now_and_then);
    must(states.add_to(content, "restless"));

    fsm::Builder<logged::Self> foreign;
    foreign.state("x");
    must(foreign.add_to(content, "foreign"));
    return content;
}

struct Marked {};
REPRISE_FIELDS(Marked);

struct Hands {
    Entities entities;
    Read<Marked> marked;
    fsm::Machines<Self> machines;
};
REPRISE_BUNDLE(Hands, entities, marked, machines);

/// Sends any machine that has just reached "echo" on to "busy".
struct Echo {
    fsm::Machines<Self> machines;
    Local<Vector<std::uint64_t>> seen;

    void react(const fsm::StateChanged& change) {
        seen->push_back(change.to);
        if (change.to == name_id("echo"))
            machines.transit(change.entity, "busy");
    }
};
REPRISE_SYSTEM(Echo, machines, seen);

template <class... More>
struct Stage : test_support::TestMatch<Hands, More..., fsm::System<Shop>> {
    explicit Stage(Ref<fsm::InstructionSet> set, int count = 1) : Stage::TestMatch(make_content()) {
        this->step([&](const Hands& hands) {
            for (int made = 0; made < count; ++made)
                entity = hands.entities.create(fsm::Machine(set), Work{});
        });
    }
    [[nodiscard]] std::string_view state() const {
        return this->world.template find<fsm::Machine>(entity)->state(this->world.content());
    }
    [[nodiscard]] int done() const { return this->world.template find<Work>(entity)->done; }

    Entity entity;
};

TEST(MachineInWorld, StandsStillWhileFrozen) {
    Stage<> stage(worker);
    stage.step([&](const Hands& hands) { hands.entities.freeze(stage.entity, 10); });
    stage.step([&](const Hands& hands) { hands.machines.act(stage.entity); });
    stage.steps(9);
    EXPECT_EQ(stage.done(), 2);
    stage.steps(2);
    EXPECT_EQ(stage.state(), "busy");
    stage.step();
    EXPECT_EQ(stage.state(), "idle");
    EXPECT_EQ(stage.done(), 4);
}

struct Queue {
    Local<Vector<std::uint32_t>> order;
};
REPRISE_BUNDLE(Queue, order);

struct Usher {
    Entities entities;
    fsm::Machines<fsm::Self<Queue>> machines;
};
REPRISE_BUNDLE(Usher, entities, machines);

TEST(MachineInWorld, ActsOnceATickInAnOrderThatIgnoresHowStatesWereDeclared) {
    for (const std::array<const char*, 2>& names : {std::array{"even", "odd"}, std::array{"odd", "even"}}) {
        fsm::Builder<fsm::Self<Queue>> states;
        states.state(names[0]);
        states.state(names[1]);
        states.default_action([](fsm::Self<Queue> self) { self->order->push_back(self.entity().index); });
        Content content;
        const std::array sets{must(states.add_to(content, "first")), must(states.add_to(content, "second"))};

        test_support::TestMatch<Usher, fsm::System<Queue>> stage(content);
        stage.step([&](const Usher& usher) {
            for (int index = 0; index < 72; ++index)
                usher.entities.create(fsm::Machine(sets[index < 67 ? 0 : 1]));
        });
        stage.step([&](const Usher& usher) {
            for (std::uint32_t index = 0; index < 72; ++index)
                usher.machines.transit({index, 1}, index % 2 == 0 ? "even" : "odd");
        });

        Vector<std::uint32_t> expected;
        for (std::uint32_t index = 0; index < 72; ++index)
            expected.push_back(index);
        for (std::uint32_t index = 0; index < 64; ++index)
            expected.push_back(index % 32 * 2 + index / 32);
        for (const std::uint32_t index : {64U, 66U, 65U, 67U, 69U, 71U, 68U, 70U})
            expected.push_back(index);
        EXPECT_EQ(stage.world.local<Vector<std::uint32_t>>("reprise.Machines<Queue>.machines.access.order"), expected);
    }
}

/// When the first machine reaches "done", sends the third there too.
struct Meddler {
    fsm::Machines<Self> machines;
    void react(const fsm::StateChanged& change) {
        if (change.entity.index == 0 && change.to == name_id("done"))
            machines.transit({2, 1}, "done");
    }
};
REPRISE_SYSTEM(Meddler, machines);

TEST(MachineInWorld, NeighboursInOneStateEachFollowTheirOwnChangesAndClocks) {
    fsm::Builder<Self> states;
    states.state("count", [](Self self) {
        if ((self.get<Work>().done += self.elapsed()) == 101)
            self.transit("done");
    });
    states.state("done", [](Self self) { self.get<Work>().done = -1; });
    Content content;
    const fsm::Machine machine(must(states.add_to(content, "counter")));
    test_support::TestMatch<Hands, Meddler, fsm::System<Shop>> stage(content);
    stage.step([&](const Hands& hands) {
        for (const int done : {100, 10, 20, 30, 40})
            hands.entities.create(machine, Work{done});
        hands.entities.freeze({3, 1}, 1);
    });
    const auto all_done = [&] {
        std::vector<int> done;
        stage.world.each<Work>([&](Entity, const Work& work) { done.push_back(work.done); });
        return done;
    };
    stage.step();
    EXPECT_THAT(all_done(), testing::ElementsAre(101, 11, -1, 30, 41));
    stage.step();
    EXPECT_THAT(all_done(), testing::ElementsAre(-1, 13, -1, 31, 43));
}

TEST(MachineInWorld, GetFindsEachEntitysOwnComponentInEveryTable) {
    Stage<> stage(worker, 2);
    std::array<Entity, 2> others;
    stage.step([&](const Hands& hands) {
        others = {hands.entities.create(fsm::Machine(worker), Work{10}, Marked{}),
                  hands.entities.create(fsm::Machine(worker))};
    });
    stage.step([&](const Hands& hands) { hands.machines.act(stage.entity); });
    EXPECT_EQ(stage.world.find<Work>({0, 1})->done, 3);
    EXPECT_EQ(stage.done(), 4);
    EXPECT_EQ(stage.world.find<Work>(others[0])->done, 12);
    EXPECT_THAT(stage.faults(), HasSubstr(to_string(others[1])));
}

TEST(MachineInWorld, RewindingRunsNoHandler) {
    Stage<> stage(worker);
    stage.steps(6);
    const std::uint64_t checksum = stage.world.checksum();
    const int calls = handler_calls;
    must(stage.world.rewind(2));
    EXPECT_EQ(handler_calls, calls);
    EXPECT_EQ(stage.world.find<fsm::Machine>(stage.entity)->data<Busy>(stage.world.content())->ticks, 2);
    stage.steps(5);
    EXPECT_EQ(handler_calls, calls + 1);
    EXPECT_EQ(stage.world.checksum(), checksum);
}

TEST(MachineInWorld, ReactionsSeeEachChangeAndTheirRequestsAreQueued) {
    Stage<Echo> stage(worker);
    stage.steps(4);
    stage.step([&](const Hands& hands) {
        EXPECT_TRUE(hands.machines.deliver(stage.entity, Ping{}));
        EXPECT_EQ(hands.machines.state(stage.entity), "busy");
    });
    EXPECT_THAT(stage.world.local<Vector<std::uint64_t>>("Echo.seen"),
                testing::ElementsAre(name_id("busy"), name_id("idle"), name_id("echo"), name_id("busy")));
    EXPECT_EQ(stage.faults(), "");
}

TEST(MachineInWorld, WrongEntitiesAndInstructionsAreFaults) {
    Stage<> stage(Ref<fsm::InstructionSet>("foreign"));
    EXPECT_THAT(stage.faults(), HasSubstr("nothing will run \"foreign\""));
    stage.step([&](const Hands& hands) {
        hands.machines.transit(stage.entity, "x");
        hands.machines.pop({});
        hands.entities.create(fsm::Machine(Ref<fsm::InstructionSet>("missing")));
    });
    EXPECT_THAT(stage.faults(), testing::AllOf(HasSubstr("built for another Self"), HasSubstr("null has no machine"),
                                               HasSubstr("no such instruction set")));
    EXPECT_EQ(stage.state(), "");
}

TEST(MachineInWorld, LoadedSaveHasTheSameChecksumFromThenOn) {
    Stage<> stage(restless, 20);
    for (int round = 0; round < 8; ++round) {
        World loaded = must(load(stage.game, save(stage.game, stage.world), {stage.world.content()})).world;
        for (int tick = 0; tick < 5; ++tick) {
            ASSERT_EQ(loaded.checksum(), stage.world.checksum());
            loaded.step();
            stage.step();
        }
    }
}

TEST(MachineInWorld, PassesTheSyncTest) {
    SyncTest test = must(SyncTest::start(Stage<>(restless, 20).world, 6));
    for (int tick = 0; tick < 70; ++tick)
        test.step(test.world().blank_input());
    test.compare_fully();
    EXPECT_FALSE(test.failure());
    EXPECT_TRUE(test.world().faults().empty());
}

TEST(MachineInWorld, SteadyTicksAllocateNothing) {
    Stage<> stage(restless, 20);
    stage.steps(400);
    const std::size_t before = test_support::allocation_count();
    stage.steps(100);
    EXPECT_EQ(test_support::allocation_count(), before);
}

} // namespace reprise::world_test
