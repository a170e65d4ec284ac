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

void AddressBook::keep(Address address, const Endpoint& endpoint) {
    if (recent_.try_emplace(address, endpoint).second && recent_.size() == capacity) {
        older_.swap(recent_);
        recent_.clear();
    }
}

Address AddressBook::note(const Endpoint& endpoint) {
    const Address address = address_of(endpoint);
    if (is_ipv6(address))
        keep(address, endpoint);
    return address;
}

std::optional<Endpoint> AddressBook::find(Address address) {
    if (!is_ipv6(address))
        return Endpoint(asio::ip::address_v4(static_cast<std::uint32_t>(address >> 16U)),
                        static_cast<std::uint16_t>(address));
    const auto find_in = [&](const std::unordered_map<Address, Endpoint>& endpoints) {
        const auto found = endpoints.find(address);
        return found != endpoints.end() ? std::optional(found->second) : std::nullopt;
    };
    std::optional<Endpoint> endpoint = find_in(recent_);
    if (!endpoint)
        endpoint = find_in(older_);
    if (!endpoint) {
        const std::scoped_lock lock(published_endpoints().mutex);
        endpoint = find_in(published_endpoints().all);
    }
    if (endpoint)
        keep(address, *endpoint);
    return endpoint;
}

} // namespace reprise::netplay::detail
