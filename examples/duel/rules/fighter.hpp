// The fighter as an actor: the commands that it takes, the events that it receives, and what its states may touch.
#pragma once

#include <reprise/actor.hpp>
#include <reprise/script.hpp>

#include "rules/components.hpp"

namespace duel {

// clang-format off
// Commands, from a controller.
struct Steer { Stick stick; };       REPRISE_FIELDS(Steer, stick);
struct Perform { Ref<Move> move; };  REPRISE_FIELDS(Perform, move);

// Events, from the other systems. They take effect at once.
struct Struck { Tick stun; };        REPRISE_FIELDS(Struck, stun);
struct Blocked { Tick stun; };       REPRISE_FIELDS(Blocked, stun);
struct Launched { Vec2 velocity; };  REPRISE_FIELDS(Launched, velocity);
struct Caught {};                    REPRISE_FIELDS(Caught);
struct Grabbed {};                   REPRISE_FIELDS(Grabbed);
struct ThrowBroken {};               REPRISE_FIELDS(ThrowBroken);
struct Landed {};                    REPRISE_FIELDS(Landed);
struct Won {};                       REPRISE_FIELDS(Won);
struct RoundStarted {};              REPRISE_FIELDS(RoundStarted);
// clang-format on

struct FighterContext {
    using Commands = Messages<Steer, Perform>;
    using Events = Messages<Struck, Blocked, Launched, Caught, Grabbed, ThrowBroken, Landed, Won, RoundStarted>;

    Write<Fighter> fighters;
    Write<Body> bodies;
    ReadContent content;
    script::Scripts scripts;
    Cues<Effect> effects;
};
REPRISE_BUNDLE(FighterContext, fighters, bodies, content, scripts, effects);

using FighterSelf = actor::Self<FighterContext>;

/// For how long the victim of a throw can break it.
inline constexpr Tick throw_break_ticks = 12;

inline constexpr Ref<fsm::InstructionSet> fighter_states("fighter states");
Result<> add_fighter_states(Content& content);
/// Adds the library: what a move's graph may name.
Result<> add_special_words(Content& content);

/// Whether the fighter may begin `move` now. The controller asks, so that it consumes only what will come out; the
/// actor asks again, since it trusts no controller.
[[nodiscard]] bool can_start(const Fighter& fighter, const Move& move, const Content& content);

} // namespace duel
