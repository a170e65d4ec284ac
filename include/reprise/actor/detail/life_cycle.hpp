#pragma once

#include <reprise/actor/seat.hpp>
#include <reprise/behaviour/detail/turn.hpp>
#include <reprise/ecs/detail/guarded.hpp>
#include <reprise/ecs/group.hpp>

// The life cycle that every kind of controller shares. The kind supplies a driver, which says what each step means:
//
//     void lose(const Seat& seat);                            // it drove this actor on its last turn, and does not now
//     void gain(const Seat& seat);                            // it has gained or regained an actor
//     void inform(const Seat& seat, const Payload& inform);   // optional: each inform of the actor's last tick
//     void drive(const Seat& seat);                           // on each tick that it has an actor
//     bool drives_while_frozen();                             // if not, a frozen actor gets no `inform` or `drive`
namespace reprise::actor::detail {

/// Stands in for the senses of a controller that has none, because a system's field must be an injectable.
using NoSenses = CurrentTick;

/// Compiles only if `Senses`, an injectable or a bundle, can change nothing but its own `Local` and `Random` fields.
template <class Senses>
constexpr bool expect_read_only() {
    static_assert(
        !reprise::detail::may_write<Senses>,
        "a controller only reads the world, and changes its actor by sending commands: its senses may have no "
        "field that can write, such as Write, WriteResource, Entities, Emitter, Views or a Scratch<T> "
        "whose T is not const");
    return true;
}

/// One controller's steps on one tick.
template <class Driver>
void run_life_cycle(const Seats::Turn& turn, Driver& driver) {
    if (turn.released)
        driver.lose(*turn.released);
    if (!turn.seat)
        return;
    const Seat& seat = *turn.seat;
    if (turn.possessed)
        driver.gain(seat);
    if (!driver.drives_while_frozen() && seat.actor().frozen())
        return;
    if constexpr (requires { &Driver::inform; }) {
        // Each is copied and the list is read again, because a reaction to the handler may make the actor inform.
        for (std::size_t index = 0; index < seat.actor().informs().size(); ++index)
            driver.inform(seat, Payload(seat.actor().informs()[index].payload));
    }
    driver.drive(seat);
}

/// A system's field: takes the controllers that have a component `Kind` through their life cycle.
///
/// Its driver is also a `ContextTurn`, which it binds to each controller's row, and has these members:
///
///     bool open(const Kind& kind);      // before the steps; false if this controller is another system's
///     void close();                     // optional: after the steps of a tick
///     void prefetch(const Kind& kind);  // optional: called for a controller a few rows before its turn
template <class Kind>
struct LifeCycle {
    template <class Driver>
    void take_turns(Driver& driver) const {
        for (const auto [entities, kinds, links] : all.spans()) {
            driver.enter_table();
            for (std::size_t row = 0; row < entities.size(); ++row) {
                if constexpr (requires { &Driver::prefetch; }) {
                    constexpr std::size_t ahead = 4;
                    driver.prefetch(kinds[(std::min)(row + ahead, kinds.size() - 1)]);
                }
                driver.entity = entities[row];
                driver.row = static_cast<std::uint32_t>(row);
                if (!driver.open(kinds[row]))
                    continue;
                run_life_cycle(seats.take_turn(entities[row], links[row]), driver);
                if constexpr (requires { &Driver::close; })
                    driver.close();
            }
        }
    }

    /// For a reaction to `Removed<Kind>`. The controller has no further turn, so it loses its actor at once.
    template <class Driver>
    void dismiss(Entity controller, Driver& driver) const {
        driver.entity = controller;
        if (const auto found = all.find(controller); found && driver.open(std::get<1>(*found)))
            run_life_cycle({.released = seats.dismiss(controller)}, driver);
    }

    Seats seats;
    Group<Entity, Read<Kind>, Read<Controller>> all;
    KindNote<Kind> note;

    friend REPRISE_BUNDLE(LifeCycle, seats, all, note);
};

} // namespace reprise::actor::detail
