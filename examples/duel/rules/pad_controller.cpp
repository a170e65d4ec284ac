#include "rules/pad_controller.hpp"

namespace duel {
namespace {

Stick stick_of(input::Pad pad) {
    const auto held = [&](input::Pad key) { return pad.any(key) ? 1 : 0; };
    return {held(input::keys::right) - held(input::keys::left), held(input::keys::up) - held(input::keys::down)};
}

/// The first of the fighter's moves that has this command and can start now, if any.
Ref<Move> move_for(input::CommandId command, const Fighter& fighter, const Content& content) {
    for (const Ref<Move> move : content[fighter.character].moves)
        if (content[move].command == command && can_start(fighter, content[move], content))
            return move;
    return {};
}

} // namespace

void PadController::decide(actor::Seat seat, const Senses& senses) {
    const Controls& controls = senses.controls[player];
    const input::Pad pad = controls.autopilot ? senses.hands[senses.roster->hands[player]].pad : controls.pad;
    Fighter fighter = senses.fighters[seat.actor()];
    reader.update(*senses.commands, pad, fighter.facing, seat.actor().frozen());
    if (seat.actor().frozen())
        return;

    const bool is_fighting = senses.score->phase == Phase::fighting;
    const Stick stick = is_fighting ? stick_of(reader.controller().now().stick()) : Stick{};
    if (stick != fighter.stick)
        seat.send(Steer{stick});
    fighter.stick = stick; // As the actor will have it when a move arrives.

    const auto is_allowed = [&](input::CommandId command) {
        return is_fighting && move_for(command, fighter, *senses.content);
    };
    if (const std::optional<input::CommandId> command = reader.take(*senses.commands, is_allowed))
        seat.send(Perform{move_for(*command, fighter, *senses.content)});
}

} // namespace duel
