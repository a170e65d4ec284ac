#pragma once

#include <reprise/netplay/session.hpp>
#include <reprise/sim.hpp>

namespace reprise::harness {

/// Where a player's input comes from: `--p1`, `--p2` and so on, another machine, or `Match::take_over`. The players of
/// a replay have the source `trace`.
enum class Source : std::uint8_t { bot, keys, pad, trace, remote, window };

/// A running match, as a game's window drives it. The harness adds bots and traces, and records.
class Match {
public:
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;

    /// The world, for reading and for polling cues. Only `step` and `restore` may change it.
    [[nodiscard]] virtual World& world() = 0;
    /// Where the player's input comes from. Precondition: the player exists.
    [[nodiscard]] virtual Source source(int player) const = 0;
    /// The next tick's input. Before each step the window fills it in for its `keys`, `pad` and `window` players.
    [[nodiscard]] virtual TickInput& input() = 0;
    /// Makes the player's source `window` for the rest of the match, so that no bot or trace overwrites what the window
    /// gives it, as for a training dummy. A replay keeps its recorded input. Precondition: the player exists, and
    /// is not remote.
    virtual void take_over(int player) = 0;

    /// Fills in the other players, simulates one tick, and clears the events. Fails if the replay cannot be written.
    /// Online it advances one frame, which may also roll back, wait or catch up; events stay until a tick takes them.
    /// Offline it may first reload changed content, as `restore` would, so keep no reference into the world across it.
    [[nodiscard]] virtual Result<> step() = 0;
    /// Whether `--ticks` have been simulated or a replay or an online match has ended, so that the window should close.
    [[nodiscard]] virtual bool over() const = 0;
    /// Continues from the state of `other`. Refused online, and while recording or showing a replay, which holds one
    /// timeline.
    [[nodiscard]] virtual Result<> restore(const World& other) = 0;
    /// The session, for its statistics; null offline.
    [[nodiscard]] virtual const netplay::Session* online() const { return nullptr; }

protected:
    Match() = default;
    ~Match() = default;
};

} // namespace reprise::harness
