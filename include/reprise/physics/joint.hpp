#pragma once

#include <reprise/ecs/entity.hpp>
#include <reprise/physics/pose.hpp>

namespace reprise::physics {

/// What a joint still lets its body do, relative to its base.
enum class JointKind : std::uint8_t {
    weld,     ///< Nothing.
    ball,     ///< Turn freely about the anchor.
    cone,     ///< Lean up to `swing` from the axis, and twist about it from `lower` to `upper`, as a shoulder does.
    hinge,    ///< Turn about the axis, from `lower` to `upper`.
    slider,   ///< Move along the axis, from `lower` to `upper`.
    distance, ///< Anything that keeps the anchors from `lower` to `upper` apart: a rope, a rod or a spring.
};
REPRISE_ENUM(JointKind, weld, ball, cone, hinge, slider, distance);

/// A component, usually of an entity of its own: joins two bodies. It does nothing while either has no `Body`.
struct Joint {
    JointKind kind = JointKind::weld;
    Entity body;
    Entity base;        ///< Null joins `body` to the world.
    Vec3 anchor;        ///< In the frame of `body`.
    Vec3 base_anchor;   ///< In the frame of `base`.
    Vec3 axis{0, 0, 1}; ///< In the frame of `base`.
    Quat rest;          ///< The rotation of `body`, in the frame of `base`, at which the joint's angle is 0.

    Fixed lower = Fixed::lowest(); ///< In radians or metres. The range of a hinge or a slider must include 0.
    Fixed upper = Fixed::highest();
    Fixed swing = half_pi;
    Fixed spring_frequency;   ///< Above 0, the limits of a hinge, slider or distance joint are springs, in hertz.
    Fixed spring_damping = 1; ///< 0 swings for ever, and 1 is the least that does not overshoot.
    Fixed motor_speed;        ///< Of a hinge or a slider, in radians or metres a second.
    Fixed motor_strength;     ///< Its greatest torque or force. With a speed of 0, this is friction.
    bool collide = false;     ///< Whether the two bodies still block each other.

    /// This joint with its anchors and `rest` set so that it holds bodies with these poses as they are, joined at the
    /// world's `point`.
    [[nodiscard]] Joint at(Vec3 point, const Pose& body_pose, const Pose& base_pose = {}) const;

    static std::string reprise_name() { return "reprise.physics.Joint"; }
};
REPRISE_FIELDS(Joint, kind, body, base, anchor, base_anchor, axis, rest, lower, upper, swing, spring_frequency,
               spring_damping, motor_speed, motor_strength, collide);

} // namespace reprise::physics
