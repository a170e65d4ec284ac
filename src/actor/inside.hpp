#pragma once

#include <tuple>

#include <reprise/actor/possession.hpp>

#include "core/format.hpp"

namespace reprise::actor::detail {

using reprise::detail::format;

/// The module's own way into its public types.
struct Inside {
    [[nodiscard]] static Vector<Command>& commands(Actor& actor) { return actor.commands_; }
    [[nodiscard]] static Vector<Inform>& informs(Actor& actor) { return actor.informs_; }
    [[nodiscard]] static Vector<Entity>& stack(Actor& actor) { return actor.controllers_; }
    [[nodiscard]] static const Vector<Entity>& stack(const Actor& actor) { return actor.controllers_; }

    [[nodiscard]] static Entity& attached(Controller& controller) { return controller.attached_; }
    [[nodiscard]] static Entity& driving(Controller& controller) { return controller.driving_; }
    [[nodiscard]] static const Write<Controller>& controllers(const Possession& of) { return of.controllers_; }

    [[nodiscard]] static const Write<Actor>& actors(const Actors& of) { return of.actors_; }
    [[nodiscard]] static const Faults& faults(const Actors& of) { return of.faults_; }
    [[nodiscard]] static Phase& phase(const Actors& of) { return *of.phase_; }

    /// Precondition: `controller` is attached to `actor`.
    [[nodiscard]] static bool drives(const Possession& possession, Entity controller, Entity actor);
    /// Makes the changes of possession that were asked for, unless that was done on this tick.
    static void settle(const Possession& possession);
};

/// Higher ones are offered first.
[[nodiscard]] inline std::pair<bool, std::int16_t> rank_of(const Command& command) {
    return {command.interrupt != Interrupt::none, command.priority};
}

} // namespace reprise::actor::detail
