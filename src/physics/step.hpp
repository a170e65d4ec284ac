#pragma once

#include <reprise/physics/simulation.hpp>

#include "physics/pushes.hpp"
#include "physics/scene.hpp"
#include "physics/walking.hpp"

namespace reprise::physics {

/// An entity whose components ask for a body, and have passed their checks.
struct Wanted {
    Entity entity;
    BodyDesign design;
    const Pose* pose = nullptr;
    const Velocity* velocity = nullptr;   ///< Null if it has none.
    const Character* character = nullptr; ///< Null for a body.

    // `Step::run` sets these.
    BodyId id = no_body; ///< None if there was no room.
    bool unstable = false;
};

struct WantedJoint {
    JointRecord record;
    Entity body;
    Entity base;
};

/// One tick of a scene. It reads the world but never writes it, so it can be tried again in a larger scene.
class Step {
public:
    /// Brings the scene in line with what is wanted, and moves it. Returns false if its contacts did not fit.
    [[nodiscard]] bool run(Scene& scene, const Settings& settings, std::span<const Push> pushes,
                           const Touches& touches);

    /// Forgets the components, and keeps the memory.
    void clear() {
        bodies.clear();
        joints.clear();
    }

    std::vector<Wanted> bodies;
    std::vector<WantedJoint> joints; ///< In the order of their entities.
    std::vector<Walked> walks;       ///< One for each character among `bodies` that has an id.
    Findings findings;

private:
    struct Start {
        JPH::Vec3 centre;
        Scene::Slot* slot;
    };

    void match_bodies(Scene& scene);
    void match_joints(Scene& scene);
    void apply_edits(Scene& scene, const Settings& settings);
    void begin_substep(Scene& scene);
    /// Returns false if a body has become unstable.
    [[nodiscard]] bool finish_substep(Scene& scene);
    void read_results(Scene& scene, std::span<const Push> pushes);

    std::vector<JointRecord> joint_records_;
    std::vector<Start> starts_;
    std::vector<Start> fast_;
};

} // namespace reprise::physics
