// The fighter as an actor. He stands or is down; standing, he roams, dashes, or is winded from a dash.
#include "map.hpp"
#include "parts.hpp"

namespace arena {
namespace {

constexpr Fixed running_speed = 0.13_fx;
constexpr Fixed dashing_speed = 0.42_fx;
constexpr script::Variable<Tick> shield_ticks("Ticks");

struct Standing {
    void enter(FighterSelf self) const {
        auto& fighter = self.get<Fighter>();
        fighter.health = full_health;
        self.get<Body>() = {corners[fighter.player]};
        self->scripts.start(self, blaster);
        self->scripts.set(self->scripts.start(self, shield), shield_ticks, 90);
    }

    // A peer may send any numbers at all, so they are clamped here.
    void on(FighterSelf self, const Steer& steer) const {
        auto& fighter = self.get<Fighter>();
        fighter.move = clamp_length(steer.move, 1);
        fighter.firing = steer.fire;
        if (const Vec2 aim = normalize(steer.aim != Vec2{} ? steer.aim : steer.move); aim != Vec2{})
            fighter.aim = aim;
    }

    void on(FighterSelf self, const Struck& struck) const {
        auto& fighter = self.get<Fighter>();
        const Vec2 where = self.get<const Body>().position;
        if (self.in("dashing") || self->shields.has(self))
            return announce(self->effects, Happening::block, fighter, where);
        fighter.health = fighter.health - 1;
        announce(self->effects, fighter.health > 0 ? Happening::hit : Happening::knockout, fighter, where);
        if (fighter.health > 0)
            return self->entities.freeze(self, 4);
        auto& shooter = self->fighters[struck.shooter];
        shooter.score = shooter.score + 1;
        self.transit("down");
    }

    /// His blaster and whatever he has picked up end with his graphs.
    void exit(FighterSelf self) const {
        self.get<Fighter>().firing = false;
        self->scripts.stop_all(self);
    }
};
REPRISE_FIELDS(Standing);

void run(FighterSelf self) {
    Vec2& velocity = self.get<Body>().velocity;
    velocity = move_toward(velocity, self.get<const Fighter>().move * running_speed, 0.03_fx);
}

void begin_dash(FighterSelf self) {
    const auto& fighter = self.get<const Fighter>();
    auto& body = self.get<Body>();
    body.velocity = (fighter.move != Vec2{} ? normalize(fighter.move) : fighter.aim) * dashing_speed;
    announce(self->effects, Happening::dash, fighter, body.position);
}

} // namespace

Result<> add_fighter_states(Content& content) {
    fsm::Builder<FighterSelf> states;
    states.state("standing", Standing{});
    states.state("roaming", run).in("standing").on<Dash>("dashing");
    states.state("dashing").in("standing").timeout(10, "winded");
    states.state("winded", run).in("standing").timeout(45, "roaming");
    states.state("down").timeout(90, "standing");
    states.transition("roaming", "dashing", begin_dash);
    REPRISE_TRY(states.add_to(content, "fighter states"));
    return {};
}

void schedule_fighters(Schedule& schedule) {
    schedule.add<actor::System<Fighting>>();
}

} // namespace arena
