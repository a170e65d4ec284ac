#pragma once

#include <reprise/ai/self.hpp>
#include <reprise/nav/orders.hpp>
#include <reprise/nav/seeker.hpp>

namespace reprise::ai {

/// An action that sends its actor somewhere. It succeeds on arrival, and fails if there is no path or if something else
/// stops the actor's seeker. The senses need a field `Read<nav::Seeker> seekers`, and the actor takes the commands
/// `nav::GoTo` and `nav::StopGoing`.
///
/// `Target` is a `Vec2`, or a described structure with `Vec2 operator()(Self) const`, which is asked on every tick.
/// Files know the first as `MoveTo`, and one with the target `Enemy` as `MoveToEnemy`.
template <class Target = Vec2>
struct MoveTo {
    Target to{};
    Fixed within;                    ///< How near is near enough.
    std::uint32_t orders_before = 0; ///< The seeker's, at the start. Until that changes, its trip is an earlier one.

    /// The hooks of an action.
    template <class Senses>
    void start(Self<Senses> self) {
        orders_before = seeker_of(self).orders();
    }
    template <class Senses>
    [[nodiscard]] Status update(Self<Senses> self) const {
        const nav::Seeker& seeker = seeker_of(self);
        const bool is_taken = seeker.orders() != orders_before;
        if (is_taken && !seeker.is_under_way())
            return seeker.trip() == nav::Trip::arrived ? Status::success : Status::failure;
        // An actor that is busy ignores the command, so it is repeated until the seeker shows it.
        if (const Vec2 goal = goal_of(self); !is_taken || seeker.goal() != goal)
            self.send(nav::GoTo{goal, within}, {.replace = true});
        return Status::running;
    }
    template <class Senses>
    void halt(Self<Senses> self) const {
        self.send(nav::StopGoing{});
    }

    /// Its name in files.
    static std::string reprise_name() {
        return std::is_same_v<Target, Vec2> ? "MoveTo" : "MoveTo" + std::string(type_of<Target>().name);
    }

private:
    template <class Senses>
    static const nav::Seeker& seeker_of(Self<Senses> self) {
        static_assert(
            requires(const Senses& senses) { senses.seekers; },
            "ai::MoveTo needs the field `Read<nav::Seeker> seekers` in the senses");
        return self->seekers[self.actor()];
    }
    template <class Senses>
    [[nodiscard]] Vec2 goal_of([[maybe_unused]] Self<Senses> self) const {
        if constexpr (std::is_same_v<Target, Vec2>)
            return to;
        else
            return to(self);
    }

    friend REPRISE_FIELDS(MoveTo, to, within, orders_before);
};

} // namespace reprise::ai
