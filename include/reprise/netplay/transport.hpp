#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string_view>

namespace reprise::netplay {

/// A moment on any clock that never goes back, or a span of it.
using Time = std::chrono::microseconds;

/// A transport's name for another machine, such as an IP address with a port, or a Steam id.
using Address = std::uint64_t;

/// The largest packet. Only a tick with very many events takes more than 1,200 bytes.
inline constexpr std::size_t max_packet_bytes = 8192;

/// A datagram, and where it comes from or goes to.
struct Packet {
    Address peer = 0;
    std::string_view bytes;
};

/// Carries packets. It may lose, repeat and reorder them, and must never wait.
class Transport {
public:
    virtual ~Transport() = default;

    /// Sends a packet, or drops it.
    virtual void send(const Packet& packet) = 0;
    /// The next packet that has arrived, if any. Its bytes last until the next call.
    [[nodiscard]] virtual std::optional<Packet> receive() = 0;
};

} // namespace reprise::netplay
