#pragma once

#include <reprise/sim/difference.hpp>

namespace reprise {
namespace detail {

struct ReplayAccess;

} // namespace detail

/// Plays a replay in a world of its own.
class Replay {
public:
    /// Checks the whole file and starts at its first tick. Any bytes are safe to pass.
    [[nodiscard]] static Result<Replay> open(const Game& game, std::string bytes, LoadOptions options = {});

    Replay(Replay&& other) noexcept;
    Replay& operator=(Replay&& other) noexcept;
    ~Replay();

    /// The world. An application may poll and rewind it; stepping it would leave the recording.
    [[nodiscard]] World& world();
    /// The world's tick at the start and at the end of the recording.
    [[nodiscard]] Tick first_tick() const;
    [[nodiscard]] Tick last_tick() const;
    /// The file's warnings, such as that the recording was never finished.
    [[nodiscard]] std::span<const Diagnostic> warnings() const;
    /// Which content differs from the recording's, in words. It is empty unless the options accept other content.
    [[nodiscard]] const std::string& content_changes() const;

    /// Simulates the next tick with its recorded input. Fails at the end.
    [[nodiscard]] Result<> step();
    /// The input of the latest step.
    [[nodiscard]] const TickInput& input() const;
    /// Brings the world to `tick`, through history or from the nearest keyframe.
    [[nodiscard]] Result<> seek(Tick tick);

    /// The digest that the recording had at the world's tick, if it holds one.
    [[nodiscard]] std::optional<std::uint64_t> recorded_digest() const;
    /// The state that the recording had at the world's tick, if it holds a keyframe there.
    [[nodiscard]] Result<std::optional<World>> recorded_world() const;

    /// The field in which the world differs from what the recording holds for its tick, if it does. It is empty if only
    /// a digest tells.
    [[nodiscard]] std::optional<std::string> difference();

    /// Why a replay fails: the simulation left the recording, or it had faults, or both.
    struct Mismatch {
        Tick agreed = 0;  ///< The world's last tick at which the two were seen to agree; -1 if they never were.
        Tick differs = 0; ///< Its first tick at which they were seen to differ; -1 if they never were.
        /// At the next keyframe: the recording on the left, and this simulation on the right.
        std::optional<Difference> at_keyframe;
        /// The first field that differs, such as `Bag.items[].count`; empty if the replay cannot tell.
        std::string field;
        std::vector<std::string> other_fields; ///< Those that differ from the same tick on.
        FaultLog faults;

        /// False if only faults fail the replay.
        [[nodiscard]] bool plays_differently() const { return differs >= 0; }
        /// For people: the tick and the field, the values at the next keyframe, and the faults.
        [[nodiscard]] std::string text() const;
    };

    /// Simulates up to `until`, or to the end, and compares all that both the recording and today's game have. It stops
    /// at the keyframe after the first difference. Faults do not stop it, and add up over several calls. It fails if a
    /// keyframe holds data that has no place in the game.
    [[nodiscard]] Result<std::optional<Mismatch>>(verify)(std::optional<Tick> until = {});
    /// The components and fields that `verify` has met in only one of the two versions.
    [[nodiscard]] std::vector<std::string> not_compared() const;

private:
    friend struct detail::ReplayAccess;
    struct State;
    explicit Replay(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace reprise
