#pragma once

#include <optional>

#include <reprise/actor/possession.hpp>
#include <reprise/behaviour/detail/claim.hpp>

namespace reprise::actor {
namespace detail {
template <class Kind>
struct LifeCycle;

/// A field that counts its `Seats` in `TickPhase`.
struct SeatsNote : reprise::detail::Statement {
    void bind(reprise::detail::Binder& binder);
};

void note_controller_kind(reprise::detail::Binder& binder, const Type& kind);

/// A field that adds to `TickPhase::controller_kinds`.
template <class Kind>
struct KindNote : reprise::detail::Statement {
    void bind(reprise::detail::Binder& binder) { note_controller_kind(binder, type_of<Kind>()); }
};
} // namespace detail

/// A controller's handle to its actor for one turn: it can look, and it can send commands.
class Seat {
public:
    /// The actor, read-only.
    [[nodiscard]] ActorView actor() const;
    /// The controller's own entity.
    [[nodiscard]] Entity controller() const { return controller_; }

    /// See `Actors`. A controller that is being released sends interrupts, which go before its successor's commands.
    bool send(const Payload& command, Options options = {}) const;
    /// See `Actors`. A controller that is being released flushes nothing.
    void flush() const;
    /// Detaches this controller, which hands the actor back to the one beneath it on the next tick.
    void leave() const;

private:
    friend class Seats;
    Seat(const Seats& seats, Entity controller, Entity actor, bool released)
        : seats_(&seats), controller_(controller), actor_(actor), released_(released) {}

    const Seats* seats_;
    Entity controller_;
    Entity actor_;
    bool released_;
};

/// A system's field, for a kind of controller that needs more than `Controllers` gives.
class Seats {
public:
    /// What a controller has to do on this tick, in this order.
    struct Turn {
        std::optional<Seat> released; ///< The actor that it has just lost, which may be dead.
        bool possessed = false;       ///< It has just gained `seat`, or regained it.
        std::optional<Seat> seat;     ///< The actor that it drives.
    };

    /// Call it once on each tick for each controller.
    [[nodiscard]] Turn take_turn(Entity controller) const;
    /// Call it in a reaction to `Removed<Kind>`, since such a controller has no further turn. Gives the seat that it
    /// loses, as in `Turn::released`.
    [[nodiscard]] std::optional<Seat> dismiss(Entity controller) const;

    // The rest is no promise to users.
    /// The seat of the controller that drives `actor`.
    [[nodiscard]] std::optional<Seat> driver_of(Entity actor) const;

private:
    friend class Seat;
    template <class>
    friend struct detail::LifeCycle;

    [[nodiscard]] Turn take_turn(Entity controller, const Controller& link) const;
    [[nodiscard]] std::optional<Seat> seat_on(Entity controller, Entity actor, bool released) const {
        return controller && actor ? std::optional(Seat(*this, controller, actor, released)) : std::nullopt;
    }

    Actors actors_;
    Possession possession_;
    detail::SeatsNote note_;

    friend REPRISE_BUNDLE(Seats, actors_, possession_, note_);
};

inline ActorView Seat::actor() const {
    return seats_->actors_[actor_];
}

} // namespace reprise::actor

REPRISE_DETAIL_COMPILED_FIELD(reprise::actor::Seats);
