#pragma once

#include <array>
#include <string>

#include <reprise/netplay/transport.hpp>

// Many routers drop IP fragments, so a packet that is too large for one datagram travels in pieces. A piece starts
// with `piece_mark`, the packet's serial number in two bytes, its own index and the count of pieces. Any other datagram
// is a whole packet.
namespace reprise::netplay::detail {

/// What fits into the 1,280 bytes that every IPv6 link must carry.
inline constexpr std::size_t max_datagram_bytes = 1232;
inline constexpr char piece_mark = '\xff';
inline constexpr std::size_t piece_header_bytes = 5;
inline constexpr std::size_t piece_bytes = max_datagram_bytes - piece_header_bytes;

class Splitter {
public:
    /// Calls `send` with each datagram. Precondition: the packet has at most `max_packet_bytes`.
    template <class Send>
    void split(std::string_view packet, Send send) {
        if (packet.size() <= max_datagram_bytes && !packet.starts_with(piece_mark))
            return send(packet);
        ++serial_;
        const std::size_t count = (packet.size() + piece_bytes - 1) / piece_bytes;
        for (std::size_t index = 0; index < count; ++index) {
            piece_ = {piece_mark, static_cast<char>(serial_), static_cast<char>(serial_ >> 8U),
                      static_cast<char>(index), static_cast<char>(count)};
            send(std::string_view(piece_.append(packet.substr(index * piece_bytes, piece_bytes))));
        }
    }

private:
    std::uint16_t serial_ = 0;
    std::string piece_;
};

/// Collects the pieces of a few packets at a time. One that stays incomplete is lost, as any packet may be.
class Joiner {
public:
    /// The packet that this datagram is or completes, if any. Its bytes last until the next call.
    [[nodiscard]] std::optional<std::string_view> join(Address from, std::string_view datagram);

private:
    struct Partial {
        Address from = 0;
        std::array<char, 3> serial_and_count{};
        unsigned missing = 0; ///< A bit for each piece.
        std::string bytes;
    };

    std::array<Partial, 32> partials_;
    std::size_t oldest_ = 0;
};

} // namespace reprise::netplay::detail
