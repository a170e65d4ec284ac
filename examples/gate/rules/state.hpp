// What Gate keeps in the world. Lengths are in metres, speeds in metres a tick, and y points north.
#pragma once

#include <reprise/core/ranged.hpp>
#include <reprise/ecs/entity.hpp>
#include <reprise/input/pad.hpp>
#include <reprise/space/shapes.hpp>

namespace gate {

using namespace reprise;

inline constexpr int max_guards = 1'000'000;

struct Settings {
    Ranged<0, max_guards> guards = 12;
};
REPRISE_FIELDS(Settings, guards);

inline constexpr input::Pad possess_key = input::button(0);
inline constexpr input::Pad throw_key = input::button(1);
inline constexpr input::Pad leap_key = input::button(2);

/// What the player holds.
struct Held {
    input::Pad pad;
    Vec2 aim; ///< A length of 1 or more is the longest throw.
};
REPRISE_FIELDS(Held, pad, aim);

inline constexpr Fixed body_radius = 0.4_fx;

struct Body {
    Vec2 position;
    Vec2 facing{0, 1};
};
REPRISE_FIELDS(Body, position, facing);

struct Wall {
    space::Box box;
};
REPRISE_FIELDS(Wall, box);

/// A resource: decides which plan of hedges each court has.
struct Planting {
    std::uint64_t seed = 0;
};
REPRISE_FIELDS(Planting, seed);

/// How far from the player the mouse gives a full aim. The sling throws as far without a charge.
inline constexpr Fixed throwing_range = 8;

struct Intruder {
    Vec2 course; ///< The way that he was told to walk.
    bool is_ghost = false;
};
REPRISE_FIELDS(Intruder, course, is_ghost);

struct Pebble {
    static constexpr Tick flight = 20;
    static constexpr Tick lifetime = 60;

    Vec2 from;
    Vec2 to;
    bool is_ghost = false;
};
REPRISE_FIELDS(Pebble, from, to, is_ghost);

enum class Weapon : std::uint8_t { down, carried, ready };
REPRISE_ENUM(Weapon, down, carried, ready);

inline constexpr Fixed narrow_perception = 2.2_fx;
inline constexpr Fixed wide_perception = 6;
/// The cosine of half the angle of a view cone.
inline constexpr Fixed view_cosine = 0.8_fx;
inline constexpr Fixed walking_speed = 0.025_fx;
inline constexpr Fixed running_speed = 0.064_fx;
inline constexpr Tick chase_ticks = 150;

/// What a guard's transitions change.
struct Guard {
    Weapon weapon = Weapon::down;
    Fixed perception = narrow_perception; ///< How far he sees and hears.
    Fixed speed = walking_speed;
    Vec2 destination;
};
REPRISE_FIELDS(Guard, weapon, perception, speed, destination);

/// A guard's orders, which never change.
struct Duty {
    Vec2 before_gate; ///< The end of his beat that lies straight before his court's gate.
    Vec2 far_end;
    Tick doze_ticks = 0;
    Tick patrol_ticks = 0;
};
REPRISE_FIELDS(Duty, before_gate, far_end, doze_ticks, patrol_ticks);

/// Where something was last perceived, and on which of the world's ticks.
struct Trace {
    Vec2 where;
    Tick when = -1000;
};
REPRISE_FIELDS(Trace, where, when);

struct Perceived {
    Trace intruder;
    Trace noise;
};
REPRISE_FIELDS(Perceived, intruder, noise);

enum class Stage : std::uint8_t { opening, sneaking, caught, through };
REPRISE_ENUM(Stage, opening, sneaking, caught, through);

/// The attempt that is under way.
struct Attempt {
    Stage stage = Stage::opening;
    Tick since = 0; ///< When that stage began.
    Entity pilot;   ///< The player's controller.
    Entity intruder;
    Entity tape; ///< What the intruder has done in it.
    Entity ghost;
    Entity ghost_tape;
    Entity aimed_at;  ///< The guard whom the key would possess.
    Entity possessed; ///< The guard whom the player drives.
    int chasers = 0;
    Body start; ///< Where the opening left the intruder.
};
REPRISE_FIELDS(Attempt, stage, since, pilot, intruder, tape, ghost, ghost_tape, aimed_at, possessed, chasers, start);

struct Score {
    int through = 0;
    int caught = 0;
    int swaps = 0; ///< Into a guard, or back.
};
REPRISE_FIELDS(Score, through, caught, swaps);

enum class Sound : std::uint8_t { pebble, alarm, swap, caught, through };
REPRISE_ENUM(Sound, pebble, alarm, swap, caught, through);

struct Play {
    Sound sound = Sound::pebble;
};
REPRISE_FIELDS(Play, sound);

} // namespace gate
