#pragma once

#include <span>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>

namespace reprise::netplay::detail {

using Endpoint = asio::ip::udp::endpoint;

/// Whether a socket that is bound there has both versions of IP.
inline bool is_dual_stack(const Endpoint& local) {
    return local.address() == asio::ip::address(asio::ip::address_v6::any());
}

/// Both ends of a datagram's way.
struct Route {
    Endpoint peer;
    asio::ip::address_v6 own; ///< Unspecified if the system is to choose.
};

/// A UDP socket that never blocks.
///
/// With IPv6 a machine usually has several addresses, and prefers to send from a temporary one. A guest and its
/// firewall accept an answer only from the address that was dialled. So a socket on all interfaces reports where each
/// datagram arrived, and can send from there. Asio has no call for either.
class Socket {
public:
    /// `::` is every interface on both versions of IP, or on IPv4 alone where the system has no IPv6.
    [[nodiscard]] asio::error_code open(const Endpoint& wanted);
    [[nodiscard]] const Endpoint& local() const { return local_; }

    /// False if the system did not take it.
    bool send(const Route& route, std::string_view datagram);
    /// Gives the datagram's size.
    [[nodiscard]] std::size_t receive(Route& route, std::span<char> buffer, asio::error_code& error);

private:
    asio::io_context context_;
    asio::ip::udp::socket socket_{context_};
    Endpoint local_;
};

} // namespace reprise::netplay::detail
