#pragma once

#include "physics/scene.hpp"

namespace reprise::physics {

/// What a tick's walk gives a character's components, apart from its pose.
struct Walked {
    Vec3 velocity;
    Ground ground;
};

/// Moves a character and its body by one tick, pushes what it meets, and notes what it touches.
[[nodiscard]] Walked walk(Scene& scene, Scene::Slot& slot, const Character& character, Vec3 velocity, float seconds,
                          Findings& findings);

} // namespace reprise::physics
