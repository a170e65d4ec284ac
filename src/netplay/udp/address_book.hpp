#pragma once

#include <optional>
#include <unordered_map>

#include <asio/ip/udp.hpp>

#include <reprise/netplay/transport.hpp>

namespace reprise::netplay::detail {

using Endpoint = asio::ip::udp::endpoint;

/// Translates between one socket's endpoints and the 64 bits of an `Address`.
///
/// An IPv4 endpoint fits. An IPv6 one is known by a keyed hash, so that no sender can choose to have another's address,
/// and the book remembers the way back for those in recent use. Strangers can crowd a peer out of it, but the peer's
/// next packet restores the same address. Precondition: libsodium has started.
class AddressBook {
public:
    /// So many endpoints that were used last are always known.
    static constexpr std::size_t capacity = 4096;

    [[nodiscard]] static bool is_ipv6(Address address) { return address >> 48U != 0; }
    /// An address that every book in the process knows for good.
    [[nodiscard]] static Address publish(const Endpoint& endpoint);

    [[nodiscard]] Address note(const Endpoint& endpoint);
    [[nodiscard]] std::optional<Endpoint> find(Address address);

private:
    void keep(Address address, const Endpoint& endpoint);

    std::unordered_map<Address, Endpoint> recent_;
    std::unordered_map<Address, Endpoint> older_;
};

} // namespace reprise::netplay::detail
