#pragma once

#include <reprise/ecs/entity.hpp>
#include <reprise/physics/pose.hpp>
#include <reprise/state/vector.hpp>

namespace reprise::physics {

enum class PushKind : std::uint8_t { force, force_at, torque, impulse, impulse_at, angular_impulse, move_to };
REPRISE_ENUM(PushKind, force, force_at, torque, impulse, impulse_at, angular_impulse, move_to);

/// One call of `Forces`.
struct Push {
    Entity entity;
    PushKind kind = PushKind::force;
    Vec3 amount;
    Pose place; ///< The point of a force or an impulse, or the target of `move_to`.

    static std::string reprise_name() { return "reprise.physics.Push"; }
};
REPRISE_FIELDS(Push, entity, kind, amount, place);

/// A resource: the calls of `Forces` since the last step.
struct Pushes {
    Vector<Push> waiting;

    static std::string reprise_name() { return "reprise.physics.Pushes"; }
};
REPRISE_FIELDS(Pushes, waiting);

} // namespace reprise::physics
