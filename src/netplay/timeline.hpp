#pragma once

#include <reprise/netplay/events.hpp>
#include <reprise/netplay/options.hpp>
#include <reprise/sim/recorder.hpp>

#include "netplay/frames.hpp"

namespace reprise::netplay::detail {

/// A bit for each slot.
using PlayerSet = std::uint32_t;

[[nodiscard]] inline bool has(PlayerSet set, int player) {
    return player >= 0 && player < max_players && (set >> player & 1) != 0;
}

inline constexpr Tick never = std::numeric_limits<Tick>::max();

/// One match on one machine: the world, every player's input, and the checksums. This is where rollback happens.
///
/// A tick does not wait for a remote player. Where their input is missing, `simulate` predicts it, by default as the
/// last that is known, and stores the prediction in the place of the real frame. When the real frame arrives, `add`
/// compares the two and remembers the earliest tick that was wrong. `settle` then rewinds the world to that tick and
/// simulates up to the present again, once for all packets of an update.
///
/// A tick is confirmed when it has been simulated with everybody's real input. It can no longer change, so it is
/// recorded and its cues are confirmed. Its checksum is chained to those before it, so that one comparison with a peer
/// covers them all.
class Timeline {
public:
    static constexpr Tick most_history = 600;
    static constexpr Tick most_unconfirmed = 200;
    /// How far past the world's tick input is accepted.
    static constexpr Tick most_ahead = 1200;
    /// How far back input and checksums can be read.
    static constexpr Tick reach = 1900;

    /// Precondition: the world's history is `most_unconfirmed` more than that of the options.
    Timeline(World start, Tick last_tick, PlayerSet present, const Options& options, Statistics& statistics);

    [[nodiscard]] Tick tick() const { return world.tick(); }
    [[nodiscard]] Tick first_tick() const { return first_tick_; }
    [[nodiscard]] Tick last_tick() const { return last_tick_; }
    [[nodiscard]] Tick confirmed() const { return confirmed_; }
    /// The first tick for which the player's input is missing.
    [[nodiscard]] Tick known(int player) const { return known_[player]; }
    /// The first tick for which the input of any of `slots` is missing; `never` if the set is empty.
    [[nodiscard]] Tick all_known(PlayerSet slots = ~PlayerSet{0}) const;
    [[nodiscard]] std::string_view frame(int player, Tick tick) const { return frames_[player][slot(tick)]; }
    /// Appends real input. If it differs from the prediction, the next `settle` rolls back.
    void add(int player, std::string_view real);

    /// Whether the present, which may be predicted, is the end of the match.
    [[nodiscard]] bool at_end() const;
    /// Whether the next tick is within the prediction window.
    [[nodiscard]] bool can_step(Tick window) const;
    void step();
    /// Rolls back if need be, and only then confirms what is known, up to `limit`.
    void settle(Tick limit = never);
    /// Frees the history that no desync report can need: that before `agreed`, and that beyond the options' `history`.
    void forget_before(Tick agreed);
    /// Simulates what is known up to `end`, takes back all that lies beyond, and finishes the replay.
    void stop(Tick end);

    [[nodiscard]] bool has_checksum(Tick tick) const;
    [[nodiscard]] std::uint64_t checksum(Tick tick) const { return chained_[slot(tick)]; }
    /// The world's own checksum, which is not chained.
    [[nodiscard]] std::uint64_t world_checksum(Tick tick) const { return plain_[slot(tick)]; }
    /// Continues the chain from a peer's checksum. Precondition: nothing has been confirmed since the state was taken.
    void adopt_checksum(std::uint64_t chained) { chained_[slot(confirmed_)] = chained; }

    /// The state at a confirmed tick within history.
    [[nodiscard]] std::string save_at(Tick tick);
    /// Continues from `state` and keeps the known input. Precondition: `state` is not before the confirmed tick.
    void restore(const World& state);

    [[nodiscard]] Result<> record(std::string_view path);
    /// Why the recording has stopped. Each failure is returned only once.
    [[nodiscard]] std::optional<Error> take_failure() { return std::exchange(failure_, std::nullopt); }

    World world;
    const FrameCodec codec;

private:
    /// The size of the rings of frames and checksums.
    static constexpr std::size_t capacity = 2048;
    static_assert(most_history + most_unconfirmed + most_ahead < Tick{capacity});

    [[nodiscard]] static std::size_t slot(Tick tick) { return static_cast<std::size_t>(tick) % capacity; }

    void predict(int player);
    void read_frames(Tick tick, TickInput& input) const;
    void simulate();
    /// Rewinds to `tick`, calls `look`, and simulates back to the present.
    template <class Look>
    void look_at(Tick tick, Look look);
    /// Confirms one more tick.
    void confirm_next();
    void confirm_known();

    const Options* options_;
    Statistics* statistics_;
    Tick first_tick_;
    Tick last_tick_;
    Tick confirmed_;
    Tick limit_ = 0; ///< Of the latest `settle`.
    Tick first_wrong_ = never;
    bool stopped_ = false;
    std::array<Tick, max_players> known_{};
    std::vector<std::vector<std::string>> frames_; ///< A ring per player: real input, then predictions from `known`.
    std::vector<std::uint64_t> plain_;
    std::vector<std::uint64_t> chained_;
    TickInput input_;
    TickInput confirmed_input_;
    ByteWriter prediction_;
    std::optional<Recorder> recorder_;
    std::optional<Error> failure_;
};

} // namespace reprise::netplay::detail
