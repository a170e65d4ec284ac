// What the arena's world holds, and what its systems tell one another. Lengths are in metres, with y to the north.
#pragma once

#include <reprise/ecs.hpp>

namespace arena {

using namespace reprise;

constexpr int seats = 4;
constexpr int full_health = 3;
constexpr Fixed fighter_radius = 0.6_fx;
constexpr Fixed pickup_radius = 0.5_fx;
constexpr Fixed bolt_radius = 0.15_fx;

/// A player's number. Its range is checked on loading, so it is always safe as an index.
using Seat = Ranged<0, seats - 1>;

/// What a player holds.
struct Controls {
    Vec2 move;
    Vec2 aim; ///< Zero aims the way that the fighter goes.
    bool fire = false;
    bool dash = false;
};
REPRISE_FIELDS(Controls, move, aim, fire, dash);

/// The match's set-up.
struct Rules {
    Ranged<1, 99> knockouts = 10;       ///< The first to score so many wins.
    Ranged<1, 3600> pickup_every = 180; ///< In ticks.
};
REPRISE_FIELDS(Rules, knockouts, pickup_every);

struct Body {
    Vec2 position;
    Vec2 velocity;
};
REPRISE_FIELDS(Body, position, velocity);

struct Fighter {
    Seat player;
    Ranged<0, full_health> health; ///< 0 while knocked out.
    Ranged<0, 999> score;
    Vec2 move;
    Vec2 aim{1, 0};
    bool firing = false;
};
REPRISE_FIELDS(Fighter, player, health, score, move, aim, firing);

// Two pickups have a lasting effect. While it lasts, their graphs keep these components on the fighter.
struct Shielded {};
REPRISE_FIELDS(Shielded);
struct Rapid {};
REPRISE_FIELDS(Rapid);

struct Bolt {
    Entity shooter;
    Seat player;
};
REPRISE_FIELDS(Bolt, shooter, player);

enum class Gift : std::uint8_t { health, rapid_fire, shield };
REPRISE_ENUM(Gift, health, rapid_fire, shield);

struct Pickup {
    Gift gift = Gift::health;
    Vec2 position;
};
REPRISE_FIELDS(Pickup, gift, position);

struct Outcome {
    bool won = false; ///< From the winning knockout until the next round.
    Seat winner;
    Tick won_at = 0;
    std::uint32_t pickups_taken = 0;
};
REPRISE_FIELDS(Outcome, won, winner, won_at, pickups_taken);

/// The command that says where to go and to aim, and whether to fire.
struct Steer {
    Vec2 move;
    Vec2 aim;
    bool fire = false;
};
REPRISE_FIELDS(Steer, move, aim, fire);

struct Dash {};
REPRISE_FIELDS(Dash);

/// The blaster's graph asks for a bolt.
struct Fired {
    Entity shooter;
};
REPRISE_FIELDS(Fired, shooter);

/// A bolt has reached a fighter, whose state decides what comes of it.
struct Struck {
    Entity shooter;
};
REPRISE_FIELDS(Struck, shooter);

enum class Happening : std::uint8_t { shot, dash, block, hit, knockout, pickup };
REPRISE_ENUM(Happening, shot, dash, block, hit, knockout, pickup);

/// The cue for a sound and a flash.
struct Effect {
    Happening what = Happening::shot;
    Vec2 where;
};
REPRISE_FIELDS(Effect, what, where);

/// The key holds the kind, so that a rollback which turns a hit into a block cancels the hit.
inline void announce(const Cues<Effect>& effects, Happening what, const Fighter& fighter, Vec2 where) {
    effects.emit({what, where}, static_cast<std::uint64_t>(what) * seats + static_cast<std::uint64_t>(fighter.player));
}

} // namespace arena
