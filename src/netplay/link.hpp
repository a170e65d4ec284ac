#pragma once

#include "netplay/crypto.hpp"
#include "netplay/reliable.hpp"

namespace reprise::netplay::detail {

/// An encrypted connection, which also carries the reliable messages.
///
/// Packets are numbered, and the number is the cipher's nonce. A bit mask of the last 64 numbers drops duplicates and
/// replays, and the gaps in it give the loss rate. Each packet echoes the newest number that its sender has seen, and
/// how long ago that arrived, which gives the round trip.
class Link {
public:
    enum class Arrival : std::uint8_t { rejected, repeated, overtaken, newest };

    Link(const Cipher& cipher, Time now) : cipher_(cipher), heard_at_(now) {}

    /// Starts a packet's plain text in `out`; the caller may add to it before `seal`.
    void begin(ByteWriter& out, Time now);
    void seal(std::string_view plain, ByteWriter& packet);
    /// Decrypts into `plain`, and leaves in `rest` what the sender added after `begin`.
    [[nodiscard]] Arrival open(std::string_view packet, Time now, std::string& plain, std::string_view& rest);

    [[nodiscard]] bool has_due_fragment(Time now) const { return messages.has_due(resend_before(now)); }
    /// Whether the other side has shown that it has the keys.
    [[nodiscard]] bool is_proven() const { return newest_ != 0; }
    [[nodiscard]] Time heard_at() const { return heard_at_; }
    [[nodiscard]] Time round_trip() const { return round_trip_.value_or(Time()); }
    [[nodiscard]] double loss() const { return expected_ == 0 ? 0 : lost_ / expected_; }

    Reliable messages;

private:
    static constexpr std::uint64_t replay_window = 64;
    static constexpr std::uint64_t timed_packets = 1024; ///< How many sending times are kept for echoes.

    [[nodiscard]] Time resend_before(Time now) const;
    void advance_to(std::uint64_t number);
    void time_echo(std::uint64_t echo, Time held, Time now);

    Cipher cipher_;
    std::uint64_t sent_ = 0;
    std::array<Time, timed_packets> sent_at_{};
    std::optional<Time> round_trip_;

    std::uint64_t newest_ = 0;
    std::uint64_t seen_ = ~std::uint64_t{0}; ///< A bit for each packet from `newest_` back.
    Time heard_at_;
    double expected_ = 0;
    double lost_ = 0;
};

} // namespace reprise::netplay::detail
