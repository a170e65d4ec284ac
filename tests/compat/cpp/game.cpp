// Frozen: see docs/compatibility.md.
#include "game.hpp"

namespace frozen {
namespace {

struct Move {
    Fixed speed;
};
REPRISE_FIELDS(Move, speed);

struct Jump {};
REPRISE_FIELDS(Jump);

struct Landed {};
REPRISE_FIELDS(Landed);

struct Hopper {
    using Commands = Messages<Move, Jump>;
    using Informs = Messages<Landed>;
    Write<Body> bodies;
};
REPRISE_BUNDLE(Hopper, bodies);
using Self = actor::Self<Hopper>;

struct Alive {
    void update(Self self) const { self.get<Body>().position.x += self.get<Body>().speed; }
    void on(Self self, const Move& move) const { self.get<Body>().speed = move.speed; }
};
REPRISE_FIELDS(Alive);

struct Jumping {
    int rise = 2;
    void update(Self self) {
        if ((self.get<Body>().position.y += rise--) == 0)
            self.transit("standing");
    }
    void exit(Self self) const { self.inform(Landed{}); }
};
REPRISE_FIELDS(Jumping, rise);

struct Dazed {
    void enter(Self self) const { self.get<Body>().position.x = 0; }
};
REPRISE_FIELDS(Dazed);

struct Far {
    Fixed limit = 60;
    bool operator()(Self self) const { return abs(self.get<const Body>().position.x) > limit; }
};
REPRISE_FIELDS(Far, limit);

struct Senses {
    Read<Body> bodies;
};
REPRISE_BUNDLE(Senses, bodies);

struct Distance {
    Fixed operator()(ai::Self<Senses> self) const { return self->bodies[self.actor()].position.x; }
};
REPRISE_FIELDS(Distance);

struct Shove {
    Fixed by;
};
REPRISE_FIELDS(Shove, by);

void steer(actor::Seat seat, const Controls& held, const Controls& before) {
    seat.send(Move{held.lean.x + (held.sprint ? 1 : 0)}, {.replace = true});
    if (held.pad.any(input::keys::up) && !before.pad.any(input::keys::up))
        seat.send(Jump{}, {.expiry = 6});
}

struct Level {
    Entities entities;
    Setup<Rules> rules;
    WriteResource<Ledger> ledger;
    actor::Possession possession;
    script::Scripts scripts;

    [[nodiscard]] Entity hopper() const {
        const fsm::Machine machine(Ref<fsm::InstructionSet>("hopper.machine.json"));
        return entities.create(actor::Actor{}, machine, Body{});
    }

    void initialize() const {
        ledger->title = "A frozen match";
        const Entity tape = entities.create(actor::Recording{});
        for (const int player : {0, 1}) {
            const Entity hero = hopper();
            const script::Instance caster = scripts.start(hero, Ref<script::Graph>("caster.graph.json"));
            entities.add(hero, Hero{player, Mood::calm, caster});
            entities.add(hero, input::Reader{});
            possession.attach(entities.create(actor::Player{player}), hero);
        }
        for (int count = 0; count < rules->hoppers; ++count) {
            ledger->hoppers.push_back(hopper());
            const Entity agent = entities.create(ai::Agent(Ref<ai::Tree>("wander.tree.json")));
            entities.set_parent(agent, ledger->hoppers.back());
            possession.attach(agent, ledger->hoppers.back());
        }
        const Entity marcher = hopper();
        entities.add(marcher, actor::Recorded{tape});
        possession.attach(entities.create(actor::Cutscene{Ref<actor::Timeline>("parade.timeline.json")}), marcher);
    }
};
REPRISE_SYSTEM(Level, entities, rules, ledger, possession, scripts);

struct ReadPads {
    Input<Controls> input;
    Immutable<input::CommandList> commands;
    Group<Read<Hero>, Write<input::Reader>> heroes;

    void run() {
        for (auto [hero, reader] : heroes)
            reader.update(*commands, input[hero.player].pad, input::Facing::right, false);
    }
};
REPRISE_SYSTEM(ReadPads, input, commands, heroes);

struct Taunts {
    Entities entities;
    Events<Taunt> taunts;
    Random random;
    WriteResource<Ledger> ledger;
    Group<Entity, Write<Hero>> heroes;

    void run() {
        for (auto [entity, hero] : heroes) {
            for (const auto [player, taunt] : taunts) {
                if (player != hero.player)
                    continue;
                hero.mood = Mood::rude;
                ++ledger->taunts[taunt.kind];
                ledger->rolls.insert(random->between(1, 20));
                entities.freeze(entity, 4);
            }
        }
    }
};
REPRISE_SYSTEM(Taunts, entities, taunts, random, ledger, heroes);

struct Landings {
    Receiver<actor::Informed> informed;
    Read<Body> bodies;
    WriteResource<Ledger> ledger;
    Cues<Thud> thuds;

    void run() {
        while (const auto told = informed.pop()) {
            ++ledger->landings;
            thuds.emit({bodies[told->actor].position}, told->actor.index);
        }
    }
};
REPRISE_SYSTEM(Landings, informed, bodies, ledger, thuds);

struct Wear {
    ParallelLoop loop;
    Group<Write<Body>> bodies;
    Local<float> rate;

    void run() {
        *rate = *rate * 0.75F + 0.1F;
        const auto wear = [](Body& body, float by) { body.wear = body.wear * 0.99F + by; };
        loop.each(bodies, wear, *rate);
    }
};
REPRISE_SYSTEM(Wear, loop, bodies, rate);

} // namespace

Game make_game() {
    Schedule schedule;
    schedule.add<Level>()
        .add(Schedule::automatic().add<ReadPads, Taunts, Landings, Wear>())
        .add<actor::PlayerControllers<Controls, steer>, ai::Controllers<Senses>, actor::Controllers<actor::Cutscene>>()
        .add<actor::Recorders, actor::System<Hopper>, script::System>();
    return {"frozen", schedule};
}

Result<Content> load_content(const std::string& folder) {
    const auto text = [&](const char* name) { return must(read_text(folder + "/" + name)); };
    Content content;
    REPRISE_TRY(must(input::CommandList::load(folder + "/commands.json")).add_to(content, "commands.json"));

    fsm::Builder<Self> states;
    states.state_types<Alive, Jumping, Dazed>().guard_types<Far>();
    REPRISE_TRY(states.add_to(content, "hopper.machine.json", text("hopper.machine.json")));

    ai::Builder<ai::Self<Senses>> leaves;
    leaves.input_types<Distance>();
    REPRISE_TRY(leaves.add_to(content, "wander.tree.json", text("wander.tree.json")));
    REPRISE_TRY(actor::Timeline::add_to(content, "parade.timeline.json", text("parade.timeline.json")));

    script::Library library;
    library.components<Body, Spark>();
    library.action("Shove", {.help = "Moves the entity along."},
                   [](script::Node& node, const Shove& shove, const Write<Body>& bodies) {
                       bodies[node.entity()].position.x += shove.by;
                   });
    REPRISE_TRY(library.add_to(content));
    REPRISE_TRY(script::Graph::add_to(content, script::Files::in_folder(folder), "caster.graph.json"));
    return content;
}

void play(const World& world, int player, TickInput& input) {
    using namespace input::keys;
    constexpr std::array motion{down, down_right, right, lp, none, up};
    const Tick beat = (world.tick() + 17 * player) % 60;
    Controls& held = input.held<Controls>(player);
    held.pad = beat < 6 ? motion[beat] : left;
    held.lean = {Fixed(beat - 25) / 16, 0};
    if (beat == 27)
        must(input.add_event(player, Taunt{player}));
}

std::string summary(const World& world) {
    const script::ReadScripts scripts(world);
    std::string text = to_text(type_of<Ledger>(), &world.resource<Ledger>());
    world.each<Hero, Body, fsm::Machine>([&](Entity, const Hero& hero, const Body& body, const fsm::Machine& machine) {
        text += "\n" + std::string(machine.state(world.content())) + " at " + to_string(body.position.x) + ", casts " +
                std::to_string(scripts.get(hero.caster, script::Variable<int>("Casts"))) + ", power " +
                to_string(scripts.get(hero.caster, script::Variable<Fixed>("Power")));
    });
    return text;
}

} // namespace frozen
