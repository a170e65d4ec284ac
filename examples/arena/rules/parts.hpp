// What each file of the rules adds to the game.
#pragma once

#include <reprise/actor.hpp>
#include <reprise/script.hpp>

#include "state.hpp"

namespace arena {

constexpr Ref<fsm::InstructionSet> fighter_states("fighter states");
constexpr Ref<script::Graph> blaster("blaster.graph.json");
constexpr Ref<script::Graph> rapid_fire("rapid_fire.graph.json");
constexpr Ref<script::Graph> shield("shield.graph.json");

/// What a fighter's states may touch.
struct Fighting {
    using Commands = Messages<Steer, Dash>;
    using Events = Messages<Struck>;

    Write<Fighter> fighters;
    Write<Body> bodies;
    Read<Shielded> shields;
    Entities entities;
    script::Scripts scripts;
    Cues<Effect> effects;
};
REPRISE_BUNDLE(Fighting, fighters, bodies, shields, entities, scripts, effects);

using FighterSelf = actor::Self<Fighting>;

Result<> add_fighter_states(Content& content);

void schedule_controllers(Schedule& schedule);
void schedule_fighters(Schedule& schedule);
void schedule_motion(Schedule& schedule);
void schedule_pickups(Schedule& schedule);
void schedule_referee(Schedule& schedule);

} // namespace arena
