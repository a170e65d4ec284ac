// The intruder as an actor. The player, the opening and the ghost all drive this one.
#include <reprise/actor/system.hpp>
#include <reprise/core/math.hpp>
#include <reprise/fsm.hpp>

#include "gate/rules/parts.hpp"
#include "gate/rules/terrain.hpp"

namespace gate {
namespace {

constexpr Fixed sneaking_speed = 0.07_fx;
constexpr Tick throwing_ticks = 15;

struct Intruding {
    using Commands = Messages<Walk, Face, Throw>;
    using Informs = Messages<Recovered>;
    Write<Body> bodies;
    Write<Intruder> intruders;
    Entities entities;
    Terrain terrain;
};
REPRISE_BUNDLE(Intruding, bodies, intruders, entities, terrain);
using IntruderSelf = actor::Self<Intruding>;

struct AtLarge {
    void on(IntruderSelf self, const Walk& walk) const {
        self->intruders[self].velocity = clamp_length(walk.direction, 1) * sneaking_speed;
    }
    void on(IntruderSelf self, const Face& face) const {
        Vec2& facing = self->bodies[self].facing;
        facing = face.direction != Vec2{} ? normalize(face.direction) : facing;
    }
};
REPRISE_FIELDS(AtLarge);

void sneak(IntruderSelf self) {
    Vec2& position = self->bodies[self].position;
    position = self->terrain.outside_walls(position + self->intruders.read()[self].velocity);
}

struct Throwing {
    void enter(IntruderSelf self) const {
        const Vec2 from = self->bodies.read()[self].position;
        const Vec2 line = clamp_length(self.cause().as<Throw>()->aim, 1) * throwing_range;
        // It drops short of a wall by enough for a guard to stand there.
        const Fixed reach = max(self->terrain.clear_distance(from, line) - 0.1_fx, 0);
        const Vec2 to = self->terrain.outside_walls(from + normalize(line) * reach);
        self->entities.create(Pebble{from, to, self->intruders.read()[self].is_ghost});
    }
    void exit(IntruderSelf self) const { self.inform(Recovered{}); }
};
REPRISE_FIELDS(Throwing);

} // namespace

void add_intruder_instructions(Content& content) {
    fsm::Builder<IntruderSelf> states;
    states.state("at large", AtLarge{});
    states.state("sneaking", sneak).in("at large").on<Throw>("throwing");
    states.state("throwing", Throwing{}).in("at large").timeout(throwing_ticks, "sneaking");
    states.add_to(content, "intruder").value();
}

void schedule_intruders(Schedule& schedule) {
    schedule.add<actor::System<Intruding>>();
}

} // namespace gate
