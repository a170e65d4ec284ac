// The state of a fight. All of it lives in the world, so it rewinds, saves and replays with no further code.
#pragma once

#include <reprise/core/ranged.hpp>

#include "rules/frame_data.hpp"

namespace duel {

using input::Facing;

/// The walls stand this far to each side of the middle.
inline constexpr Fixed stage_edge = 350;
inline constexpr Tick ticks_per_second = 60;

/// A player's number. Its range is checked on loading, so it is always safe as an index.
using Player = Ranged<0, 1>;

/// What a player holds on one tick: all that enters the world.
struct Controls {
    input::Pad pad;
    bool autopilot = false; ///< The bot's pad takes the place of this one.
};
REPRISE_FIELDS(Controls, pad, autopilot);

/// The match's set-up.
struct Settings {
    int round_seconds = 60; ///< 0 for no limit.
    int rounds_to_win = 2;
    bool training = false; ///< No timer and no knockouts, and health comes back.
    std::array<Ref<Character>, 2> characters{default_character, default_character};
};
REPRISE_FIELDS(Settings, round_seconds, rounds_to_win, training, characters);

struct Body {
    Vec2 position;
    Vec2 velocity;
    Fixed slide;          ///< The pushback that is still to come.
    bool recoils = false; ///< Whether the opponent takes the pushback that a wall stops.
};
REPRISE_FIELDS(Body, position, velocity, slide, recoils);

/// Each is -1, 0 or 1; right and up are positive.
struct Stick {
    int x = 0;
    int y = 0;
    friend bool operator==(Stick, Stick) = default;
};
REPRISE_FIELDS(Stick, x, y);

/// What the other rules need to know of a fighter's state.
enum class Status : std::uint8_t { free, acting, blocking, reeling, holding, held, down };
REPRISE_ENUM(Status, free, acting, blocking, reeling, holding, held, down);

struct Fighter {
    Player player;
    Ref<Character> character;
    int health = 0;
    Facing facing = Facing::right;
    Stick stick;
    Stance stance = Stance::standing;
    Status status = Status::free;
    Tick frame = 0; ///< Of the present state.
    Tick busy = 0;  ///< How many more ticks pass before it can act.
    Ref<Move> move;
    Tick recovery = 0;      ///< The length of the move's recovery, once that has begun.
    bool connected = false; ///< The move has hit or been blocked.
    bool has_projectile = false;
    int combo = 0; ///< The hits that it has taken without a chance to act.
};
REPRISE_FIELDS(Fighter, player, character, health, facing, stick, stance, status, frame, busy, move, recovery,
               connected, has_projectile, combo);

// A move's graph holds these on its fighter, and an `Attack` for as long as the hit box is out.

struct Invulnerable {};
REPRISE_FIELDS(Invulnerable);

/// A further hurt box.
struct Limb {
    Box box;
};
REPRISE_FIELDS(Limb, box);

struct Projectile {
    Player player;
    Attack attack;
    Facing facing = Facing::right;
};
REPRISE_FIELDS(Projectile, player, attack, facing);

/// The entities of each player.
struct Roster {
    std::array<Entity, 2> fighters;
    std::array<Entity, 2> controllers;
    std::array<Entity, 2> hands;
};
REPRISE_FIELDS(Roster, fighters, controllers, hands);

enum class Phase : std::uint8_t { ready, fighting, round_over, match_over };
REPRISE_ENUM(Phase, ready, fighting, round_over, match_over);

/// Stands for a player after a draw.
inline constexpr int nobody = -1;

struct Score {
    Phase phase = Phase::fighting;
    Tick elapsed = 0; ///< In this phase.
    int round = 1;
    int seconds_left = 0;
    std::array<int, 2> rounds_won{};
    Ranged<nobody, 1> winner = nobody; ///< Of the round or match that is over.
    int matches_played = 0;
    std::array<int, 2> matches_won{};
};
REPRISE_FIELDS(Score, phase, elapsed, round, seconds_left, rounds_won, winner, matches_played, matches_won);

enum class EffectKind : std::uint8_t { swing, landing, hit, block, grab, clash, knockout };
REPRISE_ENUM(EffectKind, swing, landing, hit, block, grab, clash, knockout);

/// The game's one cue. The view makes sparks, shakes and sounds of it.
struct Effect {
    EffectKind kind = EffectKind::swing;
    Player player; ///< Who caused it.
    Vec2 position;
    int damage = 0;
    int combo = 0;
};
REPRISE_FIELDS(Effect, kind, player, position, damage, combo);

/// A rollback does not change the key, so the same hit never sounds twice.
inline void show(const Cues<Effect>& cues, const Effect& effect) {
    cues.emit(effect, static_cast<std::uint64_t>(effect.kind) * 2 + static_cast<std::uint64_t>(effect.player));
}

/// 1 for right, -1 for left.
constexpr int forward(Facing facing) {
    return facing == Facing::right ? 1 : -1;
}

/// Turns a pad whose right means forward into a real one, and back.
constexpr input::Pad oriented(input::Pad pad, Facing facing) {
    return facing == Facing::right ? pad : pad.mirrored();
}

constexpr Vec2 oriented(Vec2 vector, Facing facing) {
    return {vector.x * forward(facing), vector.y};
}

} // namespace duel
