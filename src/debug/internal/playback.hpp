#pragma once

#include <map>

#include <reprise/actor/actor.hpp>
#include <reprise/debug/run.hpp>
#include <reprise/sim/replay.hpp>

#include "debug/internal/lanes.hpp"
#include "debug/internal/tape.hpp"

namespace reprise::debug::detail {

/// Gives the input for the world's next tick, or nothing once the match is over.
using InputSource = std::function<Result<std::optional<TickInput>>(const World& world)>;

/// The input of a match, and what is known about it. The runs of one match under different content share it.
struct Recording {
    Tape tape;
    Tick last = 0;    ///< The tick at which the match ends. While bots are playing, the latest at which it can.
    InputSource play; ///< Fills the tape as the match is simulated, if bots play it.
    std::optional<Replay> replay;     ///< What the match is compared with, until it differs.
    Tick compared = -1;               ///< The world's latest tick that has been compared with it.
    std::vector<std::string> buttons; ///< The names of a pad's buttons; if empty, the default ones.
    std::vector<Diagnostic> warnings;
};

/// A cue, a graph's log line or a fault.
struct LogEntry {
    enum class Kind : std::uint8_t { cue, log, fault };

    Tick tick = 0;
    Kind kind = Kind::cue;
    std::string text;
};

/// Whether one of `commands` is the same entry of an actor's buffer as `command`, seen at another moment.
[[nodiscard]] bool has_command(std::span<const actor::Command> commands, const actor::Command& command);

/// What happens within a tick, and leaves no trace in the state after it.
struct Activity {
    std::vector<script::detail::Pulse> pulses;
    /// The commands that were in an actor's buffer between any two systems.
    std::map<Entity, std::vector<actor::Command>> commands;
};

/// The implementation of a `Run`: one recording under one version of the content.
///
/// It has two worlds. The frontier simulates the recording once, from start to end, and leaves behind keyframes, the
/// timeline and the log. The cursor shows any tick that the frontier has reached: it rewinds through its own short
/// history if it can, and otherwise simulates on from where it is or from a keyframe.
class Playback {
public:
    /// Makes a run that begins at `start`, which must be the world before the recording's first input.
    [[nodiscard]] static Run start(const World& start, std::shared_ptr<Recording> recording);
    [[nodiscard]] static Playback& of(const Run& run) { return *run.playback_; }

    Playback(const World& start, std::shared_ptr<Recording> recording);

    [[nodiscard]] Tick first() const { return keyframes_.front().tick() - 1; }
    [[nodiscard]] Tick reached() const { return frontier_.tick() - 1; }
    /// The world at `reached`.
    [[nodiscard]] const World& frontier() const { return frontier_; }
    /// Reaches one more tick, unless the bots' match turns out to be over. Precondition: `reached` is not the last.
    void advance();
    /// Advances until it has reached `tick`. Precondition: the tape holds that tick.
    void reach(Tick tick);

    [[nodiscard]] const World& cursor() const { return cursor_; }
    /// Moves the cursor. Precondition: `tick` is from `first` to `reached`.
    const World& at(Tick tick);
    /// Moves the cursor like `at`, and fills `activity` with what happened on that tick.
    const World& watch(Tick tick, Activity& activity);
    /// The latest tick up to `tick` that `at` gives without simulating.
    [[nodiscard]] Tick keyframe_up_to(Tick tick) const { return tick - (tick - first()) % interval_; }

    [[nodiscard]] const std::shared_ptr<Recording>& recording() const { return recording_; }
    [[nodiscard]] std::span<const std::string> buttons() const { return recording_->buttons; }
    [[nodiscard]] const Lanes& lanes() const { return lanes_; }
    /// The entries of the ticks from `from` to `to`.
    [[nodiscard]] std::span<const LogEntry> log(Tick from, Tick to) const;

private:
    void check_digest();
    void keep_keyframe();
    void extend_log();

    std::shared_ptr<Recording> recording_;
    World frontier_;
    World cursor_;
    TickInput input_;
    std::vector<World> keyframes_; ///< One every `interval_` ticks.
    Tick interval_ = 16;
    Lanes lanes_;
    std::vector<LogEntry> log_;
};

/// What `changes` gives for the cursor of `left` and for `world`, which is the cursor or the frontier of `right`.
[[nodiscard]] std::vector<Change> changes_between(const Playback& left, const Playback& right, const World& world,
                                                  std::size_t most);
/// The part of that list which belongs to some entities. The null entity stands for the world's own values.
[[nodiscard]] std::vector<Change> changes_of(std::span<const Entity> owners, const World& left, const World& right,
                                             std::span<const std::string> buttons, std::size_t most);

} // namespace reprise::debug::detail
