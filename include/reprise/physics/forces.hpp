#pragma once

#include <optional>

#include <reprise/ecs/detail/binder.hpp>
#include <reprise/physics/pose.hpp>

namespace reprise::physics {

/// A system's field: pushes bodies. Each call waits in the world for the next step of the simulation, and lasts for
/// that one tick, so it also works on an entity that has just been created. Directions and points are the world's. A
/// push on anything but a dynamic body does nothing.
class Forces : public detail::Injectable {
public:
    /// A force in newtons, at `point` or else at the centre of mass.
    void add_force(Entity entity, Vec3 force, std::optional<Vec3> point = {}) const;
    /// A torque in newton metres.
    void add_torque(Entity entity, Vec3 torque) const;
    /// A sudden change of momentum in newton seconds, at `point` or else at the centre of mass.
    void add_impulse(Entity entity, Vec3 impulse, std::optional<Vec3> point = {}) const;
    /// A sudden change of angular momentum.
    void add_angular_impulse(Entity entity, Vec3 impulse) const;

    /// Moves a kinematic body to `target` during the tick, carrying and pushing what it touches, and stops it there.
    /// For any other kind of body this is a fault.
    void move_to(Entity entity, const Pose& target) const;

private:
    friend class detail::Binder;
    void bind(detail::Binder& binder);

    detail::Column* pushes_ = nullptr;
};

} // namespace reprise::physics
