// A character is a kinematic body, which rays, sensors and other characters meet, and Jolt's `CharacterVirtual` works
// out where that body goes. The virtual character lives for one tick and starts by looking at its surroundings. That
// costs one more query, and leaves it no state to save: the components and the body are all there is.
#include "physics/walking.hpp"

#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/RayCast.h>

#include "physics/collector.hpp"

namespace reprise::physics {
namespace {

/// The speed at which Jolt caps its bodies.
constexpr float top_speed = 500;
/// A character that rises faster than its ground by more than this has jumped.
constexpr float least_jump = 0.1F;
/// A contact is overhead if the direction toward it rises by more than this.
constexpr float overhead = 0.7F;

/// Keeps what lies on a character's head from pushing it. Jolt would press it into the ground, which pushes back, and
/// between the two it could not walk at all.
class HeadLoads final : public JPH::CharacterContactListener {
public:
    explicit HeadLoads(Scene& scene) : scene_(&scene) {}

    void OnContactAdded(const JPH::CharacterVirtual*, const JPH::BodyID& id, const JPH::SubShapeID&, JPH::RVec3Arg,
                        JPH::Vec3Arg toward, JPH::CharacterContactSettings& settings) override {
        const Role role = (*scene_)[id].record.design.role;
        if (toward.GetY() > overhead && (role == Role::dynamic || role == Role::character))
            settings.mCanPushCharacter = false;
    }
    void OnContactPersisted(const JPH::CharacterVirtual* walker, const JPH::BodyID& id, const JPH::SubShapeID& part,
                            JPH::RVec3Arg point, JPH::Vec3Arg toward,
                            JPH::CharacterContactSettings& settings) override {
        OnContactAdded(walker, id, part, point, toward, settings);
    }

private:
    Scene* scene_;
};

Ground ground_of(Scene& scene, const JPH::CharacterVirtual& walker, const JPH::BodyFilter& solid, JPH::Vec3 step_down) {
    if (walker.GetGroundState() == JPH::CharacterBase::EGroundState::OnGround)
        return {Entity::from_bits(walker.GetGroundUserData()), to_fixed(walker.GetGroundNormal()),
                to_fixed(walker.GetGroundVelocity())};
    if (!walker.IsSupported())
        return {};
    // To Jolt the edge of a step is a steep slope, but a character that walks down stairs should be able to jump.
    const JPH::RRayCast ray(walker.GetPosition(), step_down);
    JPH::RayCastResult hit;
    if (!scene.system().GetNarrowPhaseQueryNoLock().CastRay(ray, hit, {}, {}, solid) || hit.mFraction <= 0)
        return {};
    const Scene::Slot& below = scene[hit.mBodyID];
    const JPH::Vec3 point = ray.GetPointOnRay(hit.mFraction);
    const JPH::Vec3 normal = below.body->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, point);
    if (walker.IsSlopeTooSteep(normal))
        return {};
    return {below.record.entity, to_fixed(normal), to_fixed(below.body->GetPointVelocity(point))};
}

JPH::CharacterVirtualSettings walker_settings(const Scene::Slot& slot, const Character& character) {
    JPH::CharacterVirtualSettings settings;
    settings.mID = JPH::CharacterID(0);
    settings.mShape = slot.body->GetShape();
    settings.mMass = to_float(character.mass);
    settings.mMaxStrength = to_float(character.strength);
    settings.mMaxSlopeAngle = to_float(character.max_slope);
    // Only the lower half sphere can stand on something.
    settings.mSupportingVolume = JPH::Plane(JPH::Vec3::sAxisY(), -to_float(character.radius));
    return settings;
}

} // namespace

Walked walk(Scene& scene, Scene::Slot& slot, const Character& character, Vec3 velocity, float seconds,
            Findings& findings) {
    const JPH::Body& body = *slot.body;
    const JPH::Vec3 start = body.GetPosition();
    const JPH::Vec3 gravity = scene.system().GetGravity();
    const LambdaFilter solid([&](JPH::BodyID id) {
        return id != body.GetID() && !scene[id].body->IsSensor() &&
               scene.can_collide(body.GetID().GetIndex(), id.GetIndex());
    });
    const JPH::CharacterVirtualSettings settings = walker_settings(slot, character);
    HeadLoads head_loads(scene);
    JPH::CharacterVirtual walker(&settings, start, body.GetRotation(), &scene.system());
    walker.SetListener(&head_loads);
    walker.RefreshContacts({}, {}, solid, {}, scene.temporary_memory());

    JPH::CharacterVirtual::ExtendedUpdateSettings steps;
    steps.mWalkStairsStepUp = {0, to_float(character.step_height), 0};
    steps.mStickToFloorStepDown = -steps.mWalkStairsStepUp;
    const auto find_ground = [&](bool keep_footing) {
        // A gap of a millimetre, as over the rounded edges between two tiles, would otherwise count as a fall.
        if (keep_footing && !walker.IsSupported())
            walker.StickToFloor(steps.mStickToFloorStepDown, {}, {}, solid, {}, scene.temporary_memory());
        return ground_of(scene, walker, solid, steps.mStickToFloorStepDown);
    };
    const auto leaves = [](float rising, const Ground& ground) {
        return !ground || rising - to_float(ground.velocity.y) > least_jump;
    };

    // Speed that it has from its last ground is no jump, so it stays on a lift that stops.
    const float rising = to_float(velocity.y);
    const Ground first = find_ground(!leaves(rising, character.ground));
    const bool stays = first && !leaves(rising, character.ground ? character.ground : first);
    JPH::Vec3 wanted = to_jolt(first.velocity) + to_jolt(Vec3{character.walk.x, 0, character.walk.z});
    // Gravity is left out on the ground, where it would make the character creep down slopes.
    wanted.SetY(stays ? std::max(wanted.GetY(), 0.0F) : rising + gravity.GetY() * seconds);
    wanted = JPH::Vec3::sClamp(wanted, JPH::Vec3::sReplicate(-top_speed), JPH::Vec3::sReplicate(top_speed));
    walker.SetLinearVelocity(wanted);
    walker.ExtendedUpdate(seconds, gravity, steps, {}, {}, solid, {}, scene.temporary_memory());
    if (!(walker.GetPosition() - start).IsNearZero(1e10F))
        return {}; // It was squeezed out to no finite place.
    const Ground last = find_ground(stays);
    // A lift that sinks has not moved yet, and would have blocked the walk, so the character follows it only now.
    const float sinking = stays ? std::clamp(to_float(last.velocity.y), -top_speed, 0.0F) : 0;
    scene.bodies().SetPosition(body.GetID(), walker.GetPosition() + JPH::Vec3(0, sinking * seconds, 0),
                               JPH::EActivation::DontActivate);

    JPH::Vec3 moved = (walker.GetPosition() - start) / seconds;
    moved.SetY(wanted.GetY());
    for (const JPH::CharacterVirtual::Contact& contact : walker.GetActiveContacts()) {
        if (!contact.mHadCollision || contact.mWasDiscarded)
            continue;
        const JPH::Vec3 toward = -contact.mContactNormal;
        if (toward.GetY() > overhead) // It has bumped its head.
            moved.SetY(std::min(moved.GetY(), 0.0F));
        findings.note(body, *scene[contact.mBodyB].body, [&] {
            const float speed = std::max((wanted - contact.mLinearVelocity).Dot(toward), 0.0F);
            return ContactBegan{{}, {}, to_fixed(contact.mPosition), to_fixed(toward), to_fixed(speed)};
        });
    }
    if (!last || (!stays && leaves(wanted.GetY(), last)))
        return {to_fixed(moved)};
    return {{to_fixed(moved.GetX()), last.velocity.y, to_fixed(moved.GetZ())}, last};
}

} // namespace reprise::physics
