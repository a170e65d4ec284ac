#pragma once

#include <reprise/netplay/transport.hpp>
#include <reprise/sim/difference.hpp>

namespace reprise::netplay {

/// Where a session stands. It is in the lobby before a match and after it.
enum class Phase : std::uint8_t { connecting, lobby, playing, closed };

/// Why a match is over.
enum class Ending : std::uint8_t {
    finished, ///< By the game's rule, or after its number of ticks.
    stopped,  ///< By the host, or because this machine left.
    desync,
    disconnected, ///< The host was lost, or dropped this machine.
};
REPRISE_ENUM(Ending, finished, stopped, desync, disconnected);

/// Something that has happened to a session.
struct Event {
    /// The kind of event.
    enum class Kind : std::uint8_t {
        admitted,  ///< The host has let this guest in; it now has its slots and its ticket.
        joined,    ///< `player` is here. A guest also hears of those who came before it.
        left,      ///< `player` is gone; `text` says why.
        message,   ///< `player` has sent `text`, which may be any bytes.
        started,   ///< There is a new world.
        desync,    ///< `text` is the report; see also `Session::desync`.
        recovered, ///< This guest has taken the host's state.
        ended,     ///< The world is at the match's last tick, and all of it is confirmed.
        closed,    ///< The session is over. `text` says why, and is empty after `Session::leave`.
        failure,   ///< A replay or a dump could not be written; `text` says why. Play goes on.
        fault,     ///< A confirmed tick had the fault `text`. A match reports its first 16; see `Session::faults`.
    };

    Kind kind = Kind::failure;
    int player = -1; ///< From 0; -1 if it is about no player.
    std::string text;
};

/// Where the worlds of a host and a guest began to differ.
struct Desync {
    Tick tick = 0;      ///< The first tick after which they differed; -1 if they did from the start.
    bool exact = false; ///< False if history had run out, so that they may have differed earlier.
    int player = -1;    ///< The guest's first slot; -1 for a spectator.
    /// The host's value on the left and the guest's on the right. Missing if the states could not be exchanged.
    std::optional<Difference> difference;
    std::vector<std::string> dumps; ///< The saves that were written: the host's state, then the guest's.
};

/// How a session is going. A host reports its worst link to a player, and keeps the figures when all have left.
/// Counts run from the session's start.
struct Statistics {
    Time ping{};             ///< The round trip.
    double loss = 0;         ///< The share of the latest few hundred packets that never arrived, from 0 to 1.
    double ticks_ahead = 0;  ///< How far this machine is ahead of its peer; negative if it is behind.
    Tick rollback_depth = 0; ///< How many ticks the latest rollback went back.
    Tick deepest_rollback = 0;
    std::uint64_t rollbacks = 0;
    std::uint64_t stalled_ticks = 0; ///< Ticks that were due and had to wait for input.
    std::uint64_t comparisons = 0;   ///< How many checksums were compared.
    std::uint64_t sent_packets = 0;
    std::uint64_t sent_bytes = 0;       ///< Without the transport's headers.
    std::uint64_t repeated_packets = 0; ///< Dropped because they had come before, or came far too late.
    std::uint64_t rejected = 0;         ///< Packets, messages and states that were forged, malformed or out of bounds.
};

} // namespace reprise::netplay
