#include "ai/rig.hpp"

// Which comes first under a reactive node: the old action's halt, or its successor's work.
namespace reprise::ai_rig::takeover_test {

/// Holds a goal on the blackboard, and gives it up when it is halted.
struct Hold {
    int goal = 0;
    void start(Self self) const { self.write_blackboard().level = goal; }
    Status update(Self) const { return Status::running; }
    void halt(Self self) const { self.write_blackboard().level = 0; }
};
REPRISE_FIELDS(Hold, goal);

/// The same, but it is tried on every tick, and sees for itself whether there is danger.
struct Flee {
    void start(Self self) const {
        if (*self->tick >= 3)
            self.write_blackboard().level = 2;
    }
    Status update(Self self) const { return *self->tick >= 3 ? Status::running : Status::failure; }
};
REPRISE_FIELDS(Flee);

Node hold(int goal) {
    return leaves().action(Hold{goal});
}

int goal_after(const Node& root) {
    Rig rig(root);
    rig.play(6);
    return rig.world.find<Notes>(rig.controller)->level;
}

TEST(Takeover, TheOldActionsHaltDoesNotWipeItsSuccessorsWork) {
    const Node alarm = during(3, 99);
    const Node checks_for_itself = leaves().action([](Self self) {
        if (*self->tick < 3)
            return Status::failure;
        if (self.elapsed() == 0)
            self.write_blackboard().level = 2;
        return Status::running;
    });
    for (const Node& successor : {ai::sequence({alarm, hold(2)}), checks_for_itself, leaves().action(Flee{})}) {
        EXPECT_EQ(goal_after(ai::reactive_selector({successor, hold(1)})), 2);
        EXPECT_EQ(goal_after(ai::reactive_selector({ai::reactive_selector({successor, fails('x')}), hold(1)})), 2);
    }
    EXPECT_EQ(goal_after(ai::reactive_sequence({ai::selector({during(0, 2), hold(2)}), hold(1)})), 2);
}

TEST(Takeover, WhatIsOnlyTriedLeavesTheOldActionRunning) {
    const Node searches = leaves().action([](Self self) {
        self.write_blackboard().level = 0;
        return Status::failure;
    });
    const Node notes = leaves().action([](Self self) { self.write_blackboard().level = 1; });
    for (const Node& tried : {searches, ai::sequence({searches, passes('a')}), ai::always_fail(notes)})
        EXPECT_EQ(Rig(once(ai::reactive_selector({tried, passes('b', 2)}))).play(3), "+b||bS");
    EXPECT_EQ(Rig(once(ai::reactive_selector({fails('a'), passes('b', 1)}))).play(2), "+aa+b|+aabS");
    for (const Node& each_tick : {notes, ai::selector({during(99, 99), notes})})
        EXPECT_EQ(Rig(once(ai::reactive_sequence({each_tick, passes('b', 2)}))).play(3), "+b||bS");
}

TEST(Takeover, ASetHaltsFirstUnlessACheckFollowsIt) {
    const auto goal_with = [](const std::string& branch) {
        Content content = jumper::make_content();
        must(ai::Builder<Self>().action_types<Hold>().condition_types<During>().add_to(
            content, "tree",
            R"({"blackboard": "Notes", "root": {"reactive_selector": [{"sequence": [
                {"condition": "During", "fields": {"first": 3, "last": 99}},
                {"set": "level", "to": 2}, )" +
                branch + R"(]}, {"action": "Hold", "fields": {"goal": 1}}]}})"));
        Rig rig(content);
        rig.play(4);
        return rig.world.find<Notes>(rig.controller)->level;
    };
    EXPECT_EQ(goal_with(R"({"wait": 9})"), 2);
    EXPECT_EQ(goal_with(R"({"condition": "During"})"), 2) << "a new start of Hold would have made it 1";
}

} // namespace reprise::ai_rig::takeover_test
