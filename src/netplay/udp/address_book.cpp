#include "netplay/udp/address_book.hpp"

#include <bit>
#include <cstring>
#include <mutex>

#include <sodium.h>

namespace reprise::netplay::detail {
namespace {

struct PublishedEndpoints {
    std::mutex mutex;
    std::unordered_map<Address, Endpoint> all;
};

PublishedEndpoints& published_endpoints() {
    // Never deleted, so that a transport in a static may outlive it.
    static auto* const endpoints = new PublishedEndpoints();
    return *endpoints;
}

Address address_of(const Endpoint& endpoint) {
    namespace ip = asio::ip;
    const auto pack = [&](const ip::address_v4& ipv4) { return Address{ipv4.to_uint()} << 16U | endpoint.port(); };
    if (endpoint.address().is_v4())
        return pack(endpoint.address().to_v4());
    const ip::address_v6 ipv6 = endpoint.address().to_v6();
    if (ipv6.is_v4_mapped())
        return pack(ip::make_address_v4(ip::v4_mapped, ipv6));

    static const auto key = [] {
        std::array<unsigned char, crypto_shorthash_KEYBYTES> made{};
        crypto_shorthash_keygen(made.data());
        return made;
    }();
    std::array<std::uint32_t, 6> parts{static_cast<std::uint32_t>(ipv6.scope_id()), endpoint.port()};
    std::memcpy(&parts[2], ipv6.to_bytes().data(), sizeof(ip::address_v6::bytes_type));
    std::array<unsigned char, crypto_shorthash_BYTES> hash{};
    crypto_shorthash(hash.data(), reinterpret_cast<const unsigned char*>(parts.data()), sizeof parts, key.data());
    return std::bit_cast<Address>(hash) | Address{1} << 63U;
}

} // namespace

Address AddressBook::publish(const Endpoint& endpoint) {
    const Address address = address_of(endpoint);
    if (is_ipv6(address)) {
        const std::scoped_lock lock(published_endpoints().mutex);
        published_endpoints().all.emplace(address, endpoint);
    }
    return address;
}

void AddressBook::keep(Address address, const Route& route) {
    if (recent_.insert_or_assign(address, route).second && recent_.size() == capacity) {
        older_.swap(recent_);
        recent_.clear();
    }
}

Address AddressBook::note(const Route& route) {
    const Address address = address_of(route.peer);
    keep(address, route);
    return address;
}

std::optional<Route> AddressBook::find(Address address) {
    if (const auto found = recent_.find(address); found != recent_.end())
        return found->second;
    if (const auto found = older_.find(address); found != older_.end()) {
        const Route route = found->second;
        keep(address, route);
        return route;
    }
    if (!is_ipv6(address))
        return Route{
            {asio::ip::address_v4(static_cast<std::uint32_t>(address >> 16U)), static_cast<std::uint16_t>(address)}};
    const std::scoped_lock lock(published_endpoints().mutex);
    const auto found = published_endpoints().all.find(address);
    return found != published_endpoints().all.end() ? std::optional(Route{found->second}) : std::nullopt;
}

} // namespace reprise::netplay::detail
