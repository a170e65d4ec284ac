#pragma once

#include <reprise/physics/shape.hpp>
#include <reprise/space/layers.hpp>

namespace reprise::physics {

/// What moves a body.
enum class Motion : std::uint8_t {
    fixed,     ///< Nothing does. Jolt and other engines call this static.
    kinematic, ///< Only the game does, by its `Velocity` or `Forces::move_to`. It pushes dynamic bodies aside.
    dynamic,   ///< Gravity, forces, contacts and joints do.
};
REPRISE_ENUM(Motion, fixed, kinematic, dynamic);

/// The world's axes along which a body may not move, and about which it may not turn.
struct Locks {
    bool move_x = false;
    bool move_y = false;
    bool move_z = false;
    bool turn_x = false;
    bool turn_y = false;
    bool turn_z = false;

    /// For a 2D game: the body moves along x and y, and turns about z.
    [[nodiscard]] static constexpr Locks planar() { return {.move_z = true, .turn_x = true, .turn_y = true}; }
    /// The body does not turn.
    [[nodiscard]] static constexpr Locks upright() { return {.turn_x = true, .turn_y = true, .turn_z = true}; }

    static std::string reprise_name() { return "reprise.physics.Locks"; }
};
REPRISE_FIELDS(Locks, move_x, move_y, move_z, turn_x, turn_y, turn_z);

/// A component: makes an entity with a `Pose` a rigid body. Any field may change at any time.
struct Body {
    Shape shape;
    Motion motion = Motion::dynamic;
    Fixed mass = 1;                  ///< In kilograms, spread evenly over the shape.
    Fixed friction = 0.5_fx;         ///< A contact has the geometric mean of its bodies' values.
    Fixed restitution;               ///< How much it bounces, from 0 to 1. A contact has the greater value.
    Fixed linear_damping = 0.05_fx;  ///< The rate at which it loses speed, as a share for each second.
    Fixed angular_damping = 0.05_fx; ///< The same for its spin.
    Fixed gravity_scale = 1;
    space::Layers layers;
    Locks locks;
    bool sensor = false; ///< It blocks nothing, and reports what enters and leaves it.
    bool bullet = false; ///< However fast, it cannot pass through moving bodies either, unless they are bullets.
    bool can_sleep = true;

    static std::string reprise_name() { return "reprise.physics.Body"; }
};
REPRISE_FIELDS(Body, shape, motion, mass, friction, restitution, linear_damping, angular_damping, gravity_scale, layers,
               locks, sensor, bullet, can_sleep);

} // namespace reprise::physics
