// An actor that stands, moves and jumps, driven by a player. Commands go in, and informs come back.
#include <cstdio>

#include <reprise/actor.hpp>

using namespace reprise;

// clang-format off
struct Pad { int stick; bool jump; };     REPRISE_FIELDS(Pad, stick, jump);
struct Body { int x, y, speed, health; }; REPRISE_FIELDS(Body, x, y, speed, health);

struct Move { int speed; };               REPRISE_FIELDS(Move, speed);
struct Jump {};                           REPRISE_FIELDS(Jump);
struct Hurt { int amount; };              REPRISE_FIELDS(Hurt, amount);

struct Jumped {};                         REPRISE_FIELDS(Jumped);
struct Landed { int x; };                 REPRISE_FIELDS(Landed, x);
struct TookDamage { int health; };        REPRISE_FIELDS(TookDamage, health);
// clang-format on

struct Jumper {
    using Commands = Messages<Move, Jump, Hurt>;
    using Informs = Messages<Jumped, Landed, TookDamage>;
    Write<Body> bodies;
};
REPRISE_BUNDLE(Jumper, bodies);
using Self = actor::Self<Jumper>;

struct Alive {
    void update(Self self) { self.get<Body>().x += self.get<Body>().speed; }
    void on(Self self, Move move) { self.get<Body>().speed = move.speed; }
    void on(Self self, Hurt hurt) { self.inform(TookDamage{self.get<Body>().health -= hurt.amount}); }
};
REPRISE_FIELDS(Alive);

struct Jumping {
    int rise = 2;
    void enter(Self self) { self.inform(Jumped{}); }
    void update(Self self) {
        if ((self.get<Body>().y += rise--) == 0)
            self.transit("idle");
    }
    void exit(Self self) { self.inform(Landed{self.get<Body>().x}); }
};
REPRISE_FIELDS(Jumping, rise);

Content make_content() {
    fsm::Builder<Self> states;
    states.state("alive", Alive{});
    states.state("idle").in("alive").on<Jump>("jumping").when("moving",
                                                              [](Self self) { return self.get<Body>().speed != 0; });
    states.state("moving").in("alive").on<Jump>("jumping").when("idle",
                                                                [](Self self) { return self.get<Body>().speed == 0; });
    states.state("jumping", Jumping{}).in("alive");
    Content content;
    must(states.add_to(content, "jumper"));
    return content;
}

void steer(actor::Seat seat, const Pad& pad, const Pad& before) {
    if (pad.stick != before.stick)
        seat.send(Move{pad.stick});
    if (pad.jump && !before.jump)
        seat.send(Jump{}, {.expiry = 3}); // Pressed just before landing, it still counts.
    if (seat.actor().informed<TookDamage>() != nullptr)
        seat.send(Move{0});
}

struct Level {
    Entities entities;
    actor::Possession possession;
    actor::Actors actors;

    void initialize() {
        const fsm::Machine machine(Ref<fsm::InstructionSet>("jumper"));
        possession.attach(entities.create(actor::Player{0}),
                          entities.create(actor::Actor{}, machine, Body{.health = 10}));
    }
    void react(const actor::Informed& told) {
        if (const auto* landed = told.inform.as<Landed>(); landed != nullptr && landed->x > 10)
            actors.send(told.actor, Hurt{3}); // Spikes.
    }
};
REPRISE_SYSTEM(Level, entities, possession, actors);

int main() {
    Schedule schedule;
    schedule.add<Level, actor::PlayerControllers<Pad, steer>, actor::System<Jumper>>();
    World world = must(World::create(schedule, {.content = make_content()}));
    TickInput input = world.blank_input();
    for (Tick tick = 0; tick < 14; ++tick) {
        input.held<Pad>(0) = {.stick = tick >= 1 ? 1 : 0, .jump = tick == 2 || tick == 5};
        world.step(input);
        world.each<Body, fsm::Machine, actor::Actor>([&](Entity, auto& body, auto& machine, auto& actor) {
            std::printf("%2d %s at %d,%d", tick, std::string(machine.state(world.content())).c_str(), body.x, body.y);
            for (const actor::Inform& inform : actor.informs(tick))
                std::printf(": %s", inform.payload.text(world.content()).c_str());
            std::printf("\n");
        });
    }
}
