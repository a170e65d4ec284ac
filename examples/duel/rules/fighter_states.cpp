// The fighter's state machine. Every move shares one state, which plays its frame data or runs its graph.
#include "rules/fighter.hpp"

namespace duel {
namespace states {

using Self = FighterSelf;

/// A value for `Fighter::busy`, in a state that something other than time ends.
constexpr Tick indefinitely = 1 << 20;

/// Begins a state on the ground or in the air, with no move under way.
Fighter& become(Self self, Status status, Stance stance, Tick busy) {
    self->scripts.stop_all(self.entity());
    Fighter& fighter = self->fighters[self];
    fighter.status = status;
    fighter.stance = stance;
    fighter.busy = busy;
    fighter.move = {};
    fighter.recovery = 0;
    fighter.connected = false;
    if (stance != Stance::airborne)
        self->bodies[self].velocity = {};
    return fighter;
}

std::string_view state_for(Stick stick) {
    return stick.y > 0 ? "jump_squat" : stick.y < 0 ? "crouching" : stick.x != 0 ? "walking" : "standing";
}

/// Spends one busy tick. Once none is left, the stick decides what comes next.
void wait(Self self) {
    Fighter& fighter = self->fighters[self];
    if (fighter.busy > 0)
        --fighter.busy;
    else
        self.transit(state_for(fighter.stick));
}

/// A graph that exits before its `Recover` ends the move there.
void notice_exit(Self self, Fighter& fighter) {
    const Ref<script::Graph> graph = (*self->content)[fighter.move].graph;
    if (graph && fighter.recovery == 0 && !self->scripts.find(self.entity(), graph)) {
        fighter.recovery = 1;
        fighter.busy = 1;
    }
}

/// The parent of all other states.
struct Present {
    void update(Self self) const { ++self->fighters[self].frame; }
    void on(Self self, const Steer& steer) const { self->fighters[self].stick = steer.stick; }
};
REPRISE_FIELDS(Present);

/// Standing, walking or crouching.
struct Free {
    void enter(Self self) const {
        const Stance stance = self->fighters[self].stick.y < 0 ? Stance::crouching : Stance::standing;
        become(self, Status::free, stance, 0).combo = 0;
        update(self);
    }
    void update(Self self) const {
        const Fighter& fighter = self->fighters[self];
        const Character& character = (*self->content)[fighter.character];
        const Fixed speed = fighter.stick.x == forward(fighter.facing) ? character.walk_forward : character.walk_back;
        self->bodies[self].velocity.x = fighter.stick.y == 0 ? speed * fighter.stick.x : 0;
        if (!self.in(state_for(fighter.stick)))
            self.transit(state_for(fighter.stick));
    }
};
REPRISE_FIELDS(Free);

struct JumpSquat {
    Tick ticks = 3;
    int direction = 0; ///< The latest that was held, so that a tap is enough.

    void enter(Self self) { direction = become(self, Status::acting, Stance::standing, indefinitely).stick.x; }
    void update(Self self) {
        const Fighter& fighter = self->fighters[self];
        direction = fighter.stick.x != 0 ? fighter.stick.x : direction;
        if (self.elapsed() < ticks)
            return;
        const Vec2 jump = (*self->content)[fighter.character].jump;
        self->bodies[self].velocity = {jump.x * direction, jump.y};
        self.transit("jumping");
    }
};
REPRISE_FIELDS(JumpSquat, ticks, direction);

struct Jumping {
    void enter(Self self) const { become(self, Status::acting, Stance::airborne, 0).combo = 0; }
    void on(Self self, const Landed&) const { self.transit("standing"); }
};
REPRISE_FIELDS(Jumping);

struct Performing {
    void enter(Self self) const {
        const Ref<Move> chosen = self.cause().as<Perform>()->move;
        const Move& move = (*self->content)[chosen];
        Fighter& fighter = become(self, Status::acting, move.stance, move.graph ? indefinitely : move.length());
        fighter.move = chosen;
        fighter.combo = 0;
        if (move.graph)
            self->scripts.start(self.entity(), move.graph);
    }
    void update(Self self) const {
        Fighter& fighter = self->fighters[self];
        notice_exit(self, fighter);
        if (const Move& move = (*self->content)[fighter.move]; !move.graph && fighter.busy > 0)
            play_frame(self, fighter, move);
        if (fighter.stance != Stance::airborne || fighter.busy > 1) // In the air it lasts until the landing.
            wait(self);
    }

    static void play_frame(Self self, Fighter& fighter, const Move& move) {
        Body& body = self->bodies[self];
        for (const Impulse& impulse : move.impulses) {
            if (impulse.frame != fighter.frame)
                continue;
            body.velocity = oriented(impulse.velocity, fighter.facing);
            fighter.stance = impulse.velocity.y > 0 ? Stance::airborne : fighter.stance;
        }
        if (fighter.frame > move.last_active())
            fighter.recovery = move.recovery;
        if (fighter.frame == move.startup)
            show(self->effects,
                 {EffectKind::swing, fighter.player, body.position, move.attack ? move.attack->damage : 0});
    }
};
REPRISE_FIELDS(Performing);

struct Landing {
    void enter(Self self) const {
        become(self, Status::acting, Stance::standing, (*self->content)[self->fighters[self].move].landing);
    }
    void update(Self self) const { wait(self); }
};
REPRISE_FIELDS(Landing);

struct Hitstun {
    void enter(Self self) const {
        become(self, Status::reeling, self->fighters[self].stance, self.cause().as<Struck>()->stun);
    }
    void update(Self self) const { wait(self); }
};
REPRISE_FIELDS(Hitstun);

struct Blockstun {
    void enter(Self self) const {
        const Stance stance = self->fighters[self].stick.y < 0 ? Stance::crouching : Stance::standing;
        become(self, Status::blocking, stance, self.cause().as<Blocked>()->stun);
    }
    void update(Self self) const { wait(self); }
};
REPRISE_FIELDS(Blockstun);

struct Falling {
    void enter(Self self) const {
        become(self, Status::down, Stance::airborne, indefinitely);
        self->bodies[self].velocity = self.cause().as<Launched>()->velocity;
    }
};
REPRISE_FIELDS(Falling);

/// Keeps its move and any graph, whose attack lands when the victim's time to break the throw is up.
struct Throwing {
    void enter(Self self) const {
        Fighter& fighter = self->fighters[self];
        fighter.status = Status::holding;
        const Move& move = (*self->content)[fighter.move];
        fighter.busy = move.graph ? indefinitely : throw_break_ticks + move.recovery;
        fighter.recovery = 0;
    }
    void update(Self self) const {
        notice_exit(self, self->fighters[self]);
        wait(self);
    }
};
REPRISE_FIELDS(Throwing);

/// Any state in which the fighter only waits.
struct Helpless {
    Status status = Status::acting;
    Tick ticks = indefinitely;

    void enter(Self self) const { become(self, status, Stance::standing, ticks); }
    void update(Self self) const { wait(self); }
};
REPRISE_FIELDS(Helpless, status, ticks);

bool may_perform(Self self, const Perform& perform) {
    const Move* move = self->content->find(perform.move);
    return move != nullptr && can_start(self->fighters[self], *move, *self->content);
}

bool is_knocked_out(Self self) {
    return self->fighters[self].health == 0;
}

} // namespace states

Result<> add_fighter_states(Content& content) {
    using namespace states;
    fsm::Builder<FighterSelf> machine;
    machine.default_transition([](FighterSelf self) { self->fighters[self].frame = 0; });
    machine.state("present", Present{})
        .on<Perform>("performing", may_perform)
        .on<Struck>("hitstun")
        .on<Blocked>("blockstun")
        .on<Launched>("falling")
        .on<Caught>("throwing")
        .on<Grabbed>("held")
        .on<ThrowBroken>("breaking")
        .on<RoundStarted>("standing");
    const auto state = [&](std::string_view name, auto behaviour) {
        return machine.state(name, behaviour).in("present");
    };
    state("standing", Free{}).on<Won>("victory");
    state("walking", Free{});
    state("crouching", Free{});
    state("jump_squat", JumpSquat{});
    state("jumping", Jumping{});
    state("performing", Performing{}).on<Landed>("landing");
    state("landing", Landing{});
    state("hitstun", Hitstun{});
    state("blockstun", Blockstun{});
    state("throwing", Throwing{});
    state("held", Helpless{Status::held}).on<Perform>("breaking", may_perform);
    state("breaking", Helpless{Status::down, 16});
    state("falling", Falling{}).on<Landed>("defeated", is_knocked_out).on<Landed>("lying");
    state("lying", Helpless{Status::down}).timeout(22, "rising");
    state("rising", Helpless{Status::down, 16});
    state("defeated", Helpless{Status::down});
    state("victory", Helpless{});
    return machine.add_to(content, "fighter states").map([](Ref<fsm::InstructionSet>) {});
}

} // namespace duel
