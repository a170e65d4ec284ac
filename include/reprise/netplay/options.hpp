#pragma once

#include <functional>

#include <reprise/netplay/transport.hpp>
#include <reprise/sim/game.hpp>

namespace reprise::netplay {

/// How one machine takes part. The game, the content and the key must be the same on all; the rest may differ.
struct Options {
    Game game;
    Content content;
    std::string key;       ///< A secret that the host and its guests share. If it is empty, anybody may join.
    int local_players = 1; ///< How many play on this machine. With 0, a guest watches and a host only serves.

    Tick delay = 2;     ///< How many ticks later local input takes effect, up to 30.
    Tick window = 8;    ///< How many ticks may be predicted, up to 60. With 0 it is lockstep.
    Tick history = 300; ///< The most confirmed ticks that are kept to find where a desync began, up to 600.
    Time timeout = std::chrono::seconds(5);   ///< The silence after which a peer counts as gone.
    Time patience = std::chrono::seconds(10); ///< How long a guest tries to reach its host.
    std::size_t max_state_bytes = 64U << 20U; ///< The largest state that is accepted from a peer.
    std::string dump_folder;                  ///< Where both states are saved after a desync; empty for no files.

    /// Whether the match is over. It must depend on the world alone, and be the same on all machines.
    std::function<bool(const World& world)> finished;
    /// Predicts a remote player's input, `age` ticks after the last that is known. On entry, `input` has the last known
    /// held state and no events, which is also the default prediction.
    std::function<void(int player, Tick age, TickInput& input)> predict;
    /// Is called with each tick's input once, in order, when it can no longer change.
    std::function<void(Tick tick, const TickInput& input)> confirmed;

    int players = 2;        ///< Host only: the number of slots, from 1 to 8.
    int max_spectators = 8; ///< Host only: up to 64.
    int tick_rate = 60;     ///< Host only: ticks in a second, up to 240.
    bool recover = false;   ///< Host only: after a desync the guest takes the host's state, and play goes on.

    std::string ticket; ///< Guest only: an earlier `Session::ticket()`, to return to its slots.
};

/// What a host starts a match with.
struct MatchOptions {
    std::uint64_t seed = 0;
    Value setup;               ///< As in `WorldOptions`.
    std::optional<Tick> ticks; ///< The match is over after this many, if not before.
};

} // namespace reprise::netplay
