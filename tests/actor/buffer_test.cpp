#include "actor/jumper.hpp"

namespace reprise::buffer_test {

using namespace jumper;
using actor::Interrupt;
using testing::HasSubstr;

struct Outcomes {
    Local<int> executed;
    Local<int> ignored;

    using Reactions = Messages<actor::Executed, actor::Ignored>;
    void react(const actor::Executed&) { ++*executed; }
    void react(const actor::Ignored&) { ++*ignored; }
};
REPRISE_SYSTEM(Outcomes, executed, ignored);

struct Sent {
    actor::Payload command;
    actor::Options options;
};

struct Buffer : testing::Test, Pair<Outcomes> {
    void send(const std::vector<Sent>& commands) {
        step([&](const Hands& hands) {
            for (const Sent& each : commands)
                hands.actors.send(first, each.command, each.options);
        });
    }
    [[nodiscard]] int ignored() const { return world.local<int>("Outcomes.ignored"); }
};

TEST_F(Buffer, NothingChangesUntilTheActorsTurnAndThenInOrder) {
    step([&](const Hands& hands) {
        for (const int digit : {1, 2, 3})
            EXPECT_TRUE(hands.actors.send(first, Say{digit}));
        EXPECT_EQ(hands.actors[first].commands().size(), 3U);
        EXPECT_EQ(said(), 0);
    });
    EXPECT_EQ(said(), 123);
    EXPECT_EQ(world.local<int>("Outcomes.executed"), 3);
}

TEST_F(Buffer, EachCommandMeetsTheStateThatIsCurrentByThen) {
    send({{Jump{}}, {Jump{}}});
    EXPECT_EQ(describe(world, first), "jumping 0,2 health 10");
    EXPECT_EQ(ignored(), 1);
    EXPECT_EQ(faults(), "");
}

TEST_F(Buffer, WhatIsSentDuringTheDrainWaitsWhoeverItIsFor) {
    step([&](const Hands& hands) {
        hands.actors.send(first, Relay{first, 1});
        hands.actors.send(first, Relay{second, 2, true});
        hands.actors.send(second, Say{3});
    });
    EXPECT_EQ(said(), 0);
    EXPECT_EQ(body(second).said, 3);
    step();
    EXPECT_EQ(said(), 1);
    EXPECT_EQ(body(second).said, 32);
}

TEST_F(Buffer, InterruptsGoFirstAndThenPriorities) {
    send({{Say{1}, {.priority = -1}},
          {Say{2}},
          {Say{3}, {.priority = 5}},
          {Say{4}, {.interrupt = Interrupt::jump}},
          {Say{5}, {.priority = 5}},
          {Say{6}, {.interrupt = Interrupt::jump}}});
    EXPECT_EQ(said(), 463521);
}

TEST_F(Buffer, FlushDropsAllBeforeItOnceItIsDue) {
    send({{Say{1}},
          {Say{2}, {.delay = 1, .priority = 9}},
          {Say{3}, {.delay = 5}},
          {Say{4}, {.delay = 1, .interrupt = Interrupt::flush}},
          {Say{5}, {.delay = 1}}});
    steps(6);
    EXPECT_EQ(said(), 145);
}

TEST_F(Buffer, ReplaceDropsOnlyItsOwnType) {
    send({{Say{1}, {.delay = 2}}, {Hurt{}}, {Say{2}, {.replace = true}}});
    steps(3);
    EXPECT_EQ(said(), 2);
    EXPECT_EQ(body(first).health, 9);
}

TEST_F(Buffer, UnhandledCommandWaitsUntilItsExpiry) {
    for (const Tick expiry : {3, 4}) {
        send({{Jump{}}});
        send({{Jump{}, {.expiry = expiry}}});
        steps(4);
        EXPECT_EQ(body(first).y, expiry == 4 ? 2 : 0);
        EXPECT_EQ(ignored(), 1);
        EXPECT_EQ(waiting(), 0U);
    }
}

TEST_F(Buffer, DelayAndExpiryCountTheActorsOwnClock) {
    send({{Jump{}}, {Say{1}, {.delay = 2}}, {Jump{}, {.expiry = 5}}});
    freeze(20);
    send({{Say{2}}});
    steps(19);
    EXPECT_EQ(said(), 0);
    step();
    EXPECT_EQ(said(), 12);
    steps(3);
    EXPECT_EQ(describe(world, first), "jumping 0,2 health 10");
}

TEST_F(Buffer, FullBufferDropsTheLastInLine) {
    step([&](const Hands& hands) {
        for (std::size_t count = 1; count < actor::max_commands; ++count)
            hands.actors.send(first, Move{});
        EXPECT_TRUE(hands.actors.send(first, Say{1}));
        EXPECT_FALSE(hands.actors.send(first, Say{2}));
        EXPECT_TRUE(hands.actors.send(first, Say{3}, {.priority = 1}));
    });
    EXPECT_EQ(said(), 3);
    EXPECT_EQ(faults(), "Say {digit: 2} for entity 0v1 was dropped: 32 commands wait already\n"
                        "Say {digit: 1} for entity 0v1 was dropped: 32 commands wait already\n");
}

TEST_F(Buffer, WrongCommandsAndTargetsAreDropped) {
    step([&](const Hands& hands) {
        hands.entities.destroy(second);
        EXPECT_FALSE(hands.actors.send(second, Jump{}));
        EXPECT_EQ(faults(), "");
        EXPECT_FALSE(hands.actors.send(first, Landed{}));
        EXPECT_FALSE(hands.actors.send(hands.entities.create(fsm::Machine(instructions)), Jump{}));
    });
    EXPECT_THAT(faults(), testing::AllOf(HasSubstr("list no such command"), HasSubstr("it is no actor"),
                                         HasSubstr("its entity has no Actor")));
}

TEST_F(Buffer, InformsShowOnExactlyOneTickEvenAcrossAFreeze) {
    step([&](const Hands& hands) {
        hands.actors.send(first, Hurt{4});
        hands.entities.freeze(first, 2);
    });
    std::vector<int> seen;
    for (int tick = 0; tick < 5; ++tick)
        step([&](const Hands& hands) {
            const auto* damage = hands.actors[first].informed<TookDamage>();
            seen.push_back(damage != nullptr ? damage->health : 0);
        });
    EXPECT_THAT(seen, testing::ElementsAre(0, 0, 6, 0, 0));
}

TEST_F(Buffer, TooManyInformsAreAFault) {
    send({{Jump{}}});
    steps(3);
    send(std::vector<Sent>(actor::max_commands, {Hurt{}}));
    EXPECT_EQ(faults(), "an inform of entity 0v1 was dropped: it gave 32 on this tick\n");
}

TEST(ParseCommand, NamesTheMistake) {
    const fsm::Catalogue catalogue = fsm::Catalogue::of(make_content());
    const auto error = [&](std::string_view text) {
        return test_support::error_of(actor::parse_command(text, catalogue));
    };
    EXPECT_EQ(*actor::parse_command("Relay digit=4 target=3,1", catalogue), actor::Payload(Relay{{3, 1}, 4}));
    EXPECT_THAT(error("Jupm"), HasSubstr("did you mean \"Jump\"?"));
    EXPECT_THAT(error(""), HasSubstr("there is no \"\""));
    EXPECT_THAT(error("Landed"), HasSubstr("among the game's commands"));
    EXPECT_THAT(error("Move sped=1"), HasSubstr("did you mean \"speed\"?"));
    EXPECT_THAT(error("Move speed=fast"), HasSubstr("\"fast\" is no int32"));
    EXPECT_THAT(error("Move 3"), HasSubstr("expected FIELD=VALUE"));
}

} // namespace reprise::buffer_test
