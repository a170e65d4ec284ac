#include "ai/rig.hpp"

namespace reprise::ai_halting_test {

using namespace ai_rig;
using Interruption = std::function<void(const Hands&, const Rig&)>;

TEST(Halting, EveryWayOfLosingTheActorHaltsEachLeafOnce) {
    const std::vector<Interruption> ways{
        [](const Hands& hands, const Rig& rig) { hands.possession.detach(rig.controller); },
        [](const Hands& hands, const Rig& rig) { hands.possession.attach(hands.entities.create(), rig.actor); },
        [](const Hands& hands, const Rig& rig) { hands.possession.push(hands.entities.create(), rig.actor); },
        [](const Hands& hands, const Rig& rig) { hands.possession.swap(hands.entities.create(), rig.controller); },
        [](const Hands& hands, const Rig& rig) { hands.entities.destroy(rig.actor); },
        [](const Hands& hands, const Rig& rig) { hands.entities.destroy(rig.controller); },
        [](const Hands& hands, const Rig& rig) { hands.entities.remove<ai::Agent>(rig.controller); },
        [](const Hands& hands, const Rig& rig) {
            hands.possession.detach(rig.controller);
            hands.entities.destroy(rig.actor);
            hands.entities.destroy(rig.controller);
        }};
    for (const Interruption& way : ways) {
        Rig rig(ai::parallel({passes('a', 9), passes('b'), ai::timeout(9, passes('c', 9))}));
        rig.step([&](const Hands& hands) { way(hands, rig); });
        EXPECT_EQ(rig.play(4), "+a+bb+c-a-c||") << "way " << &way - ways.data();
        EXPECT_EQ(rig.faults(), "");
    }
}

TEST(Halting, AnAgentThatIsItsOwnActorIsHaltedWhenDestroyed) {
    Rig rig(passes('a', 9));
    Entity both;
    rig.step([&](const Hands& hands) {
        both = hands.spawn();
        hands.entities.add(both, ai::Agent(tree));
        hands.possession.attach(both, both);
    });
    rig.step([&](const Hands& hands) { hands.entities.destroy(both); });
    EXPECT_EQ(rig.play(4), "+a+a-a|");
}

TEST(Halting, AThrowFailsOneLeafAndTheTreeGoesOn) {
    const Node action = leaves().action([](Self) -> Status { throw std::runtime_error("action"); });
    const Node condition = leaves().condition([](Self) -> bool { throw std::runtime_error("condition"); });
    Rig rig(once(ai::parallel({passes('a', 9), ai::selector({condition, action})})));
    EXPECT_EQ(rig.play(3), "+a-aF||");
    EXPECT_THAT(rig.faults(), testing::AllOf(HasSubstr("exception: condition"), HasSubstr("exception: action")));
}

TEST(Halting, ARemovedAgentDrivesNothing) {
    Rig rig(passes('a', 9));
    rig.step([&](const Hands& hands) { hands.entities.remove<ai::Agent>(rig.controller); });
    EXPECT_FALSE(rig.world.find<actor::Controller>(rig.controller)->driving());
}

TEST(Halting, AFrozenActorDoesNotDelayIt) {
    Rig rig(passes('a', 9));
    rig.step([&](const Hands& hands) { hands.entities.freeze(rig.actor, 9); });
    rig.step([&](const Hands& hands) { hands.possession.detach(rig.controller); });
    EXPECT_EQ(journal, "+a-a");
}

TEST(Halting, AnAgentThatMovesOrReturnsStartsFromTheRoot) {
    Rig rig(ai::sequence({ai::cooldown(99, passes('a')), passes('b', 9)}));
    rig.step([&](const Hands& hands) { hands.possession.attach(rig.controller, hands.spawn()); });
    EXPECT_EQ(journal, "+aa+b-b+aa+b");
}

TEST(Halting, LeaveHandsTheActorBack) {
    Rig rig(ai::parallel({passes('a', 9), ai::leave()}));
    EXPECT_EQ(rig.play(3), "+a|-a|");
    EXPECT_FALSE(rig.world.find<actor::Controller>(rig.controller)->attached());
}

/// Says its digit on every tick, and 0 when it is halted.
struct Chant {
    int digit = 0;
    Status update(Self self) const { return self.send(jumper::Say{digit}) ? Status::running : Status::failure; }
    void halt(Self self) const { self.send(jumper::Say{0}); }
};
REPRISE_FIELDS(Chant, digit);

TEST(Halting, CleaningUpFallsBetweenTheOldCommandsAndTheNew) {
    const Node one = leaves().action(Chant{1});
    const Node two = leaves().action(Chant{2});
    const auto said = [](const Node& root) {
        Rig rig(root);
        rig.play(2);
        return rig.body().said;
    };
    EXPECT_EQ(said(ai::reactive_selector({ai::sequence({during(1, 9), two}), one})), 102);
    EXPECT_EQ(said(ai::selector({ai::timeout(1, one), two})), 102);
    EXPECT_EQ(said(ai::sequence({ai::parallel({one, ai::wait(1)}, ai::Policy::any), two})), 1102);
    EXPECT_EQ(said(ai::utility({{"one", 1, {}, one}, {"two", 2, {leaves().consider(Now{})}, two}})), 102);
}

} // namespace reprise::ai_halting_test
