// The player's controller, which drives the intruder or a guard.
#pragma once

#include <reprise/actor/seat.hpp>
#include <reprise/ecs/players.hpp>

#include "gate/rules/state.hpp"

namespace gate {

struct Steering {
    Input<Held> input;
    Read<Body> bodies;
    Read<Guard> guards;
};
REPRISE_BUNDLE(Steering, input, bodies, guards);

/// It sends the intruder only changes, which keeps the ghost's tape short.
struct Pilot {
    using Senses = Steering;

    input::Pad before; ///< The input that was last sent to the present actor.
    bool has_drawn = false;
    Vec2 last_aim; ///< A stick may spring back just before the button is let go.

    void possessed(actor::Seat seat, const Senses& senses);
    void decide(actor::Seat seat, const Senses& senses);
    void released(actor::Seat seat, const Senses& senses) const;
};
REPRISE_FIELDS(Pilot, before, has_drawn, last_aim);

/// Where these keys lead, with length 1 or 0.
[[nodiscard]] Vec2 direction_of(input::Pad pad);

} // namespace gate
