#pragma once

#include <reprise/core/codec.hpp>

#include "netplay/timeline.hpp"
#include "sim/internal/match_start.hpp"

// The reliable messages. Each is its code and then its fields, encoded by name.
namespace reprise::netplay::detail::message {

/// A guest's first message.
struct Join {
    static constexpr char code = 'J';
    std::string library;
    std::string game;
    std::uint64_t rules = 0;
    std::vector<ContentHash> content;
    int players = 0;
    std::string ticket;
};
REPRISE_FIELDS(Join, library, game, rules, content, players, ticket);

struct Welcome {
    static constexpr char code = 'W';
    int players = 0;
    int tick_rate = 0;
    PlayerSet seats = 0;
    std::string ticket;
};
REPRISE_FIELDS(Welcome, players, tick_rate, seats, ticket);

/// Either side's last message; also a refusal.
struct Goodbye {
    static constexpr char code = 'B';
    std::string reason;
};
REPRISE_FIELDS(Goodbye, reason);

struct Roster {
    static constexpr char code = 'R';
    PlayerSet present = 0;
    std::string reason; ///< Why those who are missing have left.
};
REPRISE_FIELDS(Roster, present, reason);

struct Chat {
    static constexpr char code = 'C';
    int player = -1;
    std::string bytes;
};
REPRISE_FIELDS(Chat, player, bytes);

/// A match to take part in: from its set-up, or from a state if it is under way.
struct Start {
    static constexpr char code = 'S';
    std::uint32_t epoch = 0;
    Tick last_tick = 0;
    std::string header;
    std::string state;
    std::uint64_t checksum = 0; ///< Of the state.
    std::uint64_t chained = 0;
    bool recovery = false; ///< The guest keeps its seats and its input.
};
REPRISE_FIELDS(Start, epoch, last_tick, header, state, checksum, chained, recovery);

/// A guest that came late has caught up.
struct Ready {
    static constexpr char code = 'Y';
    std::uint32_t epoch = 0;
};
REPRISE_FIELDS(Ready, epoch);

/// The tick from which such a guest supplies its input.
struct Seat {
    static constexpr char code = 'T';
    Tick tick = 0;
};
REPRISE_FIELDS(Seat, tick);

struct End {
    static constexpr char code = 'E';
    Ending ending = Ending::finished;
    Tick tick = 0;
    std::uint64_t chained = 0;
    std::string exchange; ///< All input that the guest may still lack.
};
REPRISE_FIELDS(End, ending, tick, chained, exchange);

/// A guest has ended the match too.
struct Ended {
    static constexpr char code = 'D';
    std::uint32_t epoch = 0;
};
REPRISE_FIELDS(Ended, epoch);

/// A guest has found a desync: its checksums of all the ticks that it can still rewind to.
struct Checksums {
    static constexpr char code = 'K';
    std::uint32_t epoch = 0;
    Tick first = 0;
    std::vector<std::uint64_t> values;
};
REPRISE_FIELDS(Checksums, epoch, first, values);

/// The host's finding and its state, and then the guest's state in return.
struct Dump {
    static constexpr char code = 'U';
    Tick parted = 0; ///< The first tick whose starting states differ.
    bool exact = false;
    Tick tick = 0;     ///< Of the state.
    std::string state; ///< Empty if history no longer has it.
};
REPRISE_FIELDS(Dump, parted, exact, tick, state);

template <class Message>
[[nodiscard]] std::string write(const Message& message) {
    return Message::code + encode(message);
}

/// Calls `handle` with the one of `Messages` that the bytes hold. False if they hold none, or if `handle` says so.
template <class... Messages, class Handle>
[[nodiscard]] bool dispatch(std::string_view bytes, Handle handle) {
    const auto handle_decoded = [&](auto decoded) { return decoded && handle(*decoded); };
    return ((bytes.starts_with(Messages::code) && handle_decoded(decode<Messages>(bytes.substr(1)))) || ...);
}

} // namespace reprise::netplay::detail::message
