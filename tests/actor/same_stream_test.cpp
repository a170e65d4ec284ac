#include "actor/same_stream.hpp"

namespace reprise::same_stream_test {

using namespace jumper;

struct Pad {
    int stick = 0;
    bool jump = false;
    bool stumble = false;
};
REPRISE_FIELDS(Pad, stick, jump, stumble);

void steer(actor::Seat seat, const Pad& pad, const Pad& before) {
    if (pad.stick != before.stick)
        seat.send(Move{pad.stick});
    if (pad.jump && !before.jump)
        seat.send(Jump{});
    if (pad.stumble && !before.stumble)
        seat.send(Hurt{3});
}

TEST(SameStream, PlayerInput) {
    Stage<actor::PlayerControllers<Pad, steer>> stage(make_content(), 2);
    expect_same_states(
        stage, [](const Hands& hands, Entity) { return hands.entities.create(actor::Player{1}); },
        [&](Tick tick, Entity) {
            stage.input.held<Pad>(0) = {.stick = -5};
            stage.input.held<Pad>(1) = {tick < 13 ? 2 : 0, tick == 3 || tick >= 8, tick >= 13};
        });
}

struct Ears {
    using Informs = Jumper::Informs;
    Read<Body> bodies;
};
REPRISE_BUNDLE(Ears, bodies);
using Brain = actor::Brain<Ears>;

TEST(SameStream, Machine) {
    fsm::Builder<Brain> states;
    states.state("wait").timeout(1, "run");
    states.state("run").when("hop", [](Brain brain) { return brain->bodies[brain.seat().actor()].x >= 4; });
    states.state("hop").on<Landed>("hop", [](Brain, Landed landed) { return landed.x < 20; }).on<Landed>("rest");
    states.state("rest");
    states.default_transition([](Brain brain) { brain.seat().send(Jump{}); });
    states.transition("wait", "run", [](Brain brain) { brain.seat().send(Move{2}); });
    states.transition("hop", "rest", [](Brain brain) {
        brain.seat().send(Move{0});
        brain.seat().send(Hurt{3});
    });
    Content content = make_content();
    const auto brain = must(states.add_to(content, "brain"));
    Stage<actor::BrainControllers<Ears>> stage(content);
    expect_same_states(stage, [&](const Hands& hands, Entity) { return hands.entities.create(fsm::Machine(brain)); });
}

TEST(SameStream, NetworkOnTimeOrEarly) {
    for (const bool early : {false, true}) {
        Stage<actor::RemoteControllers> stage(make_content(), 2);
        expect_same_states(
            stage, [](const Hands& hands, Entity) { return hands.entities.create(actor::Remote{1}); },
            [&](Tick tick, Entity actor) {
                for (const Timed& each : stream())
                    if (tick == (early ? 1 : each.tick))
                        must(stage.input.add_event(1, must(actor::RemoteCommand::make(stage.world.content(), actor,
                                                                                      each.tick, each.command))));
            });
    }
}

TEST(SameStream, Tooling) {
    const std::array<std::string_view, 5> typed{"Move speed=2", "Jump", " Jump ", "Move", "Hurt\tamount=3"};
    Stage<actor::ConsoleControllers> stage(make_content());
    expect_same_states(
        stage, [](const Hands& hands, Entity) { return hands.entities.create(actor::Console{0}); },
        [&](Tick tick, Entity actor) {
            for (std::size_t index = 0; index < typed.size(); ++index)
                if (stream()[index].tick == tick)
                    must(stage.input.add_event(0, must(actor::ConsoleCommand::make(actor, typed[index]))));
        });
}

constexpr std::string_view timeline_text = R"({"steps": [
    {"wait": 1}, {"send": "Move", "fields": {"speed": 2}}, {"wait": 2},
    {"send": "Jump"}, {"await": "Landed"}, {"send": "Jump"}, {"await": "Landed", "timeout": 50},
    {"send": "Move"}, {"send": "Hurt", "fields": {"amount": 3}}]})";

TEST(SameStream, CutsceneAndThenItsGhost) {
    Content content = make_content();
    const auto timeline = must(actor::Timeline::add_to(content, "scene", timeline_text));
    Stage<actor::Controllers<actor::Cutscene>, actor::Recorders, actor::Controllers<actor::Ghost>> stage(content);
    Entity tape;
    expect_same_states(stage, [&](const Hands& hands, Entity actor) {
        tape = hands.entities.create(actor::Recording{});
        hands.entities.add(actor, actor::Recorded{tape});
        return hands.entities.create(actor::Cutscene{timeline});
    });

    const auto& recorded = stage.world.find<actor::Recording>(tape)->commands;
    EXPECT_TRUE(std::equal(
        recorded.begin(), recorded.end(), stream().begin(), stream().end(),
        [](const actor::RecordedCommand& a, const Timed& b) { return a.time == b.tick && a.command == b.command; }));
    expect_same_states(stage, [&](const Hands& hands, Entity) { return hands.entities.create(actor::Ghost{tape}); });
}

} // namespace reprise::same_stream_test
