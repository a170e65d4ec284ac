#pragma once

#include "physics/jolt.hpp"

#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseQuery.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/PhysicsSystem.h>

namespace reprise::physics {

/// Stands between Jolt's queries and its search tree, so that their results depend on the bodies alone.
///
/// The tree's shape, and the slack in its boxes, depend on all that was simulated before, including ticks that were
/// rewound. Jolt's solver does not care, but a ray or a character that meets two bodies at once takes whichever the
/// tree offers first. This asks the tree for a little more than is needed, keeps the bodies whose own bounds match, and
/// offers them nearest first and then by id.
class OrderedSearch final : public JPH::BroadPhaseQuery {
public:
    /// Puts itself in front of the tree of a system that has been initialised.
    void attach(JPH::PhysicsSystem& system);

    void CastRay(const JPH::RayCast& ray, JPH::RayCastBodyCollector& collector, const JPH::BroadPhaseLayerFilter& trees,
                 const JPH::ObjectLayerFilter& layers) const override;
    void CastAABox(const JPH::AABoxCast& cast, JPH::CastShapeBodyCollector& collector,
                   const JPH::BroadPhaseLayerFilter& trees, const JPH::ObjectLayerFilter& layers) const override;
    void CollideAABox(const JPH::AABox& box, JPH::CollideShapeBodyCollector& collector,
                      const JPH::BroadPhaseLayerFilter& trees, const JPH::ObjectLayerFilter& layers) const override;
    void CollideSphere(JPH::Vec3 centre, float radius, JPH::CollideShapeBodyCollector& collector,
                       const JPH::BroadPhaseLayerFilter& trees, const JPH::ObjectLayerFilter& layers) const override;
    void CollidePoint(JPH::Vec3 point, JPH::CollideShapeBodyCollector& collector,
                      const JPH::BroadPhaseLayerFilter& trees, const JPH::ObjectLayerFilter& layers) const override;
    void CollideOrientedBox(const JPH::OrientedBox& box, JPH::CollideShapeBodyCollector& collector,
                            const JPH::BroadPhaseLayerFilter& trees,
                            const JPH::ObjectLayerFilter& layers) const override;
    [[nodiscard]] JPH::AABox GetBounds() const override;

private:
    /// `limit` is a fraction of the cast. A character asks for more than 1, to keep its distance from what lies ahead.
    void find_along(const JPH::AABoxCast& cast, float limit, const JPH::BroadPhaseLayerFilter& trees,
                    const JPH::ObjectLayerFilter& layers) const;
    [[nodiscard]] const JPH::AABox& bounds_of(JPH::BodyID id) const;
    void sort_found() const;

    const JPH::PhysicsSystem* system_ = nullptr;
    mutable std::vector<JPH::BroadPhaseCastResult> found_; ///< No collector starts a query of its own.
};

} // namespace reprise::physics
