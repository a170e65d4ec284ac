#include <gmock/gmock.h>

#include <reprise/state/ring.hpp>

#include "support/scripted.hpp"

namespace ring_payload_test {
using namespace reprise;
using testing::ElementsAre;

/// A `Ring` is described as a list, yet it is plain data.
struct Trail {
    Ring<int, 4> steps;
};
REPRISE_FIELDS(Trail, steps);

struct Access {
    Input<Trail> held;
    Events<Trail> events;
    Cues<Trail> cues;
};
REPRISE_BUNDLE(Access, held, events, cues);

TEST(Payloads, HeldInputEventsAndCuesMayHoldARing) {
    test_support::ScriptedWorld<Access> game;
    TickInput input = game.world.blank_input();
    input.held<Trail>(0).steps.push_back(1);
    Trail sent;
    sent.steps.push_back(2);
    ASSERT_TRUE(input.add_event(0, sent));
    game.tick(
        [](Access& access) {
            access.cues.emit(access.held[0]);
            for (const auto [player, event] : access.events)
                access.cues.emit(event);
        },
        &input);
    std::vector<int> heard;
    for (const CueEvent& cue : game.world.poll_cues())
        heard.push_back(cue.as<Trail>()->steps[0]);
    EXPECT_THAT(heard, ElementsAre(1, 2));
}

} // namespace ring_payload_test
