// What the files of the rules share, and what each adds to the game.
#pragma once

#include <reprise/fsm.hpp>
#include <reprise/nav.hpp>
#include <reprise/script.hpp>

#include "state.hpp"

namespace brawl {

constexpr Ref<fsm::InstructionSet> fighter_states("fighter states");
constexpr Ref<nav::Map> ways("ways");

constexpr Fixed walk_speed = 2.6_fx;
constexpr Fixed run_speed = 4.8_fx;
constexpr Fixed air_speed = 3.8_fx;
constexpr Fixed jump_speed = 11;
constexpr Fixed air_jump_speed = 10;
constexpr Fixed gravity = 0.5_fx;
constexpr Fixed fall_speed = 9;

/// How a fighter collides with the stage.
inline space::Mover mover_at(Vec2 position) {
    return {.position = position, .body = space::Box{{-9, 0}, {9, fighter_height}}, .ledge_reach = 14};
}

/// What a fighter's states may touch.
struct Fighting {
    using Events = Messages<space::HitLanded>;

    Write<Fighter> fighters;
    Write<Hands> hands;
    Write<space::Mover> movers;
    Write<space::Pose> poses;
    Write<space::HurtShape> hurt_shapes;
    Read<Strike> strikes;
    Entities entities;
    script::Scripts scripts;
    Immutable<space::Stage> stage;
    Cues<Effect> effects;
};
REPRISE_BUNDLE(Fighting, fighters, hands, movers, poses, hurt_shapes, strikes, entities, scripts, stage, effects);

using FighterSelf = fsm::Self<Fighting>;

/// A component: what the bot remembers.
struct Bot {
    Controls held{};
    Tick busy_until = 0; ///< It keeps holding the same until this tick.
};
REPRISE_FIELDS(Bot, held, busy_until);

/// The bot also stands in for a player who is away.
inline bool is_left_to_bot(const Input<Controls>& players, const Fighter& fighter) {
    return !players.connected(fighter.player) || players[fighter.player].autopilot;
}

Result<> add_fighter_content(Content& content, const script::Files& files);
Result<> add_bot_content(Content& content);

void schedule_bots(Schedule& schedule);
void schedule_controls(Schedule& schedule);
void schedule_fighters(Schedule& schedule);
void schedule_match(Schedule& schedule);

} // namespace brawl
