#pragma once

#include <reprise/actor/view.hpp>
#include <reprise/ecs/faults.hpp>

namespace reprise::actor {
namespace detail {

/// How far the tick has got, and what the schedule's systems said of themselves when they were bound.
struct TickPhase {
    bool acting = false; ///< A system of actors is running.
    bool possessions_settled = false;
    std::vector<const reprise::detail::Component*> controller_kinds; ///< One for each `LifeCycle`.
    std::size_t seats_fields = 0; ///< Any beyond those of the life cycles may run controllers of any kind.

    void clear() { acting = possessions_settled = false; }
};

} // namespace detail

/// A system's field: sends commands to any actor, and reads its state.
class Actors {
public:
    /// Queues a command, and says whether it did. It is offered on the actor's next turn, which is on the next tick if
    /// actors are taking their turns right now.
    ///
    /// It is a fault if the entity is alive but is not an actor yet, or if its instructions list no such command. A
    /// full buffer is a fault too, and drops the command that would have been offered last, which may be this one.
    bool send(Entity actor, const Payload& command, Options options = {}) const;
    /// Drops the commands that wait.
    void flush(Entity actor) const;

    /// Looks at an actor.
    [[nodiscard]] ActorView operator[](Entity actor) const { return {view_, actor}; }

private:
    friend struct detail::Services;

    detail::ViewAccess view_;
    Write<Actor> actors_;
    Faults faults_;
    Scratch<detail::TickPhase> phase_;

    friend REPRISE_BUNDLE(Actors, view_, actors_, faults_, phase_);
};

/// Reads a command as a person types it: its name, then any of its fields, as in `Move speed=2 aim=0.5,-1`. It
/// refuses the values that a `RemoteCommand` may not carry, such as a float that is not finite.
[[nodiscard]] Result<Payload> parse_command(std::string_view text, const fsm::Catalogue& catalogue,
                                            const Content& content = {});

} // namespace reprise::actor

REPRISE_DETAIL_COMPILED_FIELD(reprise::actor::Actors);
