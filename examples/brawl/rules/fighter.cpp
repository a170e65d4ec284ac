// The fighter's states. They only set the mover's velocity and read its contacts; the moves are graphs.
#include "parts.hpp"

namespace brawl {
namespace {

namespace keys = input::keys;
using space::Mover;

/// A press that comes up to so many ticks early still counts.
constexpr std::size_t press_buffer = 8;
constexpr input::Pad sideways = keys::left | keys::right;

enum class Move : std::uint8_t {
    jab,
    side_tilt,
    up_tilt,
    down_tilt,
    smash,
    neutral_air,
    side_air,
    up_air,
    down_air,
    recovery
};
constexpr std::array<std::string_view, 10> move_files{"moves/jab.graph.json",      "moves/side_tilt.graph.json",
                                                      "moves/up_tilt.graph.json",  "moves/down_tilt.graph.json",
                                                      "moves/smash.graph.json",    "moves/neutral_air.graph.json",
                                                      "moves/side_air.graph.json", "moves/up_air.graph.json",
                                                      "moves/down_air.graph.json", "moves/recovery.graph.json"};

/// The key holds the kind, so that a rollback which turns a hit into a block cancels the hit.
void announce(FighterSelf self, Happening what, Vec2 where) {
    const Seat player = self.get<const Fighter>().player;
    self->effects.emit({what, player, where}, static_cast<std::uint64_t>(what) * seats + player);
}

bool takes(FighterSelf self, input::Pad button) {
    return self.get<Hands>().pad.take_press(button, press_buffer);
}

bool holds_shield(FighterSelf self) {
    return self.get<const Hands>().pad.now().held().any(buttons::shield);
}

bool is_grounded(FighterSelf self) {
    return static_cast<bool>(self.get<const Mover>().ground);
}

bool can_grab(FighterSelf self) {
    const auto& mover = self.get<const Mover>();
    return mover.grab && mover.velocity.y <= 0 && !self.get<const Hands>().stick.held().any(keys::down);
}

void face_stick(FighterSelf self) {
    if (const input::Pad held = self.get<const Hands>().stick.held(); held.any(sideways))
        self.get<space::Pose>().mirrored = held.any(keys::left);
}

void accelerate(FighterSelf self, Fixed top_speed, Fixed rate) {
    Fixed& speed = self.get<Mover>().velocity.x;
    speed = move_toward(speed, self.get<const Hands>().stick.position().x * top_speed, rate);
}

/// A fighter who is busy skids on the ground, and still steers in the air.
void drift(FighterSelf self) {
    accelerate(self, is_grounded(self) ? 0 : air_speed, 0.45_fx);
}

void jump(FighterSelf self, Fixed speed) {
    self.get<Mover>().velocity.y = speed;
    announce(self, Happening::jump, self.get<const Mover>().position);
    self.transit("jumping");
}

Move choose_attack(FighterSelf self) {
    input::AnalogStick& stick = self.get<Hands>().stick;
    const bool grounded = is_grounded(self);
    if (grounded && stick.take_flick(sideways))
        return Move::smash;
    if (stick.held().any(keys::up))
        return grounded ? Move::up_tilt : Move::up_air;
    if (stick.held().any(keys::down))
        return grounded ? Move::down_tilt : Move::down_air;
    if (stick.held().any(sideways))
        return grounded ? Move::side_tilt : Move::side_air;
    return grounded ? Move::jab : Move::neutral_air;
}

/// Returns whether a move began.
bool try_move(FighterSelf self) {
    const bool special = takes(self, buttons::special);
    if (!special && !takes(self, buttons::attack))
        return false;
    const Move move = special ? Move::recovery : choose_attack(self);
    face_stick(self);
    self->scripts.start(self, Ref<script::Graph>(move_files[static_cast<std::size_t>(move)]));
    self.transit(special ? "recovering" : "attacking");
    return true;
}

/// Stops both fighters for a moment, and gives the strike and its direction.
std::pair<Strike, Vec2> feel(FighterSelf self, const space::HitLanded& hit, Happening what) {
    const Strike strike = self->strikes[hit.hit_shape];
    for (const Entity fighter : {hit.attacker, hit.target})
        self->entities.freeze(fighter, 3 + strike.damage / 3);
    announce(self, what, hit.point);
    const int degrees = self->poses.read()[hit.attacker].mirrored ? 180 - strike.degrees : int{strike.degrees};
    return {strike, unit_vector(radians(degrees))};
}

/// All states but `out` are within this one.
struct Alive {
    void enter(FighterSelf self) const { self.get<Fighter>().shield = full_shield; }

    void update(FighterSelf self) const {
        auto& fighter = self.get<Fighter>();
        fighter.shield = fighter.shield + 1;
        fighter.safe_ticks = fighter.safe_ticks - 1;
        fighter.has_air_jump = fighter.has_air_jump || is_grounded(self);
        self.get<space::HurtShape>().layers.belongs_to = fighter.safe_ticks > 0 ? 0 : 1;
        if (Fixed& rise = self.get<Mover>().velocity.y; rise > -fall_speed)
            rise -= gravity;
    }

    void on(FighterSelf self, const space::HitLanded& hit) const {
        const auto [strike, direction] = feel(self, hit, Happening::hit);
        auto& fighter = self.get<Fighter>();
        fighter.percent = fighter.percent + strike.damage;
        Vec2& velocity = self.get<Mover>().velocity;
        velocity = direction * (strike.base + strike.growth * int{fighter.percent} / 100);
        if (is_grounded(self))
            velocity.y = abs(velocity.y); // It bounces off the floor.
        self.transit("stunned");
    }
};
REPRISE_FIELDS(Alive);

struct Standing {
    bool runs = false; ///< A flick begins a run, and a tilt only a walk.

    void enter(FighterSelf self) { runs = abs(self.get<const Mover>().velocity.x) > walk_speed; }

    void update(FighterSelf self) {
        input::AnalogStick& stick = self.get<Hands>().stick;
        auto& mover = self.get<Mover>();
        runs = stick.flicked().any(sideways) || (runs && stick.held().any(sideways));
        face_stick(self);
        accelerate(self, runs ? run_speed : walk_speed, 1.2_fx);
        if (try_move(self))
            return;
        if (takes(self, buttons::jump))
            jump(self, jump_speed);
        else if (mover.ground.material.is_one_way() && stick.take_flick(keys::down))
            mover.drop_through = true;
    }
};
REPRISE_FIELDS(Standing, runs);

void fly(FighterSelf self) {
    drift(self);
    if (try_move(self))
        return;
    auto& fighter = self.get<Fighter>();
    if (fighter.has_air_jump && takes(self, buttons::jump)) {
        fighter.has_air_jump = false;
        face_stick(self);
        jump(self, air_jump_speed);
    } else if (Fixed& rise = self.get<Mover>().velocity.y; rise < 0 && self.get<Hands>().stick.take_flick(keys::down)) {
        rise = -fall_speed * 1.5_fx;
    }
}

/// A jump whose button is let go at once is a short hop.
void end_takeoff(FighterSelf self) {
    if (!self.get<const Hands>().pad.now().held().any(buttons::jump))
        self.get<Mover>().velocity.y *= 0.6_fx;
}

/// The graph of the move runs until it exits. Its hit shapes end with it, also when a hit stops it.
struct Performing {
    void update(FighterSelf self) const {
        drift(self);
        const auto runs = [&](std::string_view file) {
            return self->scripts.running(self->scripts.find(self, Ref<script::Graph>(file)));
        };
        if (std::none_of(move_files.begin(), move_files.end(), runs))
            self.transit(is_grounded(self) ? "standing" : self.in("recovering") ? "helpless" : "airborne");
    }
    void exit(FighterSelf self) const { self->scripts.stop_all(self); }
};
REPRISE_FIELDS(Performing);

/// The bubble shrinks as it wears out, until attacks can reach round it.
struct Shielding {
    Entity bubble{};

    static space::Shape shape(const Fighter& fighter) {
        return space::Circle{{0, fighter_height / 2}, 12 + Fixed::ratio(20 * fighter.shield, full_shield)};
    }

    void enter(FighterSelf self) {
        bubble = self->entities.create(space::HurtShape{.shape = shape(self.get<const Fighter>()), .priority = 1});
        self->entities.set_parent(bubble, self);
    }
    void update(FighterSelf self) const {
        drift(self);
        wear(self, 2);
        if (space::HurtShape* hurt = self->hurt_shapes.find(bubble))
            hurt->shape = shape(self.get<const Fighter>());
        if (self.get<const Fighter>().shield > 0 && takes(self, buttons::jump))
            jump(self, jump_speed);
    }
    bool on(FighterSelf self, const space::HitLanded& hit) const {
        if (hit.hurt_shape != bubble)
            return false;
        const auto [strike, direction] = feel(self, hit, Happening::block);
        self.get<Mover>().velocity.x = direction.x * int{strike.damage} / 3;
        wear(self, strike.damage * 6);
        return true;
    }
    void exit(FighterSelf self) const { self->entities.destroy(bubble); }

    static void wear(FighterSelf self, int amount) {
        auto& fighter = self.get<Fighter>();
        fighter.shield = fighter.shield - amount;
        if (fighter.shield == 0)
            self.transit("dizzy");
    }
};
REPRISE_FIELDS(Shielding, bubble);

/// The harder the launch, the longer the fighter cannot act.
struct Stunned {
    void enter(FighterSelf self) const {
        self.set_timeout(4 + (length(self.get<const Mover>().velocity) * 2).to_int());
    }
    void update(FighterSelf self) const { accelerate(self, 0, is_grounded(self) ? 0.5_fx : 0.15_fx); }
};
REPRISE_FIELDS(Stunned);

struct Hanging {
    void enter(FighterSelf self) const {
        auto& mover = self.get<Mover>();
        mover.position = mover.grab.point + mover.grab.outward * 10 - Vec2{0, fighter_height - 6};
        self.get<space::Pose>().mirrored = mover.grab.outward.x > 0;
        self.get<Fighter>().has_air_jump = true;
        announce(self, Happening::grab, mover.grab.point);
    }
    void update(FighterSelf self) const {
        self.get<Mover>().velocity = {};
        const input::Pad held = self.get<const Hands>().stick.held();
        if (takes(self, buttons::jump) || held.any(keys::up) || self.elapsed() > 180)
            jump(self, jump_speed);
        else if (held.any(keys::down))
            self.transit("airborne");
    }
};
REPRISE_FIELDS(Hanging);

/// Knocked out, the fighter waits unseen where it will return, if it has a stock left.
struct Out {
    void enter(FighterSelf self) const {
        auto& fighter = self.get<Fighter>();
        announce(self, Happening::knockout, self.get<const Mover>().position);
        fighter = {.player = fighter.player, .stocks = fighter.stocks - 1, .safe_ticks = 120};
        self.get<Mover>() = mover_at((*self->stage)["return"].position);
        self.get<space::HurtShape>().layers.belongs_to = 0;
        if (fighter.stocks > 0)
            self.set_timeout(60);
    }
};
REPRISE_FIELDS(Out);

struct DeliverHits {
    fsm::Machines<FighterSelf> machines;

    void react(const space::HitLanded& hit) const { machines.deliver(hit.target, hit); }
};
REPRISE_SYSTEM(DeliverHits, machines);

} // namespace

Result<> add_fighter_content(Content& content, const script::Files& files) {
    const auto is_in_air = [](FighterSelf self) { return !is_grounded(self); };
    fsm::Builder<FighterSelf> states;
    states.state("alive", Alive{});
    states.state("airborne", fly).in("alive").when("standing", is_grounded).when("hanging", can_grab);
    states.state("jumping", fly).in("alive").timeout(4, "airborne");
    states.state("standing", Standing{}).in("alive").when("airborne", is_in_air).when("shielding", holds_shield);
    states.state("attacking", Performing{}).in("alive");
    states.state("recovering", Performing{}).in("alive").when("hanging", can_grab);
    states.state("helpless", drift).in("alive").when("standing", is_grounded).when("hanging", can_grab);
    states.state("shielding", Shielding{})
        .in("alive")
        .when("airborne", is_in_air)
        .when("standing", [](FighterSelf self) { return !holds_shield(self); });
    states.state("dizzy", drift).in("alive").timeout(150, "airborne");
    states.state("stunned", Stunned{}).in("alive").on<fsm::Timeout>("airborne");
    states.state("hanging", Hanging{}).in("alive");
    states.state("out", Out{}).on<fsm::Timeout>("alive");
    states.transition("jumping", "airborne", end_takeoff);
    REPRISE_TRY(states.add_to(content, "fighter states"));

    script::Library library;
    library.components<space::HitShape, space::Pose, Mover, Strike, Charging>();
    library.function(
        "holds_attack", "Whether the attack button is down.",
        [](const Read<Hands>& hands, Entity fighter) { return hands[fighter].pad.now().held().any(buttons::attack); });
    REPRISE_TRY(library.add_to(content));
    for (const std::string_view file : move_files)
        REPRISE_TRY(script::Graph::add_to(content, files, file));
    return {};
}

void schedule_fighters(Schedule& schedule) {
    schedule.add<fsm::System<Fighting>, DeliverHits>();
}

} // namespace brawl
