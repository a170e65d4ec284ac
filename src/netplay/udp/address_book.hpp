#pragma once

#include <optional>
#include <unordered_map>

#include <reprise/netplay/transport.hpp>

#include "netplay/udp/socket.hpp"

namespace reprise::netplay::detail {

/// Translates between one socket's routes and the 64 bits of an `Address`.
///
/// An IPv4 endpoint fits. An IPv6 one is known by a keyed hash, so that no sender can choose to have another's address.
/// The book remembers the way back to those in recent use. Strangers can crowd a peer out of it, but the peer's next
/// packet restores the same address. Precondition: libsodium has started.
class AddressBook {
public:
    /// The book remembers at least this many of the most recently used routes.
    static constexpr std::size_t capacity = 4096;

    [[nodiscard]] static bool is_ipv6(Address address) { return address >> 48U != 0; }
    /// An address that every book in the process knows for good.
    [[nodiscard]] static Address publish(const Endpoint& endpoint);

    [[nodiscard]] Address note(const Route& route);
    [[nodiscard]] std::optional<Route> find(Address address);

private:
    void keep(Address address, const Route& route);

    std::unordered_map<Address, Route> recent_;
    std::unordered_map<Address, Route> older_;
};

} // namespace reprise::netplay::detail
