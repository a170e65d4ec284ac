#pragma once

#include <reprise/sim.hpp>

namespace reprise::harness {

/// Where a player's input comes from: `--p1`, `--p2` and so on.
enum class Source : std::uint8_t { bot, keys, pad, trace };

/// A running match, as a game's window drives it. The harness adds bots and traces, and records.
class Match {
public:
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;

    /// The world, to read and to poll. Only `step` and `restore` may change it.
    [[nodiscard]] virtual World& world() = 0;
    /// Precondition: the player exists.
    [[nodiscard]] virtual Source source(int player) const = 0;
    /// The next tick's input. Before each step the window fills it in for its `keys` and `pad` players.
    [[nodiscard]] virtual TickInput& input() = 0;

    /// Fills in the other players, simulates one tick, and clears the events. Fails if the replay cannot be written.
    [[nodiscard]] virtual Result<> step() = 0;
    /// Whether `--ticks` have been simulated, so that the window should close.
    [[nodiscard]] virtual bool over() const = 0;
    /// Goes on from the state of `other`. Refused while recording, since a replay holds one timeline.
    [[nodiscard]] virtual Result<> restore(const World& other) = 0;

protected:
    Match() = default;
    ~Match() = default;
};

} // namespace reprise::harness
