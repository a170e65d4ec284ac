#include <reprise/ai.hpp>
#include <reprise/script/scripts.hpp>

#include "actor/jumper.hpp"

// Each kind of controller goes through the same steps, and reaches the components in its own row.
namespace reprise::life_cycle_test {

using namespace jumper;

struct Badge {
    int digit = 0;
};
REPRISE_FIELDS(Badge, digit);

struct Notes {
    int turns = 0;
};
REPRISE_FIELDS(Notes, turns);

struct Eyes {
    using Blackboard = Notes;
    Read<Badge> badges;
};
REPRISE_BUNDLE(Eyes, badges);

// A controller may read graphs, but not drive them.
static_assert(actor::detail::expect_read_only<script::ReadScripts>() && detail::may_write<script::Scripts>);

/// Each kind says its badge on every tick that it drives, and 9 when it loses its actor.
constexpr Say farewell{9};

struct Plain {
    using Senses = Eyes;
    static void decide(actor::Seat seat, const Eyes& eyes) { seat.send(Say{eyes.badges[seat.controller()].digit}); }
    static void released(actor::Seat seat) { seat.send(farewell); }
};
REPRISE_FIELDS(Plain);

struct Thinking {
    void update(actor::Brain<Eyes> brain) const { brain.seat().send(Say{brain.get<const Badge>().digit}); }
    void exit(actor::Brain<Eyes> brain) const { brain.seat().send(farewell); }
};
REPRISE_FIELDS(Thinking);

struct Talk {
    ai::Status update(ai::Self<Eyes> self) const {
        self.write_blackboard().turns += self.get<const Badge>().digit;
        self.send(Say{self.get<const Badge>().digit});
        return ai::Status::running;
    }
    void halt(ai::Self<Eyes> self) const { self.send(farewell); }
};
REPRISE_FIELDS(Talk);

Content with_minds() {
    Content content = make_content();
    fsm::Builder<actor::Brain<Eyes>> states;
    states.state("thinking", Thinking{});
    must(states.add_to(content, "brain"));
    const ai::Builder<ai::Self<Eyes>> trees;
    must(trees.add_to(content, "tree", trees.action(Talk{})));
    return content;
}

using Match = Pair<actor::Controllers<Plain>, actor::BrainControllers<Eyes>, ai::Controllers<Eyes>>;

template <class Kind>
void expect_life_cycle(const Kind& kind) {
    Match match(with_minds());
    std::array<Entity, 3> controllers;
    Entity third;
    // Two lie in one table and one in another, and all in different rows than their actors.
    match.step([&](const Hands& hands) {
        controllers = {hands.entities.create(kind, Badge{1}, Notes{}), hands.entities.create(kind, Badge{2}, Notes{}),
                       hands.entities.create(kind, Badge{3}, Notes{}, Body{})};
        hands.possession.attach(controllers[0], match.second);
        hands.possession.attach(controllers[1], match.first);
        hands.possession.attach(controllers[2], third = hands.spawn());
    });
    match.freeze(3);
    match.steps(3);
    match.step([&](const Hands& hands) {
        hands.entities.destroy(controllers[0]);
        hands.possession.detach(controllers[2]);
    });
    match.step();
    EXPECT_EQ(match.body(match.second).said, 111119);
    EXPECT_EQ(match.body(match.first).said, 2222);
    EXPECT_EQ(match.body(third).said, 333339);
    if (std::is_same_v<Kind, ai::Agent>) {
        EXPECT_EQ(match.world.find<Notes>(controllers[1])->turns, 4 * 2);
        EXPECT_EQ(match.world.find<Notes>(controllers[2])->turns, 5 * 3);
    }
    EXPECT_EQ(match.faults(), "");
}

TEST(LifeCycle, OfAControllerClass) {
    expect_life_cycle(Plain{});
}

TEST(LifeCycle, OfABrain) {
    expect_life_cycle(fsm::Machine(Ref<fsm::InstructionSet>("brain")));
}

TEST(LifeCycle, OfAnAgent) {
    expect_life_cycle(ai::Agent(Ref<ai::Tree>("tree")));
}

} // namespace reprise::life_cycle_test
