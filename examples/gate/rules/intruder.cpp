// The intruder as an actor. The player, the opening and the ghost all drive this one.
#include <reprise/actor/system.hpp>
#include <reprise/core/math.hpp>
#include <reprise/fsm.hpp>

#include "gate/rules/gear.hpp"
#include "gate/rules/parts.hpp"

namespace gate {
namespace {

constexpr Tick throwing_ticks = 15;
/// Includes the time that he needs on the ground before another leap.
constexpr Tick leaping_ticks = 45;

struct Intruding {
    using Commands = Messages<Walk, Face, Leap, Draw, Lower, Throw>;
    using Informs = Messages<Recovered>;
    Write<Body> bodies;
    Write<Intruder> intruders;
    script::Scripts scripts;
};
REPRISE_BUNDLE(Intruding, bodies, intruders, scripts);
using IntruderSelf = actor::Self<Intruding>;

script::Instance legs(IntruderSelf self) {
    return self->scripts.find(self.entity(), movement_graph);
}

script::Instance sling(IntruderSelf self) {
    return self->scripts.find(self.entity(), sling_graph);
}

struct AtLarge {
    void on(IntruderSelf self, const Walk& walk) const {
        self->intruders[self].course = clamp_length(walk.direction, 1);
    }
    void on(IntruderSelf self, const Face& face) const {
        Vec2& facing = self->bodies[self].facing;
        facing = face.direction != Vec2{} ? normalize(face.direction) : facing;
    }
    void on(IntruderSelf self, const Draw&) const { self->scripts.pulse(sling(self), "Draw"); }
    void on(IntruderSelf self, const Lower&) const { self->scripts.pulse(sling(self), "Lower"); }
    void on(IntruderSelf self, const Throw& order) const {
        if (self->scripts.get(sling(self), sling_ammo) > 0)
            self.transit("throwing");
        self->scripts.set(sling(self), sling_aim, clamp_length(order.aim, 1));
        self->scripts.pulse(sling(self), "Release");
    }
};
REPRISE_FIELDS(AtLarge);

void sneak(IntruderSelf self) {
    self->scripts.set(legs(self), movement_target, self->intruders.read()[self].course);
}

struct Leaping {
    void enter(IntruderSelf self) const {
        sneak(self);
        self->scripts.pulse(legs(self), "Leap");
    }
    void update(IntruderSelf self) const { sneak(self); }
};
REPRISE_FIELDS(Leaping);

struct Throwing {
    void enter(IntruderSelf self) const { self->scripts.set(legs(self), movement_target, Vec2{}); }
    void exit(IntruderSelf self) const { self.inform(Recovered{}); }
};
REPRISE_FIELDS(Throwing);

} // namespace

void add_intruder_instructions(Content& content) {
    fsm::Builder<IntruderSelf> states;
    states.state("at large", AtLarge{});
    states.state("sneaking", sneak).in("at large").on<Leap>("leaping");
    states.state("leaping", Leaping{}).in("at large").timeout(leaping_ticks, "sneaking");
    states.state("throwing", Throwing{}).in("at large").timeout(throwing_ticks, "sneaking");
    must(states.add_to(content, "intruder"));
}

void schedule_intruders(Schedule& schedule) {
    schedule.add<actor::System<Intruding>>();
}

} // namespace gate
