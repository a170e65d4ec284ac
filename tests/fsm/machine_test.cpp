#include "fsm/logged.hpp"

namespace reprise::machine_test {

using namespace logged;

/// a{b{c d} e} f, each with its letter.
fsm::Builder<Self> nested() {
    fsm::Builder<Self> states;
    states.state("a", Loud{'a'});
    states.state("b", Loud{'b'}).in("a");
    states.state("c", Loud{'c'}).in("b");
    states.state("d", Loud{'d'}).in("b");
    states.state("e", Loud{'e'}).in("a");
    states.state("f", Loud{'f'});
    return states;
}

TEST(Machine, ActionsAndTransitionFunctionsHaveReplaceableDefaults) {
    fsm::Builder<Self> states;
    states.state("idle", say("doze"));
    states.state("patrol");
    states.transition("idle", "patrol", say("arm"));
    Rig plain(as_main(states));
    EXPECT_EQ(plain.act(), "doze");
    EXPECT_EQ(plain.transit("patrol"), "arm");
    EXPECT_EQ(plain.act(), "");
    EXPECT_EQ(plain.transit("idle"), "");

    states.default_action(say("shrug")).default_transition([](Self self) {
        self->add(std::string(self.from()) + ">" + std::string(self.to()) + "@" + std::string(self.state()));
    });
    Rig rig(as_main(states));
    EXPECT_EQ(rig.transit("patrol"), "arm");
    EXPECT_EQ(rig.act(), "shrug");
    EXPECT_EQ(rig.transit("idle"), "patrol>idle@patrol");
    EXPECT_EQ(rig.act(), "doze");
}

TEST(Machine, TransitionToTheCurrentStateRunsItsFunctionAndRestartsTheTimeout) {
    fsm::Builder<Self> states;
    states.state("chase", say("run")).timeout(3, "rest");
    states.state("rest", say("rest"));
    states.transition("chase", "chase", say("turn"));
    Rig rig(as_main(states));
    EXPECT_EQ(rig.act(3), "run run run");
    EXPECT_EQ(rig.transit("chase"), "turn");
    EXPECT_EQ(rig.act(3), "run run rest");
}

TEST(Machine, TransitionFunctionSetsTheNextTimeoutAndSeesItsCause) {
    fsm::Builder<Self> states;
    states.state("idle").on<Ping>("busy");
    states.state("busy", say("work")).timeout(50, "idle");
    states.transition("idle", "busy", [](Self self) { self.set_timeout(self.cause().as<Ping>()->strength); });
    Rig rig(as_main(states));
    rig.machine.deliver(Ping{2});
    EXPECT_EQ(rig.act(5), "work work");
    rig.machine.deliver(Ping{0});
    rig.act(100);
    EXPECT_EQ(rig.machine.state(), "busy");
}

TEST(Machine, EntersAndExitsAlongThePath) {
    Rig rig(as_main(nested().default_transition(say("|"))));
    EXPECT_EQ(rig.act(), "a+ b+ c+ a. b. c.");
    EXPECT_EQ(rig.transit("d"), "c- | d+");
    EXPECT_EQ(rig.transit("b"), "d- b- | b+ c+");
    EXPECT_EQ(rig.transit("e"), "c- b- | e+");
    EXPECT_EQ(rig.transit("e"), "e- | e+");
    EXPECT_EQ(rig.transit("f"), "e- a- | f+");
    EXPECT_EQ(rig.transit("d"), "f- | a+ b+ d+");
    EXPECT_TRUE(rig.machine.in("a") && rig.machine.in("d") && !rig.machine.in("c"));
}

TEST(Machine, InnermostPairWins) {
    Rig rig(as_main(
        nested().transition("a", "f", say("af")).transition("c", "f", say("cf")).transition("f", "b", say("fb"))));
    EXPECT_THAT(rig.transit("f"), HasSubstr(" cf "));
    EXPECT_THAT(rig.transit("d"), HasSubstr(" fb "));
    EXPECT_THAT(rig.transit("f"), HasSubstr(" af "));
}

TEST(Machine, DataStartsAfreshOnEachEntry) {
    Rig rig(as_main(nested()));
    const auto updates = [&] { return rig.machine.machine().data<Loud>(rig.content)->updates; };
    rig.act(3);
    EXPECT_EQ(updates(), 3);
    rig.transit("c");
    EXPECT_EQ(updates(), 0);
    EXPECT_EQ(rig.machine.machine().data<Ping>(rig.content), nullptr);
}

struct Picky {
    bool on(Self self, Ping ping) {
        self->add("picky");
        return ping.strength > 5;
    }
};
REPRISE_FIELDS(Picky);
struct Greedy {
    void on(Self self, const fsm::Payload& message) { self->add(message.as<Ping>() != nullptr ? "ping" : "other"); }
};
REPRISE_FIELDS(Greedy);

TEST(Machine, MessagesBubbleUpUntilHandled) {
    fsm::Builder<Self> states;
    states.state("outer", Greedy{});
    states.state("inner", Picky{}).in("outer").on<Ping>("deaf", [](Self, Ping ping) { return ping.strength == 1; });
    states.state("deaf");
    Rig rig(as_main(states));
    EXPECT_TRUE(rig.machine.deliver(Ping{9}));
    EXPECT_EQ(rig.taken(), "picky");
    EXPECT_TRUE(rig.machine.deliver(Ping{2}) && rig.machine.deliver(Pong{}));
    EXPECT_EQ(rig.taken(), "picky ping other");
    EXPECT_TRUE(rig.machine.deliver(Ping{1}));
    EXPECT_EQ(rig.machine.state(), "deaf");
    EXPECT_FALSE(rig.machine.deliver(Ping{1}));
}

TEST(Machine, EachLevelHasItsOwnTimeout) {
    fsm::Builder<Self> states;
    states.state("fight").timeout(5, "rest");
    states.state("right", say("R")).in("fight").timeout(2, "left");
    states.state("left", say("L")).in("fight").initial().timeout(1, "right");
    states.state("rest", [](Self self) { self->add(std::to_string(self.elapsed())); });
    EXPECT_EQ(Rig(as_main(states)).act(7), "L R R L R 0 1");
}

TEST(Machine, WhenRulesComeBeforeTheActionAndOneIsTakenPerTick) {
    fsm::Builder<Self> states;
    const auto always = [](Self) { return true; };
    states.state("x", say("x")).when("x", [](Self) { return false; }).when("y", always);
    states.state("y", say("y")).when("x", always);
    EXPECT_EQ(Rig(as_main(states)).act(3), "y x y");
}

TEST(Machine, PushKeepsDataAndStopsTimers) {
    fsm::Builder<Self> states;
    states.state("a", Loud{'a'}).timeout(3, "end");
    states.state("b", Loud{'b'}).in("a").on<Ping>(fsm::push("s"));
    states.state("s", Loud{'s'}).timeout(10, fsm::pop());
    states.state("end");
    Rig rig(as_main(states));
    rig.act(2);
    rig.machine.deliver(Ping{});
    EXPECT_EQ(rig.taken(), "b( a( s+");
    EXPECT_FALSE(rig.machine.in("a"));
    rig.act(9);
    EXPECT_EQ(rig.act(), "s- a) b) a. b.");
    EXPECT_EQ(rig.machine.machine().data<Loud>(rig.content)->updates, 3);
    EXPECT_EQ(rig.act(2), "a. b. b- a-");
}

TEST(Machine, BadRequestsAreFaultsAndChangeNothing) {
    Rig rig(as_main(nested()));
    rig.machine.pop();
    rig.machine.transit("dd");
    rig.machine.use(Ref<fsm::InstructionSet>("missing"));
    EXPECT_EQ(rig.machine.state(), "c");
    for (std::size_t count = 0; count <= fsm::max_suspended; ++count)
        rig.machine.push("f");
    EXPECT_EQ(rig.machine.machine().suspended(), fsm::max_suspended);
    EXPECT_THAT(rig.machine.take_faults(), ElementsAre(HasSubstr("cannot pop"), HasSubstr("there is no state \"dd\""),
                                                       HasSubstr("cannot use"), HasSubstr("cannot push \"f\"")));
}

TEST(Machine, TransitionsRequestedWithinOneAreQueuedInOrder) {
    Rig rig(as_main(nested().transition("c", "d", [](Self self) {
        self.transit("e");
        self.transit("f");
    })));
    rig.act();
    EXPECT_EQ(rig.transit("d"), "c- d+ d- b- e+ e- a- f+");
    EXPECT_TRUE(rig.machine.take_faults().empty());
}

TEST(Machine, EndlessChainIsOneFault) {
    fsm::Builder<Self> states;
    states.state("x");
    states.default_transition([](Self self) {
        self->text += '.';
        self.transit("x");
        self.transit("x");
    });
    Rig rig(as_main(states));
    EXPECT_EQ(rig.transit("x"), std::string(fsm::max_chain, '.'));
    EXPECT_THAT(rig.machine.take_faults(), ElementsAre(HasSubstr("more than 64 changes")));
    EXPECT_EQ(rig.act(), "");
}

TEST(Machine, KeepsItsPlaceUnderInstructionsWithTheSameStates) {
    fsm::Builder<Self> calm;
    calm.state("x", Loud{'x'}).timeout(3, "y");
    calm.state("y", say("calm"));
    fsm::Builder<Self> angry;
    angry.state("y", say("angry"));
    angry.state("x", Loud{'X'}).on<fsm::Timeout>("y");
    Content content;
    const auto other = must(angry.add_to(content, "angry"));
    Rig rig(as_main(calm, content));
    rig.act(2);
    rig.machine.push("y");
    rig.taken();
    rig.machine.use(other);
    EXPECT_EQ(rig.act(), "angry");
    rig.machine.pop();
    EXPECT_EQ(rig.act(2), "x) x. x- angry");
}

TEST(Machine, StartsAfreshUnderOtherInstructions) {
    fsm::Builder<Self> strange;
    strange.state("z", Loud{'z'});
    strange.state("zz", Loud{'Z'});
    Content content;
    const auto other = must(strange.add_to(content, "strange"));
    Rig rig(as_main(nested().transition("f", "f",
                                        [=](Self self) {
                                            self.use(other);
                                            self.transit("zz");
                                        }),
                    content));
    rig.machine.push("f");
    rig.taken();
    EXPECT_EQ(rig.transit("f"), "f- f+ f- c- b- a- z+ z- Z+");
    EXPECT_EQ(rig.machine.machine().suspended(), 0U);
}

TEST(Builder, ReportsEveryProblem) {
    fsm::Builder<Self> states;
    Content content;
    EXPECT_EQ(error_of(states.add_to(content, "m")), "m: a machine has from 1 to 4096 states");
    states.state("idle").on<Ping>("chace");
    states.state("chase").in("nowhere");
    states.state("loop").in("loop");
    states.state("idle");
    states.transition("idle", "gone", say(""));
    EXPECT_EQ(error_of(states.add_to(content, "m")),
              "m: state \"idle\": another state has this name\n"
              "m: state \"idle\": there is no state \"chace\"; did you mean \"chase\"?\n"
              "m: state \"chase\": there is no state \"nowhere\"\n"
              "m: state \"loop\": it lies within itself\n"
              "m: transition from \"idle\" to \"gone\": there is no state \"gone\"");
    EXPECT_TRUE(content.items().empty());
}

} // namespace reprise::machine_test
