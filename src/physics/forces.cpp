#include <reprise/physics/forces.hpp>

#include "physics/pushes.hpp"

namespace reprise::physics {
namespace {

void enqueue(detail::Column& pushes, const Push& push) {
    pushes.write_all<Pushes>()->waiting.push_back(push);
}

} // namespace

void Forces::bind(detail::Binder& binder) {
    pushes_ = &binder.resource(detail::world_type_of<Pushes>(), detail::Access::write);
}

void Forces::add_force(Entity entity, Vec3 force, std::optional<Vec3> point) const {
    enqueue(*pushes_, {entity, point ? PushKind::force_at : PushKind::force, force, {point.value_or(Vec3{})}});
}

void Forces::add_torque(Entity entity, Vec3 torque) const {
    enqueue(*pushes_, {entity, PushKind::torque, torque});
}

void Forces::add_impulse(Entity entity, Vec3 impulse, std::optional<Vec3> point) const {
    enqueue(*pushes_, {entity, point ? PushKind::impulse_at : PushKind::impulse, impulse, {point.value_or(Vec3{})}});
}

void Forces::add_angular_impulse(Entity entity, Vec3 impulse) const {
    enqueue(*pushes_, {entity, PushKind::angular_impulse, impulse});
}

void Forces::move_to(Entity entity, const Pose& target) const {
    enqueue(*pushes_, {entity, PushKind::move_to, {}, target});
}

} // namespace reprise::physics
