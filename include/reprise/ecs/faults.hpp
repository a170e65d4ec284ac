#pragma once

#include <limits>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <reprise/ecs/detail/backlog.hpp>
#include <reprise/ecs/detail/binder.hpp>

namespace reprise {

class World;

/// A limit that was reached or a rule that was broken during a tick. Play went on, in the same way on every machine.
struct Fault {
    Tick tick = 0; ///< -1 in `initialize`.
    std::string system;
    std::string message;

    /// `tick 12, Death: message`.
    [[nodiscard]] std::string text() const;
};

/// The faults of a run: how many there were, and the first of them. Every check that fails on a fault uses one.
class FaultLog {
public:
    /// How many faults `first` holds at most.
    static constexpr std::size_t most_kept = 16;

    /// A log that starts with the world's set-up.
    FaultLog() = default;
    /// A log that leaves out the set-up and the ticks before `start`.
    explicit FaultLog(Tick start) : next_(start) {}

    /// Adds the faults of the ticks before `until` that it has not yet seen, and returns those that `first` gained.
    /// Each tick is counted once, even if it is simulated again, so pass the earliest tick that may still be rewound.
    /// A world tells apart only its latest 1,024 confirmed ticks with faults: an earlier `until` takes all before them.
    std::span<const Fault> collect(const World& world, Tick until = (std::numeric_limits<Tick>::max)());
    /// Makes `tick` the next one to collect, for a match that goes on from another state, as after `World::restore`.
    void continue_from(Tick tick) { next_ = tick; }

    /// Whether there was no fault.
    [[nodiscard]] bool empty() const { return count_ == 0; }
    /// How many there were in all.
    [[nodiscard]] std::uint64_t count() const { return count_; }
    /// The earliest of them, in order.
    [[nodiscard]] std::span<const Fault> first() const { return first_; }
    /// `no faults`; or a line such as `20 faults:`, a line for each of `first`, and `and 4 more`. It has no final line
    /// end.
    [[nodiscard]] std::string text() const;

private:
    Tick next_ = -1;
    std::uint64_t before_next_ = 0; ///< The world's count before `next_`, for when the world has forgotten it.
    std::uint64_t count_ = 0;
    std::vector<Fault> first_;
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
