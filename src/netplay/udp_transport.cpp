#include <reprise/netplay/udp_transport.hpp>

#include <charconv>
#include <utility>

#include <enet/enet.h>

#include "core/format.hpp"
#include "core/reflect.hpp"

namespace reprise::netplay {

using reprise::detail::format;
using reprise::detail::in_quotes;

namespace {

Address address_of(const ENetAddress& address) {
    return Address{address.host} << 16U | address.port;
}

Result<ENetAddress> look_up(const std::string& name, std::uint16_t port) {
    static const bool started = enet_initialize() == 0;
    if (!started)
        return fail("ENet cannot start");
    ENetAddress address{0, port};
    if (name.empty() || name.find(':') != std::string::npos || enet_address_set_host(&address, name.c_str()) != 0)
        return fail(format("{} is no IPv4 address, and no name of one", in_quotes(name)));
    return address;
}

} // namespace

struct UdpTransport::State {
    static Result<UdpTransport> open(const std::string& bind, std::uint16_t port, bool listens) {
        constexpr std::size_t most_connections = 128;
        const Result<ENetAddress> address = look_up(bind, port);
        if (!address)
            return fail(address.error());
        auto state = std::make_unique<State>();
        state->listens = listens;
        state->host.reset(enet_host_create(&*address, listens ? most_connections : 1, 1, 0, 0));
        if (state->host == nullptr)
            return fail(format("cannot open UDP port {} on {}: the port is in use or not allowed, or the address is "
                               "not this machine's",
                               port, in_quotes(bind)));
        state->host->maximumPacketSize = max_packet_bytes;
        state->host->maximumWaitingData = 64 * max_packet_bytes;
        return UdpTransport(std::move(state));
    }

    [[nodiscard]] ENetPeer* peer_at(Address address) const {
        for (ENetPeer& peer : std::span(host->peers, host->peerCount))
            if (peer.state != ENET_PEER_STATE_DISCONNECTED && address_of(peer.address) == address)
                return &peer;
        return nullptr;
    }

    // ENet's own totals have 32 bits.
    void count_sent() {
        constexpr std::uint64_t ip_and_udp_headers = 28;
        sent_bytes += std::exchange(host->totalSentData, 0);
        sent_bytes += std::exchange(host->totalSentPackets, 0) * ip_and_udp_headers;
    }

    std::unique_ptr<ENetHost, void (*)(ENetHost*)> host{nullptr, enet_host_destroy};
    std::unique_ptr<ENetPacket, void (*)(ENetPacket*)> latest{nullptr, enet_packet_destroy};
    bool listens = false;
    enet_uint32 connecting_since = 0;
    std::uint64_t sent_bytes = 0;
};

Result<UdpTransport> UdpTransport::listen(const std::string& bind, std::uint16_t port) {
    return State::open(bind, port, true);
}

Result<UdpTransport> UdpTransport::open(const std::string& bind) {
    return State::open(bind, 0, false);
}

Result<Address> UdpTransport::resolve(std::string_view host_and_port) {
    const std::size_t colon = host_and_port.rfind(':');
    const std::string_view digits = host_and_port.substr(colon + 1);
    std::uint16_t port = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), port);
    if (colon == std::string_view::npos || error != std::errc() || end != digits.data() + digits.size() || port == 0)
        return fail(format("{} is no HOST:PORT with a port from 1 to 65535", in_quotes(host_and_port)));
    return look_up(std::string(host_and_port.substr(0, colon)), port).map(address_of);
}

UdpTransport::UdpTransport(std::unique_ptr<State> state) : state_(std::move(state)) {}
UdpTransport::UdpTransport(UdpTransport&& other) noexcept = default;
UdpTransport& UdpTransport::operator=(UdpTransport&& other) noexcept = default;
UdpTransport::~UdpTransport() = default;

void UdpTransport::send(const Packet& packet) {
    // ENet would wait ever longer between its tries, and so be slow to find a host that starts late.
    constexpr enet_uint32 retry_ms = 2000;
    ENetPeer* peer = state_->peer_at(packet.peer);
    if (peer != nullptr && peer->state == ENET_PEER_STATE_CONNECTING &&
        enet_time_get() - state_->connecting_since > retry_ms)
        enet_peer_reset(std::exchange(peer, nullptr));
    if (peer == nullptr && !state_->listens) {
        const ENetAddress address{static_cast<enet_uint32>(packet.peer >> 16U), static_cast<enet_uint16>(packet.peer)};
        enet_host_connect(state_->host.get(), &address, 1, 0);
        state_->connecting_since = enet_time_get();
    } else if (peer != nullptr && peer->state == ENET_PEER_STATE_CONNECTED) {
        // The protocol repeats what it needs, so ENet must neither resend nor throttle.
        peer->packetThrottle = ENET_PEER_PACKET_THROTTLE_SCALE;
        ENetPacket* datagram = enet_packet_create(packet.bytes.data(), packet.bytes.size(),
                                                  ENET_PACKET_FLAG_UNSEQUENCED | ENET_PACKET_FLAG_UNRELIABLE_FRAGMENT);
        if (datagram != nullptr && enet_peer_send(peer, 0, datagram) != 0)
            enet_packet_destroy(datagram);
    }
    enet_host_flush(state_->host.get());
    state_->count_sent();
}

std::optional<Packet> UdpTransport::receive() {
    std::optional<Packet> packet;
    for (ENetEvent event; !packet && enet_host_service(state_->host.get(), &event, 0) > 0;) {
        if (event.type != ENET_EVENT_TYPE_RECEIVE)
            continue;
        state_->latest.reset(event.packet);
        packet = Packet{address_of(event.peer->address),
                        {reinterpret_cast<const char*>(event.packet->data), event.packet->dataLength}};
    }
    state_->count_sent();
    return packet;
}

std::uint16_t UdpTransport::port() const {
    return state_->host->address.port;
}

std::uint64_t UdpTransport::sent_bytes() const {
    return state_->sent_bytes;
}

} // namespace reprise::netplay
