#include "rules/fighter.hpp"

namespace duel {
namespace {

/// The second button of a chord may come this late, when the first has already begun a normal.
constexpr Tick chord_frames = 2;
/// A normal that has connected can be cancelled until this long after its active frames.
constexpr Tick late_cancel_frames = 3;

bool suits_stance(const Fighter& fighter, const Move& move) {
    if (fighter.stance == Stance::airborne || move.stance == Stance::airborne)
        return fighter.stance == move.stance;
    return move.kind != MoveKind::normal || (move.stance == Stance::crouching) == (fighter.stick.y < 0);
}

bool cancels_into(const Fighter& fighter, const Move& current, const Move& next) {
    if (next.kind == MoveKind::grab)
        return current.kind == MoveKind::normal && fighter.frame <= chord_frames && !fighter.connected;
    if (next.kind != MoveKind::special)
        return false;
    return current.kind == MoveKind::dash ||
           (current.cancels && fighter.connected && fighter.frame <= current.last_active() + late_cancel_frames);
}

} // namespace

bool can_start(const Fighter& fighter, const Move& move, const Content& content) {
    if (!suits_stance(fighter, move) || (move.shoots && fighter.has_projectile))
        return false;
    if (fighter.status == Status::held)
        return move.kind == MoveKind::grab;
    if (fighter.busy == 0)
        return true;
    const Move* current = content.find(fighter.move);
    return fighter.status == Status::acting && current != nullptr && cancels_into(fighter, *current, move);
}

} // namespace duel
