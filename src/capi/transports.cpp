#include "capi/transports.hpp"

#include <reprise/netplay/simulated_network.hpp>
#include <reprise/netplay/udp_transport.hpp>

namespace reprise::capi {
namespace {

using netplay::SimulatedNetwork;
using netplay::UdpTransport;

struct NetworkObject : Object {
    using Handle = reprise_network;
    static constexpr std::string_view kind = "network";

    NetworkObject(const netplay::Conditions& conditions, std::uint64_t seed)
        : Object(kind), network(std::make_shared<SimulatedNetwork>(conditions, seed)) {}

    std::shared_ptr<SimulatedNetwork> network;
};

double chance_of(double chance, std::string_view name) {
    if (!(chance >= 0 && chance <= 1)) // NOLINT(readability-simplify-boolean-expr): NaN must fail.
        refuse_argument(format("{} is a chance, from 0 to 1", name));
    return chance;
}

netplay::Conditions conditions_of(const reprise_conditions* conditions) {
    const reprise_conditions given = read_options(conditions);
    return {time_of(given.latency, "the latency"), time_of(given.jitter, "the jitter"), chance_of(given.loss, "loss"),
            chance_of(given.duplication, "duplication"), chance_of(given.reordering, "reordering")};
}

std::string interface_of(const char* bind) {
    return bind != nullptr ? bind : UdpTransport::all_interfaces;
}

reprise_transport* publish_socket(UdpTransport socket) {
    return publish(std::make_unique<TransportObject>(std::make_shared<UdpTransport>(std::move(socket))));
}

} // namespace

netplay::Time time_of(reprise_time time, std::string_view name) {
    expect_range(time, 0, std::int64_t{1} << 60, name);
    return netplay::Time(time);
}

REPRISE_API reprise_status reprise_udp_listen(const char* bind, uint16_t port, reprise_transport** transport,
                                              uint16_t* bound_port) {
    return guard(__func__, [&] {
        const OptionalOut bound(bound_port);
        reprise_transport*& result = out(transport, "transport");
        UdpTransport socket = accepted(UdpTransport::listen(interface_of(bind), port));
        const std::uint16_t chosen = socket.port();
        result = publish_socket(std::move(socket));
        bound.set(chosen);
    });
}

REPRISE_API reprise_status reprise_udp_open(const char* bind, reprise_transport** transport) {
    return produce(__func__, transport, "transport",
                   [&] { return publish_socket(accepted(UdpTransport::open(interface_of(bind)))); });
}

REPRISE_API reprise_status reprise_udp_resolve(const char* host_and_port, reprise_address* address) {
    return produce(__func__, address, "address",
                   [&] { return accepted(UdpTransport::resolve(text_of(host_and_port, "host_and_port"))); });
}

REPRISE_API reprise_status reprise_network_create(const reprise_conditions* conditions, uint64_t seed,
                                                  reprise_network** network) {
    return produce(__func__, network, "network",
                   [&] { return publish(std::make_unique<NetworkObject>(conditions_of(conditions), seed)); });
}

REPRISE_API reprise_status reprise_network_transport(reprise_network* network, reprise_address address,
                                                     reprise_transport** transport) {
    return produce(__func__, transport, "transport", [&] {
        const std::shared_ptr<SimulatedNetwork>& owner = resolve<NetworkObject>(network).network;
        return publish(
            std::make_unique<TransportObject>(std::shared_ptr<netplay::Transport>(owner, &owner->at(address))));
    });
}

REPRISE_API reprise_status reprise_network_set_conditions(reprise_network* network,
                                                          const reprise_conditions* conditions) {
    return guard(__func__, [&] { resolve<NetworkObject>(network).network->set_conditions(conditions_of(conditions)); });
}

REPRISE_API reprise_status reprise_network_set_cut(reprise_network* network, reprise_address from, reprise_address to,
                                                   uint32_t cut) {
    return guard(__func__, [&] { resolve<NetworkObject>(network).network->set_cut(from, to, flag_of(cut, "cut")); });
}

REPRISE_API reprise_status reprise_network_advance(reprise_network* network, reprise_time span, reprise_time* now) {
    return guard(__func__, [&] {
        const OptionalOut result(now);
        SimulatedNetwork& simulated = *resolve<NetworkObject>(network).network;
        const netplay::Time later = time_of((simulated.now() + time_of(span, "the span")).count(), "the time");
        simulated.advance(later - simulated.now());
        result.set(later.count());
    });
}

} // namespace reprise::capi
