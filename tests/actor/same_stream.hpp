#pragma once

#include "actor/jumper.hpp"

// One stream of commands, which every kind of controller must turn into the same states of its actor.
namespace reprise::jumper {

struct Timed {
    Tick tick;
    actor::Payload command;
};

/// The second jump answers the first landing, and the stop the second: each is on the tick that shows `Landed`.
inline const std::vector<Timed>& stream() {
    static const std::vector<Timed> commands{{1, Move{2}}, {3, Jump{}}, {8, Jump{}}, {13, Move{0}}, {13, Hurt{3}}};
    return commands;
}

/// What the actor is like after each tick, worked out from its rules.
inline std::vector<std::string> expected_states() {
    return {"idle 0,0 health 10",     "moving 2,0 health 10",   "moving 4,0 health 10",   "jumping 6,2 health 10",
            "jumping 8,3 health 10",  "jumping 10,3 health 10", "jumping 12,2 health 10", "idle 14,0 health 10",
            "jumping 16,2 health 10", "jumping 18,3 health 10", "jumping 20,3 health 10", "jumping 22,2 health 10",
            "idle 24,0 health 10",    "idle 24,0 health 7",     "idle 24,0 health 7",     "idle 24,0 health 7"};
}

/// Spawns a jumper on tick 0, gives it the controller that `make_controller(hands, actor)` returns, and expects
/// `expected_states` and no fault. `feed(tick, actor)` may fill `stage.input` before each later tick.
template <class AnyStage>
void expect_same_states(AnyStage& stage, const std::function<Entity(const Hands&, Entity)>& make_controller,
                        const std::function<void(Tick, Entity)>& feed = {}) {
    Entity actor;
    stage.step([&](const Hands& hands) {
        actor = hands.spawn();
        hands.possession.attach(make_controller(hands, actor), actor);
    });
    std::vector<std::string> states{describe(stage.world, actor)};
    while (states.size() < expected_states().size()) {
        if (feed)
            feed(static_cast<Tick>(states.size()), actor);
        stage.step();
        states.push_back(describe(stage.world, actor));
    }
    EXPECT_EQ(states, expected_states());
    EXPECT_EQ(stage.faults(), "");
}

} // namespace reprise::jumper
