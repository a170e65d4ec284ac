#pragma once

#include <reprise/ecs/entity.hpp>
#include <reprise/physics/pose.hpp>
#include <reprise/space/layers.hpp>

namespace reprise::physics {

/// What a character stands on. It is empty in the air, and on a slope that is too steep.
struct Ground {
    Entity entity;
    Vec3 normal;
    Vec3 velocity; ///< Of the point under the character.

    /// Whether there is any.
    constexpr explicit operator bool() const { return static_cast<bool>(entity); }

    friend constexpr bool operator==(const Ground&, const Ground&) = default;
    static std::string reprise_name() { return "reprise.physics.Ground"; }
};
REPRISE_FIELDS(Ground, entity, normal, velocity);

/// A component: makes an entity with a `Pose`, and no `Body`, an upright capsule that walks. Its position is at its
/// feet, and up is +y. It slides along walls, climbs steps, rides platforms and pushes dynamic bodies. To jump, set
/// `Velocity::linear.y`.
struct Character {
    Fixed radius = 0.3_fx;
    Fixed height = 1.8_fx;
    Fixed mass = 70;               ///< With which it presses on what it stands on, in kilograms.
    Fixed strength = 100;          ///< The greatest force with which it pushes, in newtons.
    Fixed max_slope = radians(50); ///< It slides down anything steeper.
    Fixed step_height = 0.4_fx;    ///< The highest step that it walks up, or down without leaving the ground.
    space::Layers layers;

    Vec3 walk;     ///< The game sets this: metres a second along x and z, relative to the ground.
    Ground ground; ///< The simulation sets this.

    static std::string reprise_name() { return "reprise.physics.Character"; }
};
REPRISE_FIELDS(Character, radius, height, mass, strength, max_slope, step_height, layers, walk, ground);

} // namespace reprise::physics
