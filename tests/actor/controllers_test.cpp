#include <reprise/core/codec.hpp>

#include "actor/jumper.hpp"

namespace reprise::controllers_test {

using namespace jumper;
using test_support::error_of;
using testing::HasSubstr;

struct Pad {
    int digit = 0;
};
REPRISE_FIELDS(Pad, digit);

void steer(actor::Seat seat, const Pad& pad, const Pad& before) {
    if (pad.digit != before.digit)
        seat.send(Say{pad.digit});
}

TEST(PlayerController, KeepsPressesDuringAFreezeAndLetsGoWhenDisconnected) {
    Pair<actor::PlayerControllers<Pad, steer>> stage;
    stage.push(actor::Player{0});
    stage.freeze(3);
    for (const int digit : {1, 2, 2, 2}) {
        EXPECT_EQ(stage.said(), 0);
        stage.input.held<Pad>(0).digit = digit;
        stage.step();
    }
    stage.input.set_connected(0, false);
    stage.steps(2);
    EXPECT_EQ(stage.said(), 120);
}

TEST(PlayerController, LetsGoOfTheActorThatItLosesAndPressesAnewOnTheNext) {
    Pair<actor::PlayerControllers<Pad, steer>> stage;
    stage.input.held<Pad>(0).digit = 9;
    stage.step();
    const Entity player = stage.push(actor::Player{0});
    stage.step([&](const Hands& hands) { hands.possession.attach(player, stage.second); });
    stage.step();
    EXPECT_EQ(stage.said(), 90);
    EXPECT_EQ(stage.body(stage.second).said, 9);
}

TEST(PlayerController, LetsGoWhenItIsDestroyed) {
    Pair<actor::PlayerControllers<Pad, steer>> stage;
    stage.input.held<Pad>(0).digit = 9;
    const Entity player = stage.push(actor::Player{0});
    stage.step([&](const Hands& hands) { hands.entities.destroy(player); });
    stage.steps(2);
    EXPECT_EQ(stage.said(), 90);
}

void steer_by_sight(actor::Seat seat, const Pad& pad, const Pad&, const Read<Body>& bodies) {
    seat.send(Say{bodies[seat.actor()].health - pad.digit});
}

TEST(PlayerController, MayHaveSenses) {
    Pair<actor::PlayerControllers<Pad, steer_by_sight>> stage;
    stage.input.held<Pad>(0).digit = 3;
    stage.push(actor::Player{0});
    EXPECT_EQ(stage.said(), 7);
}

struct Polite {
    int farewell = 0;
    void decide(actor::Seat seat) const { seat.send(Say{1}); }
    void released(actor::Seat seat) const { seat.send(Say{farewell}); }
};
REPRISE_FIELDS(Polite, farewell);

TEST(Controllers, OneThatIsDestroyedOrRemovedIsReleasedOnce) {
    Pair<actor::Controllers<Polite>> stage;
    const Entity lower = stage.push(Polite{2});
    const Entity upper = stage.push(Polite{3});
    EXPECT_EQ(stage.said(), 121);
    stage.step([&](const Hands& hands) { hands.entities.destroy(upper); });
    EXPECT_EQ(stage.said(), 12131);
    stage.step([&](const Hands& hands) { hands.entities.remove<Polite>(lower); });
    stage.step([&](const Hands& hands) { hands.entities.destroy(lower); });
    EXPECT_EQ(stage.said(), 121312);
    EXPECT_EQ(stage.faults(), "");
}

struct Clumsy {
    int digit = 0;
    void decide(actor::Seat seat) const {
        seat.send(Say{digit});
        throw std::runtime_error("oops");
    }
};
REPRISE_FIELDS(Clumsy, digit);

TEST(Controllers, OneThatThrowsLeavesTheOthersTheirTurns) {
    Pair<actor::Controllers<Clumsy>> stage;
    stage.step([&](const Hands& hands) {
        hands.possession.attach(hands.entities.create(Clumsy{1}), stage.first);
        hands.possession.attach(hands.entities.create(Clumsy{2}), stage.second);
    });
    EXPECT_EQ(stage.said(), 1);
    EXPECT_EQ(stage.body(stage.second).said, 2);
    EXPECT_THAT(stage.faults(), HasSubstr("oops"));
}

void steer_clumsily(actor::Seat seat, const Pad& pad, const Pad& before) {
    steer(seat, pad, before);
    throw std::runtime_error("oops");
}

TEST(PlayerController, AThrowDoesNotRepeatAPress) {
    Pair<actor::PlayerControllers<Pad, steer_clumsily>> stage;
    stage.input.held<Pad>(0).digit = 9;
    stage.push(actor::Player{0});
    stage.steps(2);
    EXPECT_EQ(stage.said(), 9);
}

struct Ears {
    using Informs = Messages<Landed>;
    CurrentTick tick;
};
REPRISE_BUNDLE(Ears, tick);
using Brain = actor::Brain<Ears>;

struct Speaking {
    int digit = 0;
    void enter(Brain brain) const { brain.seat().send(Say{digit}); }
    void exit(Brain brain) const { brain.seat().send(Say{0}); }
};
REPRISE_FIELDS(Speaking, digit);

TEST(BrainController, CountsItsActorsClockAndStartsAfreshOnEachPossession) {
    fsm::Builder<Brain> states;
    states.state("one", Speaking{1}).timeout(3, "two");
    states.state("two", Speaking{2});
    Content content = make_content();
    const fsm::Machine machine(must(states.add_to(content, "brain")));
    Pair<actor::BrainControllers<Ears>> stage(content);
    const Entity brain = stage.push(machine);
    stage.freeze(10);
    stage.steps(11);
    EXPECT_EQ(stage.said(), 1);
    stage.step();
    EXPECT_EQ(stage.said(), 102);
    stage.step([&](const Hands& hands) { hands.possession.attach(brain, stage.second); });
    EXPECT_EQ(stage.said(), 1020);
    EXPECT_EQ(stage.body(stage.second).said, 1);
    stage.step([&](const Hands& hands) { hands.entities.destroy(brain); });
    EXPECT_EQ(stage.body(stage.second).said, 10);
}

struct Usher {
    void decide(actor::Seat seat) { seat.send(Say{9}); }
};
REPRISE_FIELDS(Usher);

using Theatre = Pair<actor::Controllers<actor::Cutscene>, actor::Controllers<Usher>>;
constexpr Ref<actor::Timeline> scene("scene");

Content with_scene(const std::string& steps) {
    Content content = make_content();
    must(actor::Timeline::add_to(content, "scene", R"({"steps": [)" + steps + "]}"));
    return content;
}

TEST(CutsceneController, PlaysOnTheActorsClockAndHandsControlBack) {
    Theatre stage(with_scene(R"({"send": "Say", "fields": [1], "for": 3}, {"await": "Landed", "timeout": 2},
                                {"send": "Say", "fields": [2]}, {"send": "Say", "fields": [3], "priority": 1})"));
    stage.push(Usher{});
    stage.push(actor::Cutscene{scene});
    stage.freeze(5);
    stage.steps(5 + 3);
    EXPECT_EQ(stage.said(), 9111);
    stage.steps(2);
    EXPECT_EQ(stage.said(), 9111329);
}

TEST(CutsceneController, InformAnswersOneAwaitAndOnlyAfterTheLatestCommand) {
    Theatre stage(with_scene(R"({"send": "Hurt", "for": 1}, {"send": "Say", "fields": [1]}, {"await": "TookDamage"},
                                {"send": "Say", "fields": [2]}, {"await": "TookDamage"}, {"await": "TookDamage"},
                                {"send": "Say", "fields": [3]})"));
    stage.push(actor::Cutscene{scene});
    for (const int expected : {1, 12, 12, 123}) {
        stage.steps(3);
        EXPECT_EQ(stage.said(), expected);
        stage.step([&](const Hands& hands) { hands.actors.send(stage.first, Hurt{}); });
    }
}

TEST(CutsceneController, MissingTimelineIsAFaultAndHandsControlBack) {
    Theatre stage;
    stage.push(Usher{});
    stage.push(actor::Cutscene{scene});
    stage.step();
    EXPECT_EQ(stage.said(), 99);
    EXPECT_THAT(stage.faults(), HasSubstr("the content has no timeline"));
}

TEST(Timeline, LoadingAndCheckingReportEveryProblem) {
    constexpr std::string_view text = R"({"steps": [
{"send": "Mvoe"},
{"send": "Move", "fields": {"sped": 1}},
{"await": "Jump"},
{"wait": 1, "for": 2},
{}]})";
    Content content = make_content();
    const fsm::Catalogue catalogue =
        must(fsm::Catalogue::from_json(must(Json::parse(fsm::Catalogue::of(content).to_json()))));
    const Json json = must(Json::parse(text, "t"));
    const std::string loading = error_of(actor::Timeline::add_to(content, "t", text));
    EXPECT_THAT(loading,
                testing::AllOf(HasSubstr(R"(t:2:10: step 1: there is no "Mvoe" among the game's commands)"),
                               HasSubstr(R"(t:3:29: step 2: Move has no field "sped")"),
                               HasSubstr(R"(step 3: there is no "Jump" among the game's informs)"),
                               HasSubstr(R"(step 4: unknown key "for")"), HasSubstr("step 5: a step has exactly one")));
    EXPECT_EQ(error_of(actor::Timeline::check(json, &catalogue)), loading);
    EXPECT_EQ(actor::Timeline::check(json).error().diagnostics.size(), 2U);
}

struct Haunting : testing::Test, Pair<actor::Recorders, actor::Controllers<actor::Ghost>> {
    Entity record(const actor::Recording& recording) {
        Entity tape;
        step([&](const Hands& hands) {
            hands.entities.add(second, actor::Recorded{tape = hands.entities.create(recording)});
        });
        return tape;
    }
};

TEST_F(Haunting, GhostRepeatsExactlyWhatWasExecutedEvenFromAFile) {
    const Entity tape = record({});
    step([&](const Hands& hands) {
        hands.actors.send(second, Say{1});
        hands.actors.send(second, Say{2}, {.priority = 1});
        hands.actors.send(second, Say{3}, {.delay = 2});
        hands.actors.send(second, Relay{first, 4}); // The ghost's actor sends this to itself.
        hands.entities.freeze(second, 4);
    });
    steps(6);
    const auto kept =
        must(decode<actor::Recording>(encode(*world.find<actor::Recording>(tape), world.content()), world.content()));
    step([&](const Hands& hands) {
        hands.possession.attach(hands.entities.create(actor::Ghost{hands.entities.create(kept)}), first);
    });
    steps(2);
    EXPECT_EQ(said(), 421);
    step();
    EXPECT_EQ(said(), 4213);
    EXPECT_EQ(body(second).said, 213);
}

TEST_F(Haunting, RecordingStopsWhenTheTapeIsFull) {
    actor::Recording full;
    full.commands.resize(actor::Recording::capacity);
    record(full);
    for (int tick = 0; tick < 2; ++tick)
        step([&](const Hands& hands) {
            hands.actors.send(second, Say{1});
            hands.actors.send(second, Say{2});
        });
    EXPECT_EQ(faults(), "entity 1v1 is no longer recorded: its tape is full\n");
}

} // namespace reprise::controllers_test
