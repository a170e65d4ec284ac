#pragma once

#include <map>

#include <reprise/actor/actor.hpp>

#include "debug/lanes.hpp"
#include "debug/tape.hpp"

namespace reprise::debug {

/// A cue, a graph's log line or a fault.
struct LogEntry {
    enum class Kind : std::uint8_t { cue, log, fault };

    Tick tick = 0;
    Kind kind = Kind::cue;
    std::string text;
};

/// Whether two sightings in one actor's buffer are of one command.
[[nodiscard]] inline bool same_command(const actor::Command& first, const actor::Command& second) {
    return first.payload == second.payload && first.due == second.due;
}

/// What happens within a tick, and leaves no trace in the state after it.
struct Activity {
    std::vector<script::detail::Pulse> pulses;
    /// The commands that were in an actor's buffer between any two systems.
    std::map<Entity, std::vector<actor::Command>> commands;
};

/// One tape under one version of the content. It simulates the tape once, keeping keyframes, and can then show any tick
/// that it has reached.
///
/// As in every report, "at tick T" is the state after T was simulated, so a match starts at tick -1.
class Playback {
public:
    /// `tape` must outlive it, and may grow.
    Playback(const World& start, const Tape& tape);

    [[nodiscard]] Tick first() const { return keyframes_.front().tick() - 1; }
    [[nodiscard]] Tick reached() const { return frontier_.tick() - 1; }
    /// The world at `reached`.
    [[nodiscard]] const World& frontier() const { return frontier_; }
    /// Reaches one more tick. Precondition: the tape holds it.
    void advance();

    /// Valid until the next `at` or `watch`. Precondition: `tick` is from `first` to `reached`.
    [[nodiscard]] const World& at(Tick tick);
    /// The same, and tells what happened on that tick.
    [[nodiscard]] const World& watch(Tick tick, Activity& activity);
    /// The latest tick up to `tick` that `at` gives without simulating.
    [[nodiscard]] Tick keyframe_up_to(Tick tick) const { return tick - (tick - first()) % interval_; }

    [[nodiscard]] const Tape& tape() const { return *tape_; }
    [[nodiscard]] const Lanes& lanes() const { return lanes_; }
    /// The entries of the ticks from `from` to `to`.
    [[nodiscard]] std::span<const LogEntry> log(Tick from, Tick to) const;

private:
    void keep_keyframe();
    void extend_log();

    const Tape* tape_;
    World frontier_;
    World cursor_;
    TickInput input_;
    std::vector<World> keyframes_; ///< One every `interval_` ticks.
    Tick interval_ = 16;
    Lanes lanes_;
    std::vector<LogEntry> log_;
};

} // namespace reprise::debug
