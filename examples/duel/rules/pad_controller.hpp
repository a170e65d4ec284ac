// The controller of a fighter: it turns a pad into commands.
#pragma once

#include <reprise/input/reader.hpp>

#include "rules/fighter.hpp"
#include "rules/hands.hpp"

namespace duel {

struct PadSenses {
    Input<Controls> controls;
    Immutable<input::CommandList> commands;
    ReadContent content;
    ReadResource<Score> score;
    ReadResource<Roster> roster;
    Read<Fighter> fighters;
    Read<Hands> hands;
};
REPRISE_BUNDLE(PadSenses, controls, commands, content, score, roster, fighters, hands);

struct PadController {
    using Senses = PadSenses;
    /// The reader sees every tick, so a motion that is entered during hitstop waits there until it ends.
    static constexpr bool decides_while_frozen = true;

    Player player;
    input::Reader reader;

    void decide(actor::Seat seat, const Senses& senses);
};
REPRISE_FIELDS(PadController, player, reader);

} // namespace duel
