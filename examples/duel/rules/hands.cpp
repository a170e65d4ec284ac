#include "rules/hands.hpp"

#include <reprise/core/json.hpp>

namespace duel {
namespace {

using HandSelf = actor::Self<HandContext>;

struct Playing {
    Ref<Gesture> gesture;

    void enter(HandSelf self) { gesture = self.cause().as<Play>()->gesture; }
    void update(HandSelf self) const {
        Hands& hands = self->hands[self];
        std::int64_t ticks = self.elapsed();
        for (const input::PadRun& run : (*self->content)[gesture]) {
            if ((ticks -= run.count) < 0) {
                hands.pad = oriented(run.pad, self->fighters[self->roster->fighters[hands.player]].facing);
                return;
            }
        }
        hands.pad &= input::keys::directions; // A block or a charge lasts into the next gesture.
        self.transit("resting");
    }
};
REPRISE_FIELDS(Playing, gesture);

Result<> add_gestures(Content& content, const Json& json) {
    Error errors;
    ObjectReader object(json, errors);
    for (const Json& gesture : object.members(object.required("gestures"))) {
        std::string trace = object.string(&gesture).value_or("");
        std::replace(trace.begin(), trace.end(), ',', '\n');
        const Result<Gesture> runs = input::parse_pad_trace(trace, input::default_buttons());
        if (runs)
            must(content.add("gestures/" + gesture.key(), *runs, trace));
        else
            object.report(json_quote(gesture.key()) + ": " + runs.error().diagnostics[0].message, gesture.location());
    }
    object.reject_unknown_keys();
    return errors.diagnostics.empty() ? Result<>() : fail(errors);
}

} // namespace

Result<> add_hands(Content& content, const std::string& folder) {
    const auto is_known = [](HandSelf self, const Play& play) { return self->content->find(play.gesture) != nullptr; };
    fsm::Builder<HandSelf> machine;
    machine.state("resting").on<Play>("playing", is_known);
    machine.state("playing", Playing{}).on<Play>("playing", is_known);
    return machine.add_to(content, "hand states")
        .and_then([&](auto) { return Json::load(folder + "/gestures.json"); })
        .and_then([&](const Json& json) { return add_gestures(content, json); });
}

} // namespace duel
