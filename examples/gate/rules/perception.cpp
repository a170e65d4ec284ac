// Tells guards what they see and hear. It starts from the few things that can be noticed, not from the many guards.
#include "gate/rules/crowd.hpp"
#include "gate/rules/parts.hpp"
#include "gate/rules/terrain.hpp"

namespace gate {
namespace {

/// So near that a guard feels it behind his back.
constexpr Fixed touching_distance = 1;

struct Perception {
    Terrain terrain;
    Crowd crowd;
    Read<Body> bodies;
    Read<Guard> guards;
    Write<Perceived> perceived;
    Group<Entity, Read<Pebble>> pebbles;
    ReadResource<Attempt> attempt;
    Entities entities;
    Cues<Play> sounds;
    CurrentTick tick;

    void run() {
        if (attempt->stage == Stage::sneaking)
            show(bodies[attempt->intruder].position);
        for (const auto [entity, pebble] : pebbles) {
            if (entities.clock(entity) == Pebble::flight && !pebble.is_ghost)
                make_noise(pebble.to);
            if (entities.clock(entity) >= Pebble::lifetime)
                entities.destroy(entity);
        }
    }

    void show(Vec2 place) const {
        crowd.each_in({place, wide_perception}, [&](Entity guard, const Body& body) {
            const Fixed gap = distance(body.position, place);
            const bool in_cone = dot(place - body.position, body.facing) >= gap * view_cosine;
            if (gap <= (in_cone ? guards[guard].perception : touching_distance) &&
                terrain.is_clear(body.position, place))
                perceived[guard].intruder = {place, *tick};
        });
    }

    void make_noise(Vec2 place) const {
        sounds.emit({Sound::pebble});
        crowd.each_in({place, wide_perception}, [&](Entity guard, const Body& body) {
            if (distance(body.position, place) <= guards[guard].perception)
                perceived[guard].noise = {place, *tick};
        });
    }
};
REPRISE_SYSTEM(Perception, terrain, crowd, bodies, guards, perceived, pebbles, attempt, entities, sounds, tick);

} // namespace

void schedule_perception(Schedule& schedule) {
    schedule.add<Perception>();
}

} // namespace gate
