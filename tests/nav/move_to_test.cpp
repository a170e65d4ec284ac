#include <reprise/actor.hpp>
#include <reprise/ai.hpp>
#include <reprise/ai/move_to.hpp>
#include <reprise/script.hpp>
#include <reprise/script/move_to.hpp>

#include "nav/reference.hpp"

namespace reprise::nav::move_to_test {

using namespace reference;

struct Pawn {
    Vec2 position{0.5_fx, 0.5_fx};
    int outcome = 0;
};
REPRISE_FIELDS(Pawn, position, outcome);

struct Report {
    int outcome = 0;
};
REPRISE_FIELDS(Report, outcome);

struct Legs {
    Group<Write<Pawn>, Write<Seeker>> pawns;

    void run() const {
        for (auto [pawn, seeker] : pawns)
            pawn.position += seeker.follow(pawn.position, 0.5_fx);
    }
};
REPRISE_SYSTEM(Legs, pawns);

Content yard() {
    return content_with(must(Tiles::parse({"...#.", ".#.#.", ".#.#."})), TileOptions{0.3_fx});
}

struct Obeying {
    using Commands = Messages<GoTo, StopGoing, Report>;
    Write<Seeker> seekers;
    Write<Pawn> pawns;
};
REPRISE_BUNDLE(Obeying, seekers, pawns);
using Acting = actor::Self<Obeying>;

struct Free {
    void on(Acting self, const GoTo& order) const { self.get<Seeker>().go_to(order.goal, order.within); }
    void on(Acting self, const StopGoing&) const { self.get<Seeker>().stop(); }
    void on(Acting self, const Report& report) const { self.get<Pawn>().outcome = report.outcome; }
};
REPRISE_FIELDS(Free);

struct Wits {
    Read<Seeker> seekers;
    CurrentTick tick;
};
REPRISE_BUNDLE(Wits, seekers, tick);

/// It sinks from the top of the yard to the bottom.
struct Bait {
    Vec2 operator()(ai::Self<Wits> self) const { return {2.5_fx, max(2.5_fx - *self->tick * 0.25_fx, 0.5_fx)}; }
};
REPRISE_FIELDS(Bait);

struct Director {
    Entities entities;
    actor::Possession possession;
};
REPRISE_BUNDLE(Director, entities, possession);

/// The pawn after 40 ticks. It takes no command at first, and its seeker still shows that an earlier trip arrived.
Pawn pawn_driven_by(const std::string& node) {
    Content content = yard();
    fsm::Builder<Acting> states;
    states.state("stunned").timeout(3, "free");
    states.state("free", Free{});
    const auto machine = must(states.add_to(content, "pawn"));
    ai::Builder<ai::Self<Wits>> leaves;
    leaves.action_types<ai::MoveTo<>, ai::MoveTo<Bait>>();
    const std::string text = R"({"root": {"sequence": [{"selector": [{"sequence": [)" + node +
                             R"(, {"send": "Report", "fields": {"outcome": 1}}]},
                                {"send": "Report", "fields": {"outcome": -1}, "expiry": 9}]}, {"wait": "forever"}]}})";
    const auto tree = must(leaves.add_to(content, "errand.tree.json", text));

    test_support::ScriptedWorld<Director, ai::Controllers<Wits>, actor::System<Obeying>, Legs, System> scripted(
        {.content = content});
    Entity pawn;
    scripted.tick([&](Director& director) {
        pawn = director.entities.create(actor::Actor{}, fsm::Machine(machine), Pawn{}, Bureau::asking({}, {}));
        director.possession.attach(director.entities.create(ai::Agent(tree)), pawn);
    });
    for (int tick = 0; tick < 40; ++tick)
        scripted.tick(nullptr);
    EXPECT_THAT(scripted.faults(), IsEmpty());
    return *scripted.world.find<Pawn>(pawn);
}

TEST(MoveToLeaf, SucceedsOnArrivalAtAPlaceOrAMovingTarget) {
    for (const char* node : {R"({"action": "MoveTo", "fields": {"to": [2.5, 0.5]}})", R"({"action": "MoveToBait"})"}) {
        const Pawn pawn = pawn_driven_by(node);
        EXPECT_EQ(pawn.position, (Vec2{2.5_fx, 0.5_fx}));
        EXPECT_EQ(pawn.outcome, 1);
    }
}

TEST(MoveToLeaf, FailsIfThereIsNoPath) {
    const Pawn pawn = pawn_driven_by(R"({"action": "MoveTo", "fields": {"to": [4.5, 0.5]}})");
    EXPECT_EQ(pawn.position, Pawn().position);
    EXPECT_EQ(pawn.outcome, -1);
}

TEST(MoveToLeaf, StopsTheActorWhenItIsHalted) {
    const Pawn pawn = pawn_driven_by(R"({"timeout": {"action": "MoveTo", "fields": {"to": [2.5, 0.5]}}, "ticks": 8})");
    EXPECT_GT(pawn.position.y, 1);
    EXPECT_LT(pawn.position.x, 2);
}

struct Author {
    Entities entities;
    script::Scripts scripts;
    Write<Seeker> seekers;
};
REPRISE_BUNDLE(Author, entities, scripts, seekers);

/// The pawn after 30 ticks, with an outcome of 1 for finishing, 10 for aborting and 100 for no path.
Pawn pawn_scripted(const std::string& goal, void (*meddle)(Author&, Entity) = nullptr) {
    Content content = yard();
    script::Library library;
    script::add_move_to(library).action("Report", {.help = "Adds to the outcome."},
                                        [](script::Node& node, const Report& report, const Write<Pawn>& pawns) {
                                            pawns[node.entity()].outcome += report.outcome;
                                        });
    must(library.add_to(content));
    const std::string text = R"({"format": "reprise-graph/1", "nodes": [
        {"id": "start", "type": "Entry"}, {"id": "go", "type": "MoveTo", "to": ")" +
                             goal + R"("},
        {"id": "finished", "type": "Report", "outcome": 1}, {"id": "aborted", "type": "Report", "outcome": 10},
        {"id": "lost", "type": "Report", "outcome": 100}],
        "links": ["start.Out -> go.Begin", "go.OnFinished -> finished.In", "go.OnAborted -> aborted.In",
                  "go.OnNoPath -> lost.In"]})";
    const auto graph =
        must(script::Graph::add_to(content, script::Files::in_memory({{"go.graph.json", text}}), "go.graph.json"));

    test_support::ScriptedWorld<Author, script::System, Legs, System> scripted({.content = content});
    Entity pawn;
    scripted.tick([&](Author& author) {
        pawn = author.entities.create(Pawn{}, Seeker(level));
        author.scripts.start(pawn, graph);
    });
    for (int tick = 0; tick < 30; ++tick)
        scripted.tick([&](Author& author) {
            if (tick == 3 && meddle != nullptr)
                meddle(author, pawn);
        });
    EXPECT_THAT(scripted.faults(), IsEmpty());
    return *scripted.world.find<Pawn>(pawn);
}

TEST(MoveToNode, FinishesOnArrivalAndAbortsIfThereIsNoPath) {
    const Pawn pawn = pawn_scripted("vec2(2.5, 0.5)");
    EXPECT_EQ(pawn.position, (Vec2{2.5_fx, 0.5_fx}));
    EXPECT_EQ(pawn.outcome, 1);
    EXPECT_EQ(pawn_scripted("vec2(4.5, 0.5)").outcome, 110);
}

TEST(MoveToNode, TheTripEndsWithTheStateButAnotherOrderGoesOn) {
    const Pawn stopped =
        pawn_scripted("vec2(2.5, 0.5)", [](Author& author, Entity pawn) { author.scripts.stop_all(pawn); });
    EXPECT_EQ(stopped.position, (Vec2{0.5_fx, 2}));
    const Pawn diverted = pawn_scripted("vec2(2.5, 0.5)", [](Author& author, Entity pawn) {
        author.seekers[pawn].go_to({1.5_fx, 2.5_fx});
    });
    EXPECT_EQ(diverted.position, (Vec2{1.5_fx, 2.5_fx}));
    EXPECT_EQ(diverted.outcome, 10);
}

} // namespace reprise::nav::move_to_test
