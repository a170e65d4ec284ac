#include "bare_jolt.hpp"

#include <Jolt/Jolt.h>

#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/StateRecorderImpl.h>

namespace reprise::bench {
namespace bare_jolt {

class TwoTrees final : public JPH::BroadPhaseLayerInterface {
public:
    [[nodiscard]] JPH::uint GetNumBroadPhaseLayers() const override { return 2; }
    [[nodiscard]] JPH::BroadPhaseLayer GetBroadPhaseLayer(JPH::ObjectLayer layer) const override {
        return JPH::BroadPhaseLayer(static_cast<JPH::BroadPhaseLayer::Type>(layer));
    }
};

JPH::Vec3 in_floats(Vec3 v) {
    return {static_cast<float>(v.x.to_double()), static_cast<float>(v.y.to_double()),
            static_cast<float>(v.z.to_double())};
}

} // namespace bare_jolt

struct BareJolt::State {
    bare_jolt::TwoTrees trees;
    JPH::ObjectVsBroadPhaseLayerFilter all_trees;
    JPH::ObjectLayerPairFilter all_pairs;
    JPH::PhysicsSystem system;
    JPH::TempAllocatorImpl temporary{32U << 20};
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::StateRecorderImpl marked;
    std::vector<const JPH::Body*> moving;
};

BareJolt::BareJolt(std::span<const PlacedBox> boxes) : state_(std::make_unique<State>()) {
    using bare_jolt::in_floats;
    JPH::PhysicsSystem& system = state_->system;
    system.Init(2048, 1, 32768, 16384, state_->trees, state_->all_trees, state_->all_pairs);
    for (const PlacedBox& box : boxes) {
        JPH::BodyCreationSettings settings(
            new JPH::BoxShape(in_floats(box.half_size)), in_floats(box.position), JPH::Quat::sIdentity(),
            box.fixed ? JPH::EMotionType::Static : JPH::EMotionType::Dynamic, box.fixed ? 0 : 1);
        settings.mLinearVelocity = in_floats(box.velocity);
        settings.mFriction = 0.5F;
        settings.mAllowSleeping = false;
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
        settings.mMassPropertiesOverride.mMass = 1;
        // The solver's order follows the ids, so these are the module's.
        const JPH::Body* body =
            system.GetBodyInterfaceNoLock().CreateBodyWithID(JPH::BodyID(system.GetNumBodies()), settings);
        system.GetBodyInterfaceNoLock().AddBody(body->GetID(), JPH::EActivation::Activate);
        if (!box.fixed)
            state_->moving.push_back(body);
    }
    system.OptimizeBroadPhase();
}

BareJolt::~BareJolt() = default;

void BareJolt::step() {
    const JPH::EPhysicsUpdateError error = state_->system.Update(1.0F / 60, 1, &state_->temporary, &state_->jobs);
    REPRISE_EXPECTS(error == JPH::EPhysicsUpdateError::None, "the baseline must have room for all contacts");
}

void BareJolt::mark() {
    state_->marked.Clear();
    state_->system.SaveState(state_->marked);
}

void BareJolt::go_back() {
    state_->marked.Rewind();
    REPRISE_EXPECTS(state_->system.RestoreState(state_->marked), "Jolt must take its own state");
}

std::vector<Vec3> BareJolt::positions() const {
    std::vector<Vec3> all;
    for (const JPH::Body* body : state_->moving) {
        const JPH::Vec3 at = body->GetPosition();
        all.push_back({Fixed::from_double(at.GetX()), Fixed::from_double(at.GetY()), Fixed::from_double(at.GetZ())});
    }
    return all;
}

} // namespace reprise::bench
