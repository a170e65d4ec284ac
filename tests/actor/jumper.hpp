#pragma once

#include <gmock/gmock.h>

#include <reprise/actor.hpp>

#include "fsm/test_match.hpp"

// An actor for tests to drive.
namespace reprise::jumper {

struct Move {
    int speed = 0;
};
REPRISE_FIELDS(Move, speed);
struct Jump {};
REPRISE_FIELDS(Jump);
struct Hurt {
    int amount = 1;
};
REPRISE_FIELDS(Hurt, amount);
/// Appends a digit to `Body::said`, so that the order of commands shows.
struct Say {
    int digit = 0;
};
REPRISE_FIELDS(Say, digit);
/// Makes the actor send a `Say` to `target`.
struct Relay {
    Entity target;
    int digit = 0;
    bool flush = false;
};
REPRISE_FIELDS(Relay, target, digit, flush);

struct Jumped {};
REPRISE_FIELDS(Jumped);
struct Landed {
    int x = 0;
};
REPRISE_FIELDS(Landed, x);
struct TookDamage {
    int health = 0;
};
REPRISE_FIELDS(TookDamage, health);

struct Body {
    int x = 0;
    int y = 0;
    int speed = 0;
    int health = 10;
    std::int64_t said = 0;
};
REPRISE_FIELDS(Body, x, y, speed, health, said);

struct Jumper {
    using Commands = Messages<Move, Jump, Hurt, Say, Relay>;
    using Informs = Messages<Jumped, Landed, TookDamage>;
    Write<Body> bodies;
    actor::Actors actors;
};
REPRISE_BUNDLE(Jumper, bodies, actors);
using Self = actor::Self<Jumper>;

struct Alive {
    void update(Self self) { self.get<Body>().x += self.get<Body>().speed; }
    void on(Self self, Move move) { self.get<Body>().speed = move.speed; }
    void on(Self self, Hurt hurt) { self.inform(TookDamage{self.get<Body>().health -= hurt.amount}); }
    void on(Self self, Say say) {
        self.get<Body>().said = self.get<Body>().said % 1'000'000'000'000'000 * 10 + say.digit;
    }
    void on(Self self, const Relay& relay) {
        self->actors.send(relay.target, Say{relay.digit},
                          {.interrupt = relay.flush ? actor::Interrupt::flush : actor::Interrupt::none});
    }
};
REPRISE_FIELDS(Alive);

/// Lands on its fifth tick.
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

inline constexpr Ref<fsm::InstructionSet> instructions("jumper");

/// Holds `instructions`.
inline Content make_content() {
    const auto moves = [](Self self) { return self.get<Body>().speed != 0; };
    fsm::Builder<Self> states;
    states.state("alive", Alive{});
    states.state("idle").in("alive").on<Jump>("jumping").when("moving", moves);
    states.state("moving").in("alive").on<Jump>("jumping").when("idle", [=](Self self) { return !moves(self); });
    states.state("jumping", Jumping{}).in("alive");
    Content content;
    must(states.add_to(content, "jumper"));
    return content;
}

/// What a test may do within a tick.
struct Hands {
    Entities entities;
    actor::Possession possession;
    actor::Actors actors;

    Entity spawn() const { return entities.create(actor::Actor{}, fsm::Machine(instructions), Body{}); }
};
REPRISE_BUNDLE(Hands, entities, possession, actors);

/// A world of jumpers. On each tick the test's script runs first, then `Controllers`, then the actors.
template <class... Controllers>
using Stage = test_support::TestMatch<Hands, Controllers..., actor::System<Jumper>>;

/// A `Stage` after its first tick, with two actors that nobody drives.
template <class... Controllers>
struct Pair : Stage<Controllers...> {
    explicit Pair(const Content& content = make_content(), int players = 1) : Stage<Controllers...>(content, players) {
        this->step([&](const Hands& hands) {
            first = hands.spawn();
            second = hands.spawn();
        });
    }

    [[nodiscard]] const Body& body(Entity actor) const { return *this->world.template find<Body>(actor); }
    [[nodiscard]] std::int64_t said() const { return body(first).said; }
    [[nodiscard]] std::size_t waiting() const {
        return this->world.template find<actor::Actor>(first)->commands().size();
    }

    /// One tick, which begins with pushing a new controller on the first actor.
    template <class Kind>
    Entity push(const Kind& kind) {
        Entity controller;
        this->step([&](const Hands& hands) { hands.possession.push(controller = hands.entities.create(kind), first); });
        return controller;
    }
    /// One tick, after which the first actor is frozen.
    void freeze(Tick ticks) {
        this->step([&](const Hands& hands) { hands.entities.freeze(first, ticks); });
    }

    Entity first;
    Entity second;
};

/// Such as `jumping 3,2 health 10`.
inline std::string describe(const World& world, Entity actor) {
    const Body& body = *world.find<Body>(actor);
    return std::string(world.find<fsm::Machine>(actor)->state(world.content())) + " " + std::to_string(body.x) + "," +
           std::to_string(body.y) + " health " + std::to_string(body.health);
}

} // namespace reprise::jumper
