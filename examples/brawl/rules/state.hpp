// What Brawl's world holds. Lengths are in the map's pixels, with y up, and speeds are per tick.
#pragma once

#include <reprise/ecs.hpp>
#include <reprise/input.hpp>
#include <reprise/space.hpp>

namespace brawl {

using namespace reprise;

constexpr int seats = 4;
constexpr Fixed fighter_height = 44;
constexpr int full_shield = 300;
constexpr Ref<space::Stage> island("island.tmj");

/// A player's number. Its range is checked on loading, so it is always safe as an index.
using Seat = Ranged<0, seats - 1>;

namespace buttons {
constexpr input::Pad attack = input::button(0), special = input::button(1), jump = input::button(2),
                     shield = input::button(3);
} // namespace buttons

/// What a player holds.
struct Controls {
    Vec2 stick{};
    input::Pad pad{};
    bool autopilot = false; ///< The bot plays in this player's place.
};
REPRISE_FIELDS(Controls, stick, pad, autopilot);

/// The match's set-up.
struct Rules {
    Ranged<1, 9> stocks = 3;
};
REPRISE_FIELDS(Rules, stocks);

/// A fighter's recent input, from a player or from the bot.
struct Hands {
    input::AnalogStick stick{};
    input::VirtualController pad{};
};
REPRISE_FIELDS(Hands, stick, pad);

struct Fighter {
    Seat player{};
    Ranged<0, 9> stocks{};
    Ranged<0, 999> percent{};
    Ranged<0, full_shield> shield{};
    Ranged<0, 120> safe_ticks{}; ///< Nothing hits it until they have passed.
    bool has_air_jump = true;
};
REPRISE_FIELDS(Fighter, player, stocks, percent, shield, safe_ticks, has_air_jump);

/// What the `space::HitShape` of the same entity does. The graphs of the moves attach both.
struct Strike {
    Ranged<0, 99> damage{};
    Ranged<-180, 180> degrees{}; ///< The direction of the launch: 0 is where the attacker faces, and 90 is up.
    Fixed base{};                ///< The speed of the launch at 0 percent.
    Fixed growth{};              ///< What each 100 percent add to it.
};
REPRISE_FIELDS(Strike, damage, degrees, base, growth);

/// A move's graph holds this tag while it charges.
struct Charging {};
REPRISE_FIELDS(Charging);

struct Outcome {
    bool over = false; ///< From the last knockout until the next match.
    bool draw = false;
    Seat winner{};
    Tick ended_at = 0;
};
REPRISE_FIELDS(Outcome, over, draw, winner, ended_at);

enum class Happening : std::uint8_t { jump, grab, block, hit, knockout };
REPRISE_ENUM(Happening, jump, grab, block, hit, knockout);

/// The cue for a sound and a flash.
struct Effect {
    Happening what = Happening::jump;
    Seat player{};
    Vec2 where{};
};
REPRISE_FIELDS(Effect, what, player, where);

} // namespace brawl
