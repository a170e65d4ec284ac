// The bot's hands: an actor that plays short gestures on a virtual pad. The bot reaches its fighter only through that
// pad, so it is bound by the same commands, buffers and charge times as a person.
#pragma once

#include <reprise/actor.hpp>
#include <reprise/input/trace.hpp>

#include "rules/components.hpp"

namespace duel {

/// Runs of keys, with right as forward.
using Gesture = std::vector<input::PadRun>;

// clang-format off
struct Hands { Player player; input::Pad pad; };  REPRISE_FIELDS(Hands, player, pad);
struct Play { Ref<Gesture> gesture; };             REPRISE_FIELDS(Play, gesture);
// clang-format on

struct HandContext {
    using Commands = Messages<Play>;

    Write<Hands> hands;
    Read<Fighter> fighters;
    ReadResource<Roster> roster;
    ReadContent content;
};
REPRISE_BUNDLE(HandContext, hands, fighters, roster, content);

inline constexpr Ref<fsm::InstructionSet> hand_states("hand states");

/// Adds `hand_states`, and the gestures in `folder`, each as `gestures/NAME`.
Result<> add_hands(Content& content, const std::string& folder);

} // namespace duel
