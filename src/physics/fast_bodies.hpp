#pragma once

#include "physics/scene.hpp"

namespace reprise::physics {

/// Whether a body, whose centre has just moved from `start`, could have skipped a wall.
[[nodiscard]] inline bool is_fast(const Scene::Slot& slot, JPH::Vec3 start) {
    return (slot.body->GetCenterOfMassPosition() - start).LengthSq() > slot.core_radius * slot.core_radius &&
           slot.body->IsDynamic() && !slot.body->IsSensor();
}

/// Takes a fast body back to the first thing that it passed through.
void stop_tunnelling(Scene& scene, const Scene::Slot& slot, JPH::Vec3 start);

} // namespace reprise::physics
