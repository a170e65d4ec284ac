// A body that moves further in a step than its own thickness can skip a wall. Jolt's remedy searches its tree directly,
// so of two walls that are hit at once it picks by the history of that tree, and peers would disagree. Here a ball
// within the body is swept along the step through the ordered search. If it hits, the body is put back there with its
// velocity unchanged. It then overlaps the wall a little, and the next step solves an ordinary contact.
//
// Other moving bodies are seen only where they ended, which is wrong for two that fly together. So only bullets are
// stopped by them.
#include "physics/fast_bodies.hpp"

#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>

#include "physics/collector.hpp"

namespace reprise::physics {

void stop_tunnelling(Scene& scene, const Scene::Slot& slot, JPH::Vec3 start) {
    const JPH::Body& body = *slot.body;
    const JPH::Vec3 motion = body.GetCenterOfMassPosition() - start;
    const bool bullet = slot.record.design.has(BodyDesign::bullet);
    const LambdaFilter blocks([&](JPH::BodyID id) {
        const BodyDesign& other = scene[id].record.design;
        return (other.role == Role::fixed || (bullet && !other.has(BodyDesign::bullet))) &&
               !other.has(BodyDesign::sensor) && scene.can_collide(body.GetID().GetIndex(), id.GetIndex());
    });
    float free = 1;
    auto first = collector_of<JPH::CastShapeCollector>([&](const JPH::ShapeCastResult& hit, auto& collector) {
        // What it touched at the start is the solver's business.
        if (hit.mFraction > 0 && hit.mFraction < free) {
            free = hit.mFraction;
            collector.UpdateEarlyOutFraction(free);
        }
    });
    const JPH::SphereShape ball(slot.core_radius);
    scene.system().GetNarrowPhaseQueryNoLock().CastShape(
        {&ball, JPH::Vec3::sOne(), JPH::Mat44::sTranslation(start), motion}, {}, start, first, {}, {}, blocks);
    if (free < 1)
        scene.bodies().SetPosition(body.GetID(), body.GetPosition() - (1 - free) * motion,
                                   JPH::EActivation::DontActivate);
}

} // namespace reprise::physics
