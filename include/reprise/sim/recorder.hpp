#pragma once

#include <reprise/sim/game.hpp>

namespace reprise {

/// How many ticks lie between a replay's digests, keyframes and field hashes. All are at least 1.
struct RecordOptions {
    Tick digest_every = 30;    ///< Also how often the file is written to, and so the most that a kill can lose.
    Tick keyframe_every = 600; ///< Rounded up to a multiple of `digest_every`.
    /// Field hashes let `verify` name the tick and the field, also after the game has changed. They take 3 bytes for
    /// each field that changed. A large world is hashed less often, so that the cost of a tick stays bounded.
    /// A tick with a digest is always hashed.
    Tick fields_every = 1;
};

/// Writes a replay as a match goes on. If it is never finished, or the disk fills up, the file still opens up to its
/// last digest. Once a write has failed, so does every later one.
class Recorder {
public:
    /// Starts the file at `path` from `world` as it is now.
    [[nodiscard]] static Result<Recorder> start(const Game& game, const World& world, std::string_view path,
                                                RecordOptions options = {});

    Recorder(Recorder&& other) noexcept;
    Recorder& operator=(Recorder&& other) noexcept;
    ~Recorder();

    /// Adds the tick that `world` has just simulated with `input`. Fails unless that is the next tick of the replay.
    [[nodiscard]] Result<> record(const TickInput& input, const World& world);
    /// Whether the next tick is one whose digest is written down.
    [[nodiscard]] bool needs_world() const;
    /// Adds the next tick while the world is at another tick, such as ahead on predicted input. Fails if
    /// `needs_world` is true. Such a tick gets no field hashes.
    [[nodiscard]] Result<> record(const TickInput& input);
    /// Ends the file with the state of `world`, which must be at the replay's end. Nothing can be recorded afterwards.
    [[nodiscard]] Result<> finish(const World& world);

private:
    struct State;
    explicit Recorder(std::unique_ptr<State> state);

    std::unique_ptr<State> state_;
};

} // namespace reprise
