#include <algorithm>
#include <thread>

#include <gmock/gmock.h>

#include "netplay/rig.hpp"
#include "netplay/udp/datagrams.hpp"

namespace udp_test {
using namespace rig;
using netplay::detail::Joiner;
using netplay::detail::Splitter;
using testing::HasSubstr;

bool has_ipv6() {
    return UdpTransport::open("::1").has_value();
}

Address address_of(const UdpTransport& socket, const std::string& host = "127.0.0.1") {
    return UdpTransport::resolve(host + ":" + std::to_string(socket.port())).value();
}

/// Loopback loses nothing, but some systems deliver a moment later.
Packet await(UdpTransport& socket) {
    for (int tries = 0; tries < 20'000; ++tries, std::this_thread::sleep_for(1ms))
        if (const std::optional<Packet> packet = socket.receive())
            return *packet;
    return {0, "nothing came"};
}

Options keyed(std::string key) {
    Options options = defaults();
    options.key = std::move(key);
    options.timeout = options.patience = 3600s;
    return options;
}

void expect_match(UdpTransport& server, UdpTransport& client, Address address) {
    Session host = Session::host(keyed("k")).value();
    Session guest = Session::join(keyed("k"), address).value();
    RandomGenerator random;
    for (Time now{}; now < 3000s && !(host.ending() && guest.ending()); now += frame) {
        host.update(server, now, [&](TickInput& input) { fidget(random, 0, input); });
        guest.update(client, now, [&](TickInput& input) { fidget(random, 1, input); });
        if (host.is_present(1) && host.world() == nullptr) {
            ASSERT_TRUE(host.start({.ticks = 200}));
        }
    }
    ASSERT_EQ(guest.ending(), Ending::finished);
    EXPECT_EQ(guest.world()->digest(), host.world()->digest());
    const std::uint64_t headers = server.local_address().starts_with('[') ? 48 : 28;
    EXPECT_EQ(server.sent_bytes(), host.statistics().sent_bytes + headers * host.statistics().sent_packets);
}

TEST(Udp, AMatchCrossesLoopback) {
    UdpTransport server = UdpTransport::listen("127.0.0.1", 0).value();
    UdpTransport client = UdpTransport::open("127.0.0.1").value();
    EXPECT_THAT(UdpTransport::listen("127.0.0.1", server.port()).error().text(), HasSubstr("in use"));
    expect_match(server, client, address_of(server, "localhost"));
}

TEST(Udp, AMatchCrossesIpv6) {
    if (!has_ipv6())
        GTEST_SKIP() << "this machine has no IPv6";
    UdpTransport server = UdpTransport::listen("::1", 0).value();
    UdpTransport client = UdpTransport::open().value();
    EXPECT_EQ(server.local_address(), "[::1]:" + std::to_string(server.port()));
    expect_match(server, client, UdpTransport::resolve(server.local_address()).value());
}

TEST(Udp, OneSocketOnAllInterfacesAnswersBothVersionsOfIp) {
    UdpTransport server = UdpTransport::listen(UdpTransport::all_interfaces, 0).value();
    std::vector<std::string> hosts{"127.0.0.1"};
    if (has_ipv6())
        hosts.emplace_back("[::1]");
    for (const std::string& host : hosts) {
        UdpTransport client = UdpTransport::open(host).value();
        client.send({address_of(server, host), "ping"});
        const Packet ping = await(server);
        EXPECT_EQ(ping.bytes, "ping");
        EXPECT_EQ(ping.peer, address_of(client, host));
        server.send({ping.peer, "pong"});
        EXPECT_EQ(await(client).peer, address_of(server, host));
        EXPECT_EQ(client.can_reach(address_of(server, "[::1]")), host == "[::1]");
        EXPECT_EQ(client.can_reach(address_of(server)), host != "[::1]");
    }
}

#ifdef __linux__
// Linux has all of 127.0.0.0/8, and would choose 127.0.0.1 for the answers.
TEST(Udp, AHostAnswersFromTheAddressThatWasDialled) {
    if (!has_ipv6())
        GTEST_SKIP() << "this machine has no IPv6";
    UdpTransport server = UdpTransport::listen(UdpTransport::all_interfaces, 0).value();
    UdpTransport client = UdpTransport::open("127.0.0.1").value();
    for (const char* host : {"127.0.0.2", "127.0.0.3"}) {
        client.send({address_of(server, host), "ping"});
        server.send({await(server).peer, "pong"});
        EXPECT_EQ(await(client).peer, address_of(server, host));
    }
}
#endif

TEST(Udp, SocketsWithoutTheKeyKeepNobodyOut) {
    UdpTransport server = UdpTransport::listen("127.0.0.1", 0).value();
    Session host = Session::host(keyed("k")).value();
    Session stranger = Session::join(keyed("another"), address_of(server)).value();
    stranger.update({}, {});
    std::vector<UdpTransport> idle;
    for (int count = 0; count < 200; ++count) {
        idle.push_back(UdpTransport::open("127.0.0.1").value());
        idle.back().send(stranger.outgoing()[0]);
        host.receive(await(server), {});
    }
    EXPECT_EQ(host.statistics().rejected, idle.size());

    UdpTransport client = UdpTransport::open("127.0.0.1").value();
    Session guest = Session::join(keyed("k"), address_of(server)).value();
    for (Time now{}; now < 3000s && guest.phase() == Phase::connecting; now += frame) {
        host.update(server, now, {});
        guest.update(client, now, {});
    }
    EXPECT_TRUE(guest.is_local(1));
}

TEST(Udp, APeerThatHasGoneDoesNotHideLaterPackets) {
    UdpTransport server = UdpTransport::listen("127.0.0.1", 0).value();
    UdpTransport client = UdpTransport::open("127.0.0.1").value();
    server.send({address_of(UdpTransport::open("127.0.0.1").value()), "to a closed port"});
    client.send({address_of(server), "hello"});
    EXPECT_EQ(await(server).bytes, "hello");
}

TEST(Udp, CarriesAnyBytesUpToTheLimit) {
    UdpTransport server = UdpTransport::listen("127.0.0.1", 0).value();
    UdpTransport client = UdpTransport::open("127.0.0.1").value();
    client.send({address_of(server), std::string(max_packet_bytes + 1, 'x')});
    for (const std::size_t size : std::array<std::size_t, 6>{1, 1227, 1232, 1233, 2454, max_packet_bytes}) {
        for (const char filler : {'x', netplay::detail::piece_mark}) {
            client.send({address_of(server), std::string(size, filler)});
            EXPECT_EQ(await(server).bytes, std::string(size, filler));
        }
    }
}

TEST(Udp, AMalformedAddressIsNamed) {
    for (const char* text :
         {"127.0.0.1", "127.0.0.1:", "127.0.0.1:0", "127.0.0.1:65536", "127.0.0.1:1x", "80", "[::1]"})
        EXPECT_THAT(UdpTransport::resolve(text).error().text(), HasSubstr("no HOST:PORT")) << text;
    EXPECT_THAT(UdpTransport::resolve("::1:7000").error().text(), HasSubstr("goes in brackets"));
    EXPECT_THAT(UdpTransport::resolve(":80").error().text(), HasSubstr("no IP address"));
}

TEST(Datagrams, PiecesJoinInAnyOrderAndOnlyWithTheirOwn) {
    RandomGenerator random(1);
    std::array<Splitter, 3> senders;
    Joiner joiner;
    for (int round = 0; round < 50; ++round) {
        std::vector<std::pair<Address, std::string>> sent;
        std::vector<std::pair<Address, std::string>> datagrams;
        for (Address from = 0; from < senders.size(); ++from) {
            for (int count = 0; count < 3; ++count) {
                std::string packet(random.between(1233U, 8192U), '\0');
                std::generate(packet.begin(), packet.end(), [&] { return static_cast<char>(random.next()); });
                const std::size_t first = datagrams.size();
                senders[from].split(packet, [&](std::string_view piece) { datagrams.emplace_back(from, piece); });
                if (random.below(4) == 0)
                    datagrams.back() = datagrams[first]; // One piece is lost, and another comes twice.
                else
                    sent.emplace_back(from, packet);
            }
        }
        for (std::size_t index = datagrams.size(); index > 1; --index)
            std::swap(datagrams[index - 1], datagrams[random.next() % index]);
        std::vector<std::pair<Address, std::string>> joined;
        for (const auto& [from, datagram] : datagrams) {
            ASSERT_LE(datagram.size(), 1232U);
            if (const auto packet = joiner.join(from, datagram))
                joined.emplace_back(from, *packet);
        }
        std::sort(sent.begin(), sent.end());
        std::sort(joined.begin(), joined.end());
        ASSERT_TRUE(joined == sent) << round;
    }
}

TEST(Datagrams, AnImpossiblePieceIsDropped) {
    Joiner joiner;
    const auto piece = [&](int index, int count, std::size_t size) {
        const std::string header{netplay::detail::piece_mark, 0, 0, static_cast<char>(index), static_cast<char>(count)};
        return joiner.join(1, header + std::string(size, 'x')).has_value();
    };
    EXPECT_FALSE(piece(0, 0, 1) || piece(1, 1, 1) || piece(0, 1, 0) || piece(0, 1, 1228) || piece(254, 255, 1));
    EXPECT_FALSE(piece(0, 2, 5) || piece(1, 2, 5));
    for (int index = 0; index < 7; ++index)
        EXPECT_FALSE(piece(index, 7, 1227)) << "they make more than max_packet_bytes";
    EXPECT_TRUE(piece(0, 1, 1));
}

} // namespace udp_test
