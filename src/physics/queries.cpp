#include <reprise/physics/queries.hpp>

#include "physics/engine.hpp"

#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include "core/internal/format.hpp"
#include "ecs/internal/world_writer.hpp"
#include "physics/collector.hpp"

namespace reprise::physics {
namespace {

auto body_filter(Scene& scene, const Filter& filter) {
    return LambdaFilter([&scene, &filter](JPH::BodyID id) {
        const BodyRecord& record = scene[id].record;
        return (record.design.layers.belongs_to & filter.layers) != 0 && record.entity != filter.ignore &&
               (filter.sensors || !record.design.has(BodyDesign::sensor));
    });
}

const char* problem_of_probe(const Shape& shape, const Pose& pose, const Content& content) {
    const char* problem = problem_of(record_of(shape), content, true);
    return problem != nullptr ? problem : problem_of(pose);
}

const char* problem_of_motion(Vec3 motion) {
    return problem_of(to_floats(motion)) != nullptr ? "its motion is over 100,000 m along an axis" : nullptr;
}

JPH::Mat44 centre_transform(const JPH::Shape& shape, const Pose& pose) {
    return JPH::Mat44::sRotationTranslation(to_jolt(pose.rotation), to_jolt(pose.position))
        .PreTranslated(shape.GetCenterOfMass());
}

} // namespace

void Queries::bind(detail::LocalBinder& binder) {
    engine_ = &Engine::of(binder);
    snapshot_ = &binder.read_resource(detail::world_type_of<Snapshot>());
    touches_ = &binder.read_resource(detail::world_type_of<Touches>());
    content_ = &binder.content();
    world_ = &binder.world_without_state();
}

auto& Queries::scene() const {
    return static_cast<Engine*>(engine_)->scene(*snapshot_->rows<Snapshot>(), *content_);
}

bool Queries::refused(const char* query, const char* problem) const {
    if (problem != nullptr)
        detail::WorldWriter(*world_).fault(detail::format("{} finds nothing: {}", query, problem));
    return problem != nullptr;
}

std::optional<Hit> Queries::cast(Vec3 origin, Vec3 motion, const Filter& filter) const {
    if (refused("a ray", problem_of(to_floats(origin))) || refused("a ray", problem_of_motion(motion)))
        return {};
    Scene& live = scene();
    const JPH::RRayCast ray(to_jolt(origin), to_jolt(motion));
    JPH::ClosestHitCollisionCollector<JPH::CastRayCollector> first;
    live.system().GetNarrowPhaseQueryNoLock().CastRay(ray, {}, first, {}, {}, body_filter(live, filter));
    if (!first.HadHit())
        return {};
    const Scene::Slot& slot = live[first.mHit.mBodyID];
    const float fraction = std::clamp(first.mHit.mFraction, 0.0F, 1.0F);
    const JPH::Vec3 point = ray.GetPointOnRay(fraction);
    const JPH::Vec3 normal = fraction > 0 ? slot.body->GetWorldSpaceSurfaceNormal(first.mHit.mSubShapeID2, point)
                                          : -ray.mDirection.NormalizedOr(JPH::Vec3::sZero());
    return Hit{slot.record.entity, to_fixed(point), to_fixed(normal), to_fixed(fraction)};
}

std::optional<Hit> Queries::sweep(const Shape& shape, const Pose& pose, Vec3 motion, const Filter& filter) const {
    if (refused("a sweep", problem_of_probe(shape, pose, *content_)) || refused("a sweep", problem_of_motion(motion)))
        return {};
    Scene& live = scene();
    const JPH::RefConst<JPH::Shape> probe = make_shape(record_of(shape), *content_);
    const JPH::RShapeCast path(probe, JPH::Vec3::sOne(), centre_transform(*probe, pose), to_jolt(motion));
    const JPH::Vec3 start = path.mCenterOfMassStart.GetTranslation();
    JPH::ShapeCastSettings settings;
    settings.mReturnDeepestPoint = true;
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> first;
    live.system().GetNarrowPhaseQueryNoLock().CastShape(path, settings, start, first, {}, {},
                                                        body_filter(live, filter));
    if (!first.HadHit())
        return {};
    const JPH::ShapeCastResult& hit = first.mHit;
    return Hit{live[hit.mBodyID2].record.entity, to_fixed(start + hit.mContactPointOn2),
               to_fixed(-hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero())),
               to_fixed(std::clamp(hit.mFraction, 0.0F, 1.0F))};
}

void Queries::overlapping(const Shape& shape, const Pose& pose, std::vector<Entity>& found,
                          const Filter& filter) const {
    found.clear();
    if (refused("a search for overlaps", problem_of_probe(shape, pose, *content_)))
        return;
    Scene& live = scene();
    const JPH::RefConst<JPH::Shape> probe = make_shape(record_of(shape), *content_);
    const JPH::Mat44 place = centre_transform(*probe, pose);
    JPH::CollideShapeSettings settings;
    settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
    auto each = collector_of<JPH::CollideShapeCollector>([&](const JPH::CollideShapeResult& hit, auto&) {
        // A body's triangles or parts come together.
        if (const Entity entity = live[hit.mBodyID2].record.entity; found.empty() || found.back() != entity)
            found.push_back(entity);
    });
    live.system().GetNarrowPhaseQueryNoLock().CollideShape(
        probe, JPH::Vec3::sOne(), place, settings, place.GetTranslation(), each, {}, {}, body_filter(live, filter));
    std::sort(found.begin(), found.end());
}

bool Queries::touching(Entity a, Entity b) const {
    const auto lists = [&](const Vector<Pair>& pairs) {
        return std::binary_search(pairs.begin(), pairs.end(), Pair{a, b}) ||
               std::binary_search(pairs.begin(), pairs.end(), Pair{b, a});
    };
    const Touches& touches = *touches_->rows<Touches>();
    return lists(touches.contacts) || lists(touches.overlaps);
}

bool Queries::asleep(Entity entity) const {
    const Scene::Slot* slot = scene().find(entity);
    return slot != nullptr && !slot->body->IsStatic() && !slot->body->IsActive();
}

} // namespace reprise::physics
