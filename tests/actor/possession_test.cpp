#include "actor/jumper.hpp"

namespace reprise::possession_test {

using namespace jumper;

/// Says its digit on every tick.
struct Parrot {
    int digit = 0;
    void decide(actor::Seat seat) const { seat.send(Say{digit}); }
};
REPRISE_FIELDS(Parrot, digit);

/// Says 7 when it comes, 8 on each tick, and 9 when it goes.
struct Polite {
    using Senses = Read<Body>;
    int farewells = 0;

    void possessed(actor::Seat seat) const { seat.send(Say{7}); }
    void decide(actor::Seat seat, const Senses& bodies) const {
        if (bodies[seat.actor()].health > 0)
            seat.send(Say{8});
    }
    void released(actor::Seat seat) {
        ++farewells;
        seat.flush();
        seat.send(Say{9});
    }
};
REPRISE_FIELDS(Polite, farewells);

struct Possession : testing::Test, Pair<actor::Controllers<Parrot>, actor::Controllers<Polite>> {};

TEST_F(Possession, AttachReplacesTheDriver) {
    const Entity one = push(Parrot{1});
    Entity two;
    step([&](const Hands& hands) {
        hands.possession.attach(two = hands.entities.create(Parrot{2}), first);
        EXPECT_EQ(hands.possession.controller_of(first), one);
    });
    step([&](const Hands& hands) {
        EXPECT_EQ(hands.possession.actor_of(two), first);
        EXPECT_EQ(hands.possession.actor_of(one), Entity{});
        hands.possession.detach(two);
    });
    EXPECT_EQ(said(), 12);
}

TEST_F(Possession, StackHandsControlBack) {
    push(Parrot{1});
    const Entity two = push(Parrot{2});
    const Entity three = push(Parrot{3});
    step([&](const Hands& hands) { hands.possession.detach(two); });
    step([&](const Hands& hands) { hands.possession.detach(three); });
    EXPECT_EQ(said(), 12331);
}

TEST_F(Possession, ControllerMovesFromOneActorToAnother) {
    push(Parrot{1});
    const Entity two = push(Parrot{2});
    step([&](const Hands& hands) { hands.possession.push(two, second); });
    EXPECT_EQ(said(), 121);
    EXPECT_EQ(body(second).said, 2);
}

TEST_F(Possession, SwapExchangesPlaces) {
    const Entity one = push(Parrot{1});
    const Entity two = push(Parrot{2});
    Entity three;
    step([&](const Hands& hands) {
        hands.possession.attach(three = hands.entities.create(Parrot{3}), second);
        hands.possession.swap(one, two);
    });
    step([&](const Hands& hands) { hands.possession.swap(one, three); });
    step([&](const Hands& hands) { hands.possession.swap(hands.entities.create(Parrot{4}), one); });
    EXPECT_EQ(said(), 12133);
    EXPECT_EQ(body(second).said, 314);
}

TEST_F(Possession, FarewellGoesBeforeTheSuccessorsCommands) {
    push(Polite{});
    const Entity parrot = push(Parrot{1});
    step([&](const Hands& hands) { hands.possession.detach(parrot); });
    EXPECT_EQ(said(), 789178);
}

TEST_F(Possession, DeathOfEitherSideIsSafe) {
    const Entity polite = push(Polite{});
    const Entity parrot = push(Parrot{1});
    step([&](const Hands& hands) {
        hands.entities.destroy(parrot);
        EXPECT_EQ(hands.possession.controller_of(first), polite);
    });
    EXPECT_EQ(said(), 789178);

    step([&](const Hands& hands) { hands.entities.destroy(first); });
    const Entity dead = first;
    step([&](const Hands& hands) {
        first = hands.spawn();
        hands.possession.attach(parrot, first);
        hands.possession.attach(polite, dead);
        hands.possession.swap(parrot, polite);
    });
    EXPECT_EQ(first.index, dead.index);
    EXPECT_EQ(said(), 0);
    EXPECT_EQ(world.find<Polite>(polite)->farewells, 2);
    EXPECT_EQ(faults(), "");
}

TEST_F(Possession, ActorMayBeItsOwnControllerWhichRestsWhileItIsFrozen) {
    step([&](const Hands& hands) {
        hands.entities.add(first, Parrot{5});
        hands.possession.attach(first, first);
        hands.entities.freeze(first, 3);
    });
    steps(4);
    EXPECT_EQ(said(), 55);
}

TEST_F(Possession, FullStackAndNonActorsAreFaults) {
    Entity last;
    for (int digit = 1; digit <= 9; ++digit)
        last = push(Parrot{digit});
    step([&](const Hands& hands) { hands.possession.attach(last, last); });
    EXPECT_EQ(said(), 1234567888);
    EXPECT_EQ(faults(), "cannot possess entity 0v1: it has 8 controllers already\n"
                        "cannot possess entity 10v1: it has no Actor\n");
}

} // namespace reprise::possession_test
