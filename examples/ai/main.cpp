// A miner who works or rests, whichever scores higher. Each option is a small tree, and work cleans up when halted.
#include <cstdio>

#include <reprise/actor.hpp>
#include <reprise/ai.hpp>

using namespace reprise;

// clang-format off
struct Body { int energy = 6, ore = 0; }; REPRISE_FIELDS(Body, energy, ore);
struct Dig {};                            REPRISE_FIELDS(Dig);
struct Stop {};                           REPRISE_FIELDS(Stop);
struct Sleep {};                          REPRISE_FIELDS(Sleep);
// clang-format on

struct Miner {
    using Commands = Messages<Dig, Stop, Sleep>;
    Write<Body> bodies;
};
REPRISE_BUNDLE(Miner, bodies);

struct Senses {
    Read<Body> bodies;
};
REPRISE_BUNDLE(Senses, bodies);
using Self = ai::Self<Senses>;

struct Work {
    void start(Self self) const { self.send(Dig{}); }
    ai::Status update(Self) const { return ai::Status::running; }
    void halt(Self self) const { self.send(Stop{}); }
};
REPRISE_FIELDS(Work);

Content make_content() {
    using Acting = actor::Self<Miner>;
    fsm::Builder<Acting> states;
    states.state("standing").on<Dig>("digging").on<Sleep>("sleeping");
    states.state("sleeping", [](Acting self) { ++self->bodies[self].energy; }).on<Dig>("digging");
    const auto dig = [](Acting self) {
        --self->bodies[self].energy;
        ++self->bodies[self].ore;
    };
    states.state("digging", dig).on<Stop>("standing");

    const ai::Builder<Self> leaves;
    const auto energy = [](Self self) { return Fixed(self->bodies[self.actor()].energy); };
    const ai::Node choice = ai::utility(
        {{"work", 1, {leaves.consider(energy, 0, 6)}, leaves.action(Work{})},
         {"rest", 1, {leaves.consider(energy, 6, 0)}, ai::sequence({ai::send(Sleep{}), ai::wait(ai::forever)})}},
        {.inertia = 0.4_fx});

    Content content;
    must(states.add_to(content, "miner"));
    must(leaves.add_to(content, "routine", choice));
    return content;
}

struct Level {
    Entities entities;
    actor::Possession possession;

    void initialize() {
        const Entity miner = entities.create(actor::Actor{}, fsm::Machine(Ref<fsm::InstructionSet>("miner")), Body{},
                                             ai::Agent(Ref<ai::Tree>("routine")));
        possession.attach(miner, miner);
    }
};
REPRISE_SYSTEM(Level, entities, possession);

int main() {
    Schedule schedule;
    schedule.add<Level, ai::Controllers<Senses>, actor::System<Miner>>();
    World world = must(World::create(schedule, {.content = make_content()}));
    while (world.tick() < 12) {
        world.step();
        world.each<Body, fsm::Machine, ai::Agent>([&](Entity, auto& body, auto& machine, auto& agent) {
            std::printf("%s: %s, energy %d, ore %d\n", std::string(agent.chosen(world.content())).c_str(),
                        std::string(machine.state(world.content())).c_str(), body.energy, body.ore);
        });
    }
}
