// The guard as an actor: one instruction set, whoever drives him. docs/gate.md has it as a table.
#include <reprise/actor/system.hpp>
#include <reprise/core/math.hpp>
#include <reprise/fsm.hpp>

#include "gate/rules/map.hpp"
#include "gate/rules/parts.hpp"
#include "gate/rules/routes.hpp"

namespace gate {
namespace {

struct Guarding {
    using Commands = Messages<Notice, Face>;
    using Informs = Messages<Arrived>;
    Write<Body> bodies;
    Write<Guard> guards;
    Read<Duty> duties;
    Write<nav::Seeker> seekers;
    Terrain terrain;
    Routes routes;
    Emitter<ChasersChanged> chasers;
};
REPRISE_BUNDLE(Guarding, bodies, guards, duties, seekers, terrain, routes, chasers);
using GuardSelf = actor::Self<Guarding>;

/// `facing` after at most one tick's turn, of about 7 degrees.
Vec2 turned_toward(Vec2 facing, Vec2 wanted) {
    constexpr Fixed cosine = 0.992_fx;
    constexpr Fixed sine = 0.126_fx;
    if (dot(facing, wanted) >= cosine)
        return wanted;
    return normalize(facing * cosine + perpendicular(facing) * (cross(facing, wanted) < 0 ? -sine : sine));
}

void find_route(GuardSelf self) {
    self->routes.plan(self.get<nav::Seeker>(), self.get<const Body>().position, self.get<const Guard>().destination);
}

void head_for(GuardSelf self, Vec2 destination) {
    self.get<Guard>().destination = destination;
    find_route(self);
}

/// The next step of a guard who is on his way round a hedge.
Vec2 step_along_route(GuardSelf self) {
    const Vec2 place = self.get<const Body>().position;
    nav::Seeker& seeker = self.get<nav::Seeker>();
    if (Map::corner_of(place) != seeker.offset())
        find_route(self); // He has come into another court, which has other hedges.
    return place + seeker.follow(place, self.get<const Guard>().speed);
}

/// Takes one step toward the destination, and says whether he is there.
bool advance(GuardSelf self) {
    const Guard& guard = self.get<const Guard>();
    if (self.get<const Body>().position == guard.destination)
        return true;
    Body& body = self.get<Body>();
    const Vec2 aim = self.get<const nav::Seeker>().is_under_way() ? step_along_route(self) : guard.destination;
    if (aim == body.position)
        return false; // He waits for his path.
    Vec2 heading = normalize(aim - body.position);
    Vec2 next = dot(aim - body.position, heading) <= guard.speed ? aim : body.position + heading * guard.speed;

    if (const Vec2 push = self->terrain.outside_walls(next) - next; push != Vec2{}) {
        // He slides along the wall in the direction that he faces, so that he gets past a corner.
        heading = perpendicular(normalize(push));
        heading *= dot(heading, body.facing) < 0 ? -1 : 1;
        next = self->terrain.outside_walls(body.position + heading * guard.speed);
    }
    if (next.y != body.position.y) {
        // He never passes a gate, because he could not find his way back.
        const Fixed north = Map::gate_of(self.get<const Duty>().before_gate).y;
        next.y = clamp(next.y, north - Map::court_size.y + 0.9_fx, north - 0.9_fx);
    }
    body = {next, turned_toward(body.facing, heading)};
    return next == guard.destination;
}

struct OnDuty {
    void on(GuardSelf self, const Face& face) const {
        if (face.direction != Vec2{})
            self.get<Body>().facing = normalize(face.direction);
    }
};
REPRISE_FIELDS(OnDuty);

struct Doze {
    void enter(GuardSelf self) const { self.set_timeout(self.get<const Duty>().doze_ticks); }
};
REPRISE_FIELDS(Doze);

struct WalkBeforeTheGate {
    void enter(GuardSelf self) const { self.set_timeout(self.get<const Duty>().patrol_ticks); }
    void update(GuardSelf self) const {
        if (!advance(self))
            return;
        const Duty& duty = self.get<const Duty>();
        head_for(self, self.get<const Guard>().destination == duty.far_end ? duty.before_gate : duty.far_end);
    }
};
REPRISE_FIELDS(WalkBeforeTheGate);

struct RunToTheDestination {
    bool arrived = false;

    void enter(GuardSelf self) const { self->chasers.emit({+1}); }
    void update(GuardSelf self) {
        if (advance(self) && !std::exchange(arrived, true))
            self.inform(Arrived{});
    }
    void exit(GuardSelf self) const { self->chasers.emit({-1}); }
};
REPRISE_FIELDS(RunToTheDestination, arrived);

bool is_near(GuardSelf self, const Notice& notice) {
    return distance(notice.where, self.get<const Body>().position) <= self.get<const Guard>().perception;
}

bool is_elsewhere(GuardSelf self, const Notice& notice) {
    return distance(notice.where, self.get<const Guard>().destination) > body_radius;
}

void head_for_it(GuardSelf self) {
    head_for(self, self.cause().as<Notice>()->where);
}

} // namespace

void add_guard_instructions(Content& content) {
    using fsm::Timeout;
    fsm::Builder<GuardSelf> states;
    states.state("on duty", OnDuty{});
    states.state("idle", Doze{}).in("on duty").on<Timeout>("patrol").on<Notice>("chase", is_near);
    states.state("patrol", WalkBeforeTheGate{}).in("on duty").on<Timeout>("idle").on<Notice>("chase");
    states.state("chase", RunToTheDestination{})
        .in("on duty")
        .timeout(chase_ticks, "patrol")
        .on<Notice>("chase", is_elsewhere);

    states.transition("idle", "patrol", [](GuardSelf self) {
        self.get<Guard>().weapon = Weapon::carried;
        self.get<Guard>().perception = wide_perception;
    });
    states.transition("idle", "chase", [](GuardSelf self) {
        self.get<Guard>().weapon = Weapon::ready;
        self.get<Guard>().speed = running_speed;
    });
    states.transition("patrol", "idle", [](GuardSelf self) {
        self.get<Guard>().weapon = Weapon::down;
        self.get<Guard>().perception = narrow_perception;
    });
    states.transition("patrol", "chase", [](GuardSelf self) {
        head_for_it(self);
        self.get<Guard>().speed = running_speed;
    });
    states.transition("chase", "patrol", [](GuardSelf self) {
        self.get<Guard>().speed = walking_speed;
        head_for(self, self.get<const Duty>().before_gate);
    });
    states.transition("chase", "chase", head_for_it);
    must(states.add_to(content, "guard"));
}

void schedule_guards(Schedule& schedule) {
    schedule.add<actor::System<Guarding>>();
}

} // namespace gate
