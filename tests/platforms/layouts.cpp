// A game's own types in every place where Reprise keeps them as raw bytes. 32-bit x86 pads them otherwise than the rest
// do, and their floats reach the digest as text, in the range where libraries disagree on when to use an exponent.
#include <reprise/actor.hpp>
#include <reprise/ai.hpp>
#include <reprise/script.hpp>
#include <reprise/state.hpp>

#include "scenario.hpp"

namespace platforms::layouts {

using namespace reprise;

struct Load {
    std::int32_t crates = 0;
    Fixed weight;
    float price = 1e7F;
    double debt = 1e15;
    std::uint8_t seals = 0;

    void grow() {
        crates += 1;
        weight += 0.25_fx;
        price *= 1.125F;
        debt /= 3;
        seals = static_cast<std::uint8_t>(crates % 2);
    }
};
REPRISE_FIELDS(Load, crates, weight, price, debt, seals);

/// It has no padding at all on 32-bit x86, where eight of them fill a block of the checksum.
struct Axle {
    std::int32_t turns = 0;
    Fixed wear;
    std::int32_t spare = 0;
};
REPRISE_FIELDS(Axle, turns, wear, spare);

struct Logbook {
    String name = "cart";
    Vector<Load> loads;
    Ring<Axle, 3> checks;
};
REPRISE_FIELDS(Logbook, name, loads, checks);

struct Haul {
    Load load;
};
REPRISE_FIELDS(Haul, load);

struct Cart {
    using Commands = Messages<Haul>;
    Write<Logbook> logbooks;
};
REPRISE_BUNDLE(Cart, logbooks);
using Acting = actor::Self<Cart>;

struct Working {
    Load load;
    void update(Acting) { load.grow(); }
};
REPRISE_FIELDS(Working, load);

struct Rolling {
    Axle axle;
    void on(Acting self, const Haul& haul) {
        axle.wear += haul.load.weight;
        self.get<Logbook>().loads.push_back(haul.load);
        self.get<Logbook>().checks.push_back(axle);
        self.push("resting");
    }
};
REPRISE_FIELDS(Rolling, axle);

struct Resting {
    Load load;
    void update(Acting self) {
        load.grow();
        if (load.crates == 5)
            self.pop();
    }
};
REPRISE_FIELDS(Resting, load);

struct Senses {
    Read<Axle> axles;
};
REPRISE_BUNDLE(Senses, axles);

struct Gather {
    Load load;
    ai::Status update(ai::Self<Senses> self) {
        load.grow();
        if (load.crates < 6 + static_cast<int>(Entity(self.actor()).index % 5))
            return ai::Status::running;
        self.send(Haul{load}, {.delay = 4, .expiry = 20});
        return ai::Status::success;
    }
};
REPRISE_FIELDS(Gather, load);

struct Rust {
    Load load;
    void update(script::Node&) { load.grow(); }
};
REPRISE_FIELDS(Rust, load);

constexpr std::string_view graph = R"({
  "nodes": [{"id": "start", "type": "Entry"}, {"id": "a", "type": "Rust"}, {"id": "b", "type": "Rust"},
            {"id": "wait", "type": "Wait", "ticks": 1000}],
  "links": ["start.Out -> a.Begin", "start.Out -> b.Begin", "start.Out -> wait.Begin"]})";

struct Yard {
    Entities entities;
    actor::Possession possession;
    script::Scripts scripts;
    Input<Axle> input;
    Group<Write<Axle>> axles;

    void initialize() const {
        for (int count = 0; count < 20; ++count) {
            const Entity cart = entities.create(actor::Actor{}, fsm::Machine(Ref<fsm::InstructionSet>("cart")),
                                                ai::Agent(Ref<ai::Tree>("carter")), Axle{count}, Logbook{});
            possession.attach(cart, cart);
            static_cast<void>(scripts.start(cart, Ref<script::Graph>("rust.graph.json")));
        }
    }
    void run() {
        for (auto [axle] : axles)
            axle.wear += input[axle.turns % 2].wear;
    }
};
REPRISE_SYSTEM(Yard, entities, possession, scripts, input, axles);

Result<Content> make_content() {
    Content content;
    fsm::Builder<Acting> states;
    states.state("working", Working{});
    states.state("rolling", Rolling{}).in("working");
    states.state("resting", Resting{});
    REPRISE_TRY(states.add_to(content, "cart"));

    const ai::Builder<ai::Self<Senses>> leaves;
    REPRISE_TRY(leaves.add_to(content, "carter", ai::sequence({leaves.action(Gather{}), leaves.action(Gather{})})));

    script::Library library;
    library.state<Rust>({.help = "Changes on every tick."});
    REPRISE_TRY(library.add_to(content));
    const script::Files files = script::Files::in_memory({{"rust.graph.json", std::string(graph)}});
    REPRISE_TRY(script::Graph::add_to(content, files, "rust.graph.json"));
    return content;
}

} // namespace platforms::layouts

reprise::Result<platforms::Scenario> platforms::layouts_scenario() {
    using namespace layouts;
    const auto play = [](const World& world, TickInput& input) {
        for (const int player : {0, 1})
            input.held<Axle>(player).wear = Fixed(world.tick() / (3 + player)) / 7;
    };
    Schedule schedule;
    schedule.add<Yard, ai::Controllers<Senses>, actor::System<Cart>, script::System>();
    return make_content().map([&](const Content& content) {
        return Scenario{{"layouts", schedule}, {.players = 2, .seed = 1, .content = content}, 120, play};
    });
}
