#include <reprise/netplay/udp_transport.hpp>

#include <algorithm>

#include <sodium.h>

#include "core/internal/format.hpp"
#include "core/internal/parse_integer.hpp"
#include "core/internal/reflect.hpp"
#include "netplay/udp/address_book.hpp"
#include "netplay/udp/datagrams.hpp"

namespace reprise::netplay {

using asio::ip::udp;
using detail::AddressBook;
using detail::Endpoint;
using reprise::detail::format;
using reprise::detail::in_quotes;

namespace {

Result<Endpoint> look_up(std::string_view host, std::uint16_t port) {
    if (sodium_init() < 0)
        return fail("libsodium cannot start");
    const std::string name(host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host);
    asio::error_code error;
    if (const asio::ip::address literal = asio::ip::make_address(name, error); !error)
        return Endpoint(literal, port);

    asio::io_context context;
    udp::resolver::results_type found;
    if (!name.empty())
        found = udp::resolver(context).resolve(name, "", udp::resolver::flags(), error);
    if (found.empty())
        return fail(format("{} is no IP address, and no name of one", in_quotes(host)));
    // A host that was bound to 0.0.0.0 does not listen on the IPv6 address of its name.
    const auto ipv4 =
        std::find_if(found.begin(), found.end(), [](const auto& entry) { return entry.endpoint().address().is_v4(); });
    return Endpoint((ipv4 != found.end() ? ipv4 : found.begin())->endpoint().address(), port);
}

} // namespace

struct UdpTransport::State {
    detail::Socket socket;
    AddressBook book;
    detail::Splitter splitter;
    detail::Joiner joiner;
    std::array<char, detail::max_datagram_bytes + 1> datagram{}; ///< The spare byte shows that one was too long.
    std::uint64_t sent_bytes = 0;
};

Result<UdpTransport> UdpTransport::listen(const std::string& bind, std::uint16_t port) try {
    const Result<Endpoint> wanted = look_up(bind, port);
    REPRISE_TRY(wanted);
    auto state = std::make_unique<State>();
    if (const asio::error_code error = state->socket.open(*wanted))
        return fail(format("cannot open UDP port {} on {}: {}", port, in_quotes(bind),
                           error == asio::error::address_in_use ? "the port is in use" : error.message()));
    return UdpTransport(std::move(state));
} catch (const asio::system_error& error) {
    // Asio throws if the process has no file descriptor left for its own use.
    return fail(format("cannot open a UDP socket: {}", error.code().message()));
}

Result<UdpTransport> UdpTransport::open(const std::string& bind) {
    return listen(bind, 0);
}

Result<Address> UdpTransport::resolve(std::string_view host_and_port) {
    const std::size_t colon = host_and_port.rfind(':');
    const std::string_view host = host_and_port.substr(0, colon);
    const auto port = reprise::detail::parse_integer<std::uint16_t>(host_and_port.substr(colon + 1));
    if (colon == std::string_view::npos || !port || *port == 0)
        return fail(format("{} is no HOST:PORT with a port from 1 to 65535", in_quotes(host_and_port)));
    if (host.find(':') != std::string_view::npos && !(host.starts_with('[') && host.ends_with(']')))
        return fail(
            format("{} is no HOST:PORT; an IPv6 address goes in brackets, as in [::1]:7000", in_quotes(host_and_port)));
    return look_up(host, *port).map(AddressBook::publish);
}

UdpTransport::UdpTransport(std::unique_ptr<State> state) : state_(std::move(state)) {}
UdpTransport::UdpTransport(UdpTransport&& other) noexcept = default;
UdpTransport& UdpTransport::operator=(UdpTransport&& other) noexcept = default;
UdpTransport::~UdpTransport() = default;

bool UdpTransport::can_reach(Address address) const {
    const Endpoint& local = state_->socket.local();
    return local.address().is_v6() == AddressBook::is_ipv6(address) || detail::is_dual_stack(local);
}

void UdpTransport::send(const Packet& packet) {
    const std::optional<detail::Route> route = state_->book.find(packet.peer);
    if (!route || !can_reach(packet.peer) || packet.bytes.size() > max_packet_bytes)
        return;
    const std::uint64_t headers = AddressBook::is_ipv6(packet.peer) ? 48 : 28; // The bytes of the IP and UDP headers.
    state_->splitter.split(packet.bytes, [&](std::string_view datagram) {
        if (state_->socket.send(*route, datagram))
            state_->sent_bytes += headers + datagram.size();
    });
}

std::optional<Packet> UdpTransport::receive() {
    // A flood of datagrams that make no packet must not keep the frame from ending.
    constexpr int most_tries = 256;
    for (int count = 0; count < most_tries; ++count) {
        detail::Route from;
        asio::error_code error;
        const std::size_t size = state_->socket.receive(from, state_->datagram, error);
        if (error == asio::error::would_block)
            break;
        // Windows reports here that an earlier datagram was refused, or that this one is too long. More may follow.
        if (error)
            continue;
        const Address peer = state_->book.note(from);
        if (const auto bytes = state_->joiner.join(peer, {state_->datagram.data(), size}))
            return Packet{peer, *bytes};
    }
    return {};
}

std::string UdpTransport::local_address() const {
    const asio::ip::address own = state_->socket.local().address();
    return format("{}:{}", own.is_v6() ? "[" + own.to_string() + "]" : own.to_string(), port());
}

std::uint16_t UdpTransport::port() const {
    return state_->socket.local().port();
}

std::uint64_t UdpTransport::sent_bytes() const {
    return state_->sent_bytes;
}

} // namespace reprise::netplay
