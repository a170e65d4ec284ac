#pragma once

#include <stdexcept>

#include <reprise/ecs/detail/backlog.hpp>
#include <reprise/ecs/detail/binder.hpp>

namespace reprise {

/// A limit that was reached or a rule that was broken during a tick. Play went on, in the same way on every machine.
struct Fault {
    Tick tick = 0; ///< -1 in `initialize`.
    std::string system;
    std::string message;

    /// `tick 12, Death: message`.
    [[nodiscard]] std::string text() const;
};

/// Thrown when this machine cannot continue a world, as when memory runs out in a tick. Other machines would have gone
/// on, so that cannot be a fault. The world is left half changed, and throws this again at any attempt to step, read,
/// hash or save it.
class WorldStopped : public std::runtime_error {
public:
    /// `message` names the tick and the cause.
    WorldStopped(const std::string& message, bool out_of_memory)
        : std::runtime_error(message), out_of_memory_(out_of_memory) {}

    /// Whether the cause was a `std::bad_alloc`.
    [[nodiscard]] bool out_of_memory() const { return out_of_memory_; }

private:
    bool out_of_memory_;
};

/// A system's field: reports a game's own faults to the application.
class Faults : public detail::StatelessField {
public:
    /// Adds to `World::faults`, under the name of the running system.
    void report(std::string_view message) const;
};

} // namespace reprise
