#pragma once

#include <optional>
#include <vector>

#include <reprise/ecs/detail/binder.hpp>
#include <reprise/physics/shape.hpp>
#include <reprise/space/layers.hpp>

namespace reprise::physics {

/// Which bodies and characters a query finds.
struct Filter {
    space::LayerMask layers = space::all_layers; ///< Those that belong to one of these.
    Entity ignore;
    bool sensors = false;
};

/// The first thing that a ray or a moving shape meets.
struct Hit {
    Entity entity;
    Vec3 point;
    Vec3 normal;    ///< Of the surface that was hit.
    Fixed fraction; ///< How much of the motion was free, from 0 to 1. It is 0 for a start inside the body.
};

/// A system's field: asks about bodies and characters as the last step of the simulation left them. An invalid shape or
/// position is a fault, and finds nothing. Systems that have this field do not overlap.
class Queries : public detail::Injectable {
public:
    /// Casts a ray from `origin` to `origin + motion`.
    [[nodiscard]] std::optional<Hit> cast(Vec3 origin, Vec3 motion, const Filter& filter = {}) const;
    /// Moves a shape, which may not be a mesh, from `pose` by `motion`.
    [[nodiscard]] std::optional<Hit> sweep(const Shape& shape, const Pose& pose, Vec3 motion,
                                           const Filter& filter = {}) const;
    /// Replaces `found` with what overlaps a shape, which may not be a mesh, in the order of the handles.
    void overlapping(const Shape& shape, const Pose& pose, std::vector<Entity>& found, const Filter& filter = {}) const;

    /// Whether the two are in contact, or one is a sensor that holds the other.
    [[nodiscard]] bool touching(Entity a, Entity b) const;
    /// Whether the entity is a dynamic or kinematic body that has come to rest, and is not simulated until it is woken.
    [[nodiscard]] bool asleep(Entity entity) const;

private:
    friend class detail::Binder;
    void bind(detail::LocalBinder& binder);
    [[nodiscard]] auto& scene() const;
    [[nodiscard]] bool refused(const char* query, const char* problem) const;

    void* engine_ = nullptr; ///< Its type is not named here, since games have an `Engine` and a `Scene` of their own.
    const detail::Column* snapshot_ = nullptr;
    const detail::Column* touches_ = nullptr;
    const Content* content_ = nullptr;
    detail::WorldCore* world_ = nullptr;
};

} // namespace reprise::physics
