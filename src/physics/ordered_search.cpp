#include "physics/ordered_search.hpp"

#include <Jolt/Geometry/OrientedBox.h>
#include <Jolt/Geometry/RayAABox.h>
#include <Jolt/Physics/Collision/AABoxCast.h>
#include <Jolt/Physics/Collision/RayCast.h>

#include "physics/collector.hpp"

namespace reprise::physics {

void OrderedSearch::attach(JPH::PhysicsSystem& system) {
    system_ = &system;
    // Jolt's character always asks its system's own queries, which the system hands out only as constants.
    auto& bodies = const_cast<JPH::BodyLockInterfaceNoLock&>(system.GetBodyLockInterfaceNoLock());
    const_cast<JPH::NarrowPhaseQuery&>(system.GetNarrowPhaseQuery()).Init(bodies, *this);
    const_cast<JPH::NarrowPhaseQuery&>(system.GetNarrowPhaseQueryNoLock()).Init(bodies, *this);
}

const JPH::AABox& OrderedSearch::bounds_of(JPH::BodyID id) const {
    return system_->GetBodyLockInterfaceNoLock().TryGetBody(id)->GetWorldSpaceBounds();
}

void OrderedSearch::sort_found() const {
    std::sort(found_.begin(), found_.end(), [](const auto& a, const auto& b) {
        return a.mFraction != b.mFraction ? a.mFraction < b.mFraction : a.mBodyID < b.mBodyID;
    });
}

void OrderedSearch::find_along(const JPH::AABoxCast& cast, float limit, const JPH::BroadPhaseLayerFilter& trees,
                               const JPH::ObjectLayerFilter& layers) const {
    const JPH::Vec3 origin = cast.mBox.GetCenter();
    const JPH::Vec3 extent = cast.mBox.GetExtent();
    const JPH::RayInvDirection direction(cast.mDirection);
    // The margin is well above any rounding, so the tree misses nothing that the test below accepts.
    JPH::AABoxCast wider{cast.mBox, cast.mDirection * limit};
    const float reach = (origin.Abs() + extent + wider.mDirection.Abs()).ReduceMax();
    wider.mBox.ExpandBy(JPH::Vec3::sReplicate(0.001F + reach * 1e-5F));

    found_.clear();
    auto gather = collector_of<JPH::CastShapeBodyCollector>([&](const JPH::BroadPhaseCastResult& hit, auto&) {
        const JPH::AABox& bounds = bounds_of(hit.mBodyID);
        const float fraction = JPH::RayAABox(origin, direction, bounds.mMin - extent, bounds.mMax + extent);
        if (fraction <= limit)
            found_.push_back({hit.mBodyID, std::max(fraction, 0.0F)});
    });
    system_->GetBroadPhaseQuery().CastAABox(wider, gather, trees, layers);
    sort_found();
}

void OrderedSearch::CastRay(const JPH::RayCast& ray, JPH::RayCastBodyCollector& collector,
                            const JPH::BroadPhaseLayerFilter& trees, const JPH::ObjectLayerFilter& layers) const {
    find_along({{ray.mOrigin, ray.mOrigin}, ray.mDirection}, 1, trees, layers);
    for (const JPH::BroadPhaseCastResult& hit : found_)
        if (hit.mFraction < collector.GetEarlyOutFraction())
            collector.AddHit(hit);
}

void OrderedSearch::CastAABox(const JPH::AABoxCast& cast, JPH::CastShapeBodyCollector& collector,
                              const JPH::BroadPhaseLayerFilter& trees, const JPH::ObjectLayerFilter& layers) const {
    find_along(cast, collector.GetPositiveEarlyOutFraction(), trees, layers);
    for (const JPH::BroadPhaseCastResult& hit : found_)
        if (!collector.ShouldEarlyOut() && hit.mFraction < collector.GetPositiveEarlyOutFraction())
            collector.AddHit(hit);
}

void OrderedSearch::CollideAABox(const JPH::AABox& box, JPH::CollideShapeBodyCollector& collector,
                                 const JPH::BroadPhaseLayerFilter& trees, const JPH::ObjectLayerFilter& layers) const {
    found_.clear();
    auto gather = collector_of<JPH::CollideShapeBodyCollector>([&](const JPH::BodyID& id, auto&) {
        if (bounds_of(id).Overlaps(box))
            found_.push_back({id, 0});
    });
    system_->GetBroadPhaseQuery().CollideAABox(box, gather, trees, layers);
    sort_found();
    for (const JPH::BroadPhaseCastResult& hit : found_)
        if (!collector.ShouldEarlyOut())
            collector.AddHit(hit.mBodyID);
}

void OrderedSearch::CollideSphere(JPH::Vec3 centre, float radius, JPH::CollideShapeBodyCollector& collector,
                                  const JPH::BroadPhaseLayerFilter& trees, const JPH::ObjectLayerFilter& layers) const {
    CollideAABox({centre, radius}, collector, trees, layers);
}

void OrderedSearch::CollidePoint(JPH::Vec3 point, JPH::CollideShapeBodyCollector& collector,
                                 const JPH::BroadPhaseLayerFilter& trees, const JPH::ObjectLayerFilter& layers) const {
    CollideAABox({point, point}, collector, trees, layers);
}

void OrderedSearch::CollideOrientedBox(const JPH::OrientedBox& box, JPH::CollideShapeBodyCollector& collector,
                                       const JPH::BroadPhaseLayerFilter& trees,
                                       const JPH::ObjectLayerFilter& layers) const {
    CollideAABox(JPH::AABox(-box.mHalfExtents, box.mHalfExtents).Transformed(box.mOrientation), collector, trees,
                 layers);
}

JPH::AABox OrderedSearch::GetBounds() const {
    return system_->GetBroadPhaseQuery().GetBounds();
}

} // namespace reprise::physics
