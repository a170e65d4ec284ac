// Tells guards what they hear and see. Neither sense changes an entity, so both can share the tick with other work.
#include "gate/rules/crowd.hpp"
#include "gate/rules/parts.hpp"
#include "gate/rules/terrain.hpp"

namespace gate {
namespace {

/// Within this distance a guard notices the intruder even behind his back.
constexpr Fixed touching_distance = 1;

struct Hearing {
    Crowd crowd;
    Read<Guard> guards;
    Write<Perceived> perceived;
    Group<Entity, Read<Pebble>> pebbles;
    ReadEntities entities;
    Cues<Play> sounds;
    CurrentTick tick;

    void run() const {
        for (const auto [entity, pebble] : pebbles)
            if (entities.clock(entity) == Pebble::flight && !pebble.is_ghost)
                make_noise(pebble.to);
    }

    void make_noise(Vec2 place) const {
        sounds.emit({Sound::pebble});
        crowd.each_in({place, wide_perception}, [&](Entity guard, const Body& body) {
            if (distance(body.position, place) <= guards[guard].perception)
                perceived[guard].noise = {place, *tick};
        });
    }
};
REPRISE_SYSTEM(Hearing, crowd, guards, perceived, pebbles, entities, sounds, tick);

bool can_see(const Body& body, const Guard& guard, Vec2 place, const Sightlines& sightlines) {
    const Fixed gap = distance(body.position, place);
    const bool in_cone = dot(place - body.position, body.facing) >= gap * view_cosine;
    return gap <= (in_cone ? guard.perception : touching_distance) && sightlines.is_clear(body.position, place);
}

struct Sight {
    ParallelLoop loop;
    Group<Entity, Read<Body>, Read<Guard>> guards;
    Write<Perceived> perceived; ///< Not a term of the group, which would journal it for every guard.
    Sightlines sightlines;
    Read<Body> bodies;
    ReadResource<Attempt> attempt;
    CurrentTick tick;

    void run() const {
        if (attempt->stage != Stage::sneaking)
            return;
        const auto look = [](Entity entity, const Body& body, const Guard& guard, Trace intruder,
                             const space::Box& near, const Sightlines& lines, Deferred<Write<Perceived>> memory) {
            if (space::contains(near, body.position) && can_see(body, guard, intruder.where, lines))
                memory.later([=](const Write<Perceived>& all) { all[entity].intruder = intruder; });
        };
        const Vec2 place = bodies[attempt->intruder].position;
        const space::Box near = space::bounds({place, wide_perception + body_radius});
        loop.each(guards, look, Trace{place, *tick}, near, sightlines, perceived);
    }
};
REPRISE_SYSTEM(Sight, loop, guards, perceived, sightlines, bodies, attempt, tick);

/// Takes away the pebbles that have lain long enough.
struct Litter {
    Group<Entity, AllOf<Pebble>> pebbles;
    Entities entities;

    void run() const {
        for (const auto [pebble] : pebbles)
            if (entities.clock(pebble) >= Pebble::lifetime)
                entities.destroy(pebble);
    }
};
REPRISE_SYSTEM(Litter, pebbles, entities);

} // namespace

void schedule_perception(Schedule& schedule) {
    schedule.add<Hearing, Sight, Litter>();
}

} // namespace gate
