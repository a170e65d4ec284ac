#pragma once

#include <reprise/ecs/components.hpp>
#include <reprise/ecs/entities.hpp>
#include <reprise/ecs/faults.hpp>
#include <reprise/ecs/group.hpp>
#include <reprise/ecs/messages.hpp>
#include <reprise/ecs/resources.hpp>
#include <reprise/ecs/system.hpp>
#include <reprise/space/detail/hit_work.hpp>
#include <reprise/space/mover.hpp>
#include <reprise/state/vector.hpp>

namespace reprise::space {

/// Finds the hit shapes that met hurt shapes during the tick, and emits `HitLanded`. Schedule it after all movement.
class HitSystem {
public:
    /// Finds all hits of the tick before it emits the first, so two attacks that meet both land.
    void run() const;

    /// Its name in files.
    static std::string reprise_name() { return "reprise.Hits"; }

private:
    template <class Shapes>
    void gather(const Shapes& shapes, const Local<Vector<detail::ShapeTrail>>& trails,
                std::vector<detail::MovingShape>& moving) const;
    void forget_ended_groups() const;
    void find_candidates() const;
    void land_best() const;

    ReadEntities entities_;
    Group<Entity, Read<HitShape>> attacks_;
    Group<Entity, Read<HurtShape>> targets_;
    Read<HitShape> hit_shapes_;
    Read<HurtShape> hurt_shapes_;
    Group<Entity, Read<Pose>> posed_;
    Write<Pose> poses_;
    Read<Mover> movers_;
    Local<Vector<detail::ShapeTrail>> hit_trails_;
    Local<Vector<detail::ShapeTrail>> hurt_trails_;
    Local<Vector<detail::HitRecord>> records_;
    Scratch<detail::HitWork> work_;
    Emitter<HitLanded> landed_;
    Faults faults_;

    friend REPRISE_SYSTEM(HitSystem, entities_, attacks_, targets_, hit_shapes_, hurt_shapes_, posed_, poses_, movers_,
                          hit_trails_, hurt_trails_, records_, work_, landed_, faults_);
};

} // namespace reprise::space
