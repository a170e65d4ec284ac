#include <reprise/core/value.hpp>

#include "gate/court.hpp"

// One test for each row of the guards' table. Each compares all that a transition can change.
namespace gate::table_test {

using namespace testing_court;

class Table : public testing::Test, protected Court {
protected:
    Table() : Court(1), guard(guards().front()), duty(*world.find<Duty>(guard)) {
        act([&](Hands& hands) { hands.possession.detach(guard); });
    }

    [[nodiscard]] Guard now() const { return *world.find<Guard>(guard); }
    void expect(std::string_view next, const Guard& expected) const {
        const Guard actual = now();
        EXPECT_EQ(state(guard), next);
        EXPECT_EQ(to_text(type_of<Guard>(), &actual), to_text(type_of<Guard>(), &expected));
    }
    int stay_in(std::string_view current) {
        return wait_until([&] { return state(guard) != current; });
    }
    Vec2 notice(Vec2 offset) {
        const Vec2 where = place(guard) + offset;
        act([&](Hands& hands) { hands.actors.send(guard, Notice{where}); });
        wait(1);
        return where;
    }

    Entity guard;
    Duty duty;
};

TEST_F(Table, IdleDozesAndOnTimeoutTakesTheWeaponAndWidensPerception) {
    const Vec2 bed = place(guard);
    const Vec2 destination = now().destination;
    wait(duty.doze_ticks - 1);
    expect("idle", {Weapon::down, narrow_perception, walking_speed, destination});
    EXPECT_EQ(place(guard), bed);
    wait(1);
    expect("patrol", {Weapon::carried, wide_perception, walking_speed, destination});
}

TEST_F(Table, IdleNoticesSomethingNearAndReadiesTheWeaponAndSpeedsUp) {
    const Vec2 destination = now().destination;
    notice({narrow_perception + 0.1_fx, 0});
    expect("idle", {Weapon::down, narrow_perception, walking_speed, destination});
    notice({narrow_perception, 0});
    expect("chase", {Weapon::ready, narrow_perception, running_speed, destination});
}

TEST_F(Table, PatrolWalksBeforeTheGateAndOnTimeoutPutsTheWeaponDownAndNarrowsPerception) {
    stay_in("idle");
    Guard last;
    for (Tick tick = 1; tick < duty.patrol_ticks; ++tick) {
        const Vec2 before = place(guard);
        wait(1);
        last = now();
        ASSERT_EQ(state(guard), "patrol");
        ASSERT_NE(place(guard), before);
        ASSERT_LE(distance(before, place(guard)), walking_speed);
        ASSERT_EQ(space::nearest_point(space::Box::between(duty.before_gate, duty.far_end), place(guard)),
                  place(guard));
    }
    wait(1);
    expect("idle", {Weapon::down, narrow_perception, walking_speed, last.destination});
}

TEST_F(Table, PatrolNoticesSomethingAndHeadsForItAndSpeedsUp) {
    stay_in("idle");
    const Vec2 where = notice({0, -20});
    expect("chase", {Weapon::carried, wide_perception, running_speed, where});
}

TEST_F(Table, ChaseRunsToTheDestinationAndOnTimeoutSlowsDownAndHeadsForTheGate) {
    stay_in("idle");
    const Vec2 where = notice({2, 1});
    const int ran = wait_until([&] { return place(guard) == where; });
    EXPECT_NEAR(ran, (length(Vec2{2, 1}) / running_speed).to_int(), 1);
    EXPECT_EQ(ran + stay_in("chase"), chase_ticks);
    expect("patrol", {Weapon::carried, wide_perception, walking_speed, duty.before_gate});
}

TEST_F(Table, ChaseNoticesSomethingElsewhereAndHeadsForIt) {
    stay_in("idle");
    notice({1, 0});
    wait(50);
    const Vec2 where = notice({-2, 0});
    expect("chase", {Weapon::carried, wide_perception, running_speed, where});

    wait(48);
    notice({0.1_fx, 0});
    expect("chase", {Weapon::carried, wide_perception, running_speed, where});
    EXPECT_EQ(stay_in("chase"), chase_ticks - 50) << "only the notice from elsewhere restarts the timeout";
}

} // namespace gate::table_test
