#pragma once

#include <reprise/sim/difference.hpp>

namespace reprise {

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
    /// The file's warnings, such as that the recording was never finished. Playing adds one for each recorded input
    /// field that the game no longer has.
    [[nodiscard]] std::span<const Diagnostic> warnings() const;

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

    /// The range of ticks in which the simulation first differed from the recording.
    struct Mismatch {
        Tick agreed = 0;  ///< The last tick at which the digests were equal; -1 if they never were.
        Tick differs = 0; ///< The first tick at which they differed.
        /// At the next keyframe: the recording on the left, and this simulation on the right.
        std::optional<Difference> at_keyframe;
    };

    /// Simulates up to `until`, or to the end, checking every recorded digest. Stops at the first that differs.
    [[nodiscard]] Result<std::optional<Mismatch>>(verify)(std::optional<Tick> until = {});

private:
    struct State;
    explicit Replay(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace reprise
