// A step is a function of the snapshot and the components, and takes the same path whether its scene has just been
// restored or has been running for an hour. It finds what the game has done by comparing: a component that no longer
// gives its body's record means a new body, and a pose or velocity that is not what the last step wrote is an edit.
#include "physics/step.hpp"

#include "physics/fast_bodies.hpp"

namespace reprise::physics {
namespace {

void set_velocity(JPH::Body& body, const Velocity& velocity) {
    body.SetLinearVelocityClamped(to_jolt(velocity.linear));
    body.SetAngularVelocityClamped(to_jolt(velocity.angular));
}

/// Whether Jolt can go on from the body's numbers. If not, the snapshot's check refuses them too.
bool is_stable(const JPH::Body& body) {
    const auto within = [](JPH::Vec3 v, float most) {
        return JPH::Vec3::sLessOrEqual(v.Abs(), JPH::Vec3::sReplicate(most));
    };
    const JPH::UVec4 speeds =
        JPH::UVec4::sAnd(within(body.GetLinearVelocity(), fastest), within(body.GetAngularVelocity(), fastest));
    return JPH::UVec4::sAnd(speeds, within(body.GetCenterOfMassPosition(), farthest_centre)).TestAllXYZTrue() &&
           body.GetRotation().IsNormalized(0.1F);
}

/// The body that a push acts on, or null.
Scene::Slot* target_of(Scene& scene, const Push& push) {
    Scene::Slot* slot = scene.find(push.entity);
    const Role role = push.kind == PushKind::move_to ? Role::kinematic : Role::dynamic;
    return slot != nullptr && slot->record.design.role == role && problem_of(push.place) == nullptr ? slot : nullptr;
}

void apply_impulses(Scene& scene, std::span<const Push> pushes, float seconds) {
    for (const Push& push : pushes) {
        const Scene::Slot* slot = target_of(scene, push);
        if (slot == nullptr)
            continue;
        scene.wake(*slot);
        if (push.kind == PushKind::impulse)
            slot->body->AddImpulse(to_jolt(push.amount));
        else if (push.kind == PushKind::impulse_at)
            slot->body->AddImpulse(to_jolt(push.amount), to_jolt(push.place.position));
        else if (push.kind == PushKind::angular_impulse)
            slot->body->AddAngularImpulse(to_jolt(push.amount));
        else if (push.kind == PushKind::move_to)
            slot->body->MoveKinematic(to_jolt(push.place.position), to_jolt(push.place.rotation), seconds);
    }
}

/// Jolt forgets forces after each of its steps.
void apply_forces(Scene& scene, std::span<const Push> pushes) {
    for (const Push& push : pushes) {
        const Scene::Slot* slot = target_of(scene, push);
        if (slot == nullptr || !slot->body->IsActive())
            continue;
        if (push.kind == PushKind::force)
            slot->body->AddForce(to_jolt(push.amount));
        else if (push.kind == PushKind::force_at)
            slot->body->AddForce(to_jolt(push.amount), to_jolt(push.place.position));
        else if (push.kind == PushKind::torque)
            slot->body->AddTorque(to_jolt(push.amount));
    }
}

} // namespace

void Step::match_bodies(Scene& scene) {
    scene.clear_marks();
    for (Wanted& wanted : bodies) {
        Scene::Slot* slot = scene.find(wanted.entity);
        const bool lasts = slot != nullptr && slot->record.design == wanted.design;
        if (lasts)
            slot->kept = true;
        wanted.id = lasts ? slot->record.id : no_body;
    }
    scene.remove_unkept();
    for (Wanted& wanted : bodies) {
        if (wanted.id != no_body)
            continue;
        wanted.id = scene.free_id().value_or(no_body);
        if (wanted.id != no_body)
            scene.add({wanted.entity, wanted.id, wanted.design}, to_jolt(wanted.pose->position),
                      to_jolt(wanted.pose->rotation));
    }
    scene.finish_adding();
}

void Step::match_joints(Scene& scene) {
    joint_records_.clear();
    for (const auto& [record, body, base] : joints) {
        const Scene::Slot* body_slot = scene.find(body);
        const Scene::Slot* base_slot = scene.find(base);
        if (body_slot == nullptr || (base && base_slot == nullptr))
            continue;
        JointRecord& added = joint_records_.emplace_back(record);
        added.body = body_slot->record.id;
        added.base = base ? base_slot->record.id : no_body;
    }
    scene.set_joints(joint_records_);
}

void Step::apply_edits(Scene& scene, const Settings& settings) {
    // Under a stronger pull, the weight of a heavy character could overflow in the middle of a step.
    const JPH::Vec3 gravity = to_jolt(clamp_length(settings.gravity, 10'000));
    const bool new_gravity = gravity != scene.system().GetGravity();
    scene.system().SetGravity(gravity);
    for (const Wanted& wanted : bodies) {
        if (wanted.id == no_body || wanted.design.role == Role::fixed)
            continue;
        Scene::Slot& slot = scene[JPH::BodyID(wanted.id)];
        if (!slot.fresh && *wanted.pose != slot.pose)
            scene.teleport(slot, *wanted.pose);
        if (wanted.character != nullptr)
            continue;
        const Velocity velocity = wanted.velocity != nullptr ? *wanted.velocity : Velocity{};
        const bool edited = velocity != slot.velocity;
        if (edited)
            set_velocity(*slot.body, velocity);
        // A slow platform would otherwise fall asleep, and stop.
        if (edited || new_gravity || (wanted.design.role == Role::kinematic && velocity != Velocity{}))
            scene.wake(slot);
    }
    scene.wake_disturbed();
}

void Step::begin_substep(Scene& scene) {
    starts_.clear();
    for (const BodyId id : scene.moving()) {
        Scene::Slot& slot = scene[JPH::BodyID(id)];
        slot.stirred = slot.stirred || slot.body->IsActive();
        starts_.push_back({slot.body->GetCenterOfMassPosition(), &slot});
    }
}

bool Step::finish_substep(Scene& scene) {
    bool stable = true;
    fast_.clear();
    for (const Start& start : starts_) {
        Scene::Slot& slot = *start.slot;
        slot.stirred = slot.stirred || slot.body->IsActive();
        stable = stable && is_stable(*slot.body);
        if (is_fast(slot, start.centre))
            fast_.push_back(start);
    }
    if (!stable)
        return false;
    // Bullets come last, so that what they hit is where it will stay.
    for (const bool bullets : {false, true})
        for (const auto& [centre, slot] : fast_)
            if (slot->record.design.has(BodyDesign::bullet) == bullets)
                stop_tunnelling(scene, *slot, centre);
    return true;
}

void Step::read_results(Scene& scene, std::span<const Push> pushes) {
    for (const Push& push : pushes)
        if (const Scene::Slot* slot = push.kind == PushKind::move_to ? target_of(scene, push) : nullptr)
            set_velocity(*slot->body, {});
    // Also those that sleep, as a restore does: one long step can wake a body, move it and put it to sleep again.
    for (const BodyId id : scene.moving())
        Scene::read_back(scene[JPH::BodyID(id)]);

    // Jolt does not look for the contacts of bodies that sleep, so those last.
    const auto was_examined = [&](Pair pair) {
        const auto is_restless = [&](Entity entity) {
            const Scene::Slot* slot = scene.find(entity);
            return slot == nullptr || slot->fresh || slot->stirred;
        };
        return is_restless(pair.a) || is_restless(pair.b);
    };
    findings.contacts.finish(was_examined);
    findings.overlaps.finish(was_examined);
}

bool Step::run(Scene& scene, const Settings& settings, std::span<const Push> pushes, const Touches& touches) {
    const float seconds = 1 / static_cast<float>(settings.ticks_per_second);
    findings.contacts.start(touches.contacts);
    findings.overlaps.start(touches.overlaps);
    match_bodies(scene);
    match_joints(scene);
    apply_edits(scene, settings);
    apply_impulses(scene, pushes, seconds);
    walks.clear();
    for (const Wanted& wanted : bodies) {
        if (wanted.character == nullptr || wanted.id == no_body)
            continue;
        const Vec3 velocity = wanted.velocity != nullptr ? wanted.velocity->linear : Vec3{};
        Scene::Slot& slot = scene[JPH::BodyID(wanted.id)];
        scene.wake(slot);
        walks.push_back(walk(scene, slot, *wanted.character, velocity, seconds, findings));
    }

    bool stable = true;
    for (int substep = 0; substep < settings.substeps && stable; ++substep) {
        apply_forces(scene, pushes);
        begin_substep(scene);
        if (!scene.update(seconds / static_cast<float>(settings.substeps), findings))
            return false;
        stable = finish_substep(scene);
    }
    for (Wanted& wanted : bodies)
        wanted.unstable = !stable && wanted.id != no_body && !is_stable(*scene[JPH::BodyID(wanted.id)].body);
    read_results(scene, pushes);
    return true;
}

} // namespace reprise::physics
