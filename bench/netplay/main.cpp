// What two machines send for Duel on busy pads, and how often they wait, over a round trip of 100 ms.
#include <deque>
#include <thread>

#include <reprise/netplay.hpp>

#include "rules/game.hpp"
#include "support/busy_pad.hpp"
#include "support/suite.hpp"

namespace reprise::bench {
namespace {

using namespace std::chrono_literals;
using netplay::Time;

constexpr Time frame{16'667};
constexpr Time one_way = 50ms;

/// A host and a guest that play Duel, with a key and an input delay of 2.
class Pair {
public:
    Pair(netplay::Address host, Tick window)
        : sessions{netplay::Session::host(options(window)).value(),
                   netplay::Session::join(options(window), host).value()} {}

    void update(int side, netplay::Transport& transport, Time now) {
        netplay::Session& session = sessions[side];
        session.update(transport, now, [&](TickInput& input) {
            input.held<duel::Controls>(side).pad = pads_[(session.world()->tick() + side * 50'000) % pads_.size()];
        });
        if (side == 0 && session.is_present(1) && session.world() == nullptr)
            REPRISE_EXPECTS(session.start({}), "the match must start");
    }
    [[nodiscard]] Tick tick(int side) { return sessions[side].world() != nullptr ? sessions[side].world()->tick() : 0; }

    std::array<netplay::Session, 2> sessions;

private:
    static netplay::Options options(Tick window) {
        return {.game = duel::make_game(),
                .content = duel::load_content(duel::default_content_folder()).value(),
                .key = "benchmark",
                .delay = 2,
                .window = window};
    }

    std::vector<input::Pad> pads_ = busy_pad(100'000);
};

/// A real socket whose packets are held back for a while.
struct SlowSocket final : netplay::Transport {
    explicit SlowSocket(netplay::UdpTransport opened) : socket(std::move(opened)) {}

    void send(const netplay::Packet& packet) override { held.emplace_back(now + one_way, packet.peer, packet.bytes); }
    std::optional<netplay::Packet> receive() override { return socket.receive(); }
    void advance(Time to) {
        for (now = to; !held.empty() && std::get<0>(held.front()) <= now; held.pop_front())
            socket.send({std::get<1>(held.front()), std::get<2>(held.front())});
    }

    netplay::UdpTransport socket;
    Time now{};
    std::deque<std::tuple<Time, netplay::Address, std::string>> held;
};

// In real time, so that the sockets have delivered each frame's packets by the next.
void measure_traffic(Suite& suite) {
    constexpr int warm_up = 120;
    constexpr int frames = 600;
    std::array sockets{SlowSocket(netplay::UdpTransport::listen("127.0.0.1", 0).value()),
                       SlowSocket(netplay::UdpTransport::open("127.0.0.1").value())};
    Pair pair(netplay::UdpTransport::resolve("127.0.0.1:" + std::to_string(sockets[0].socket.port())).value(), 8);
    std::array<std::uint64_t, 2> bytes_before{};
    std::uint64_t packets_before = 0;
    const auto start = std::chrono::steady_clock::now();
    for (int count = 0; count < warm_up + frames; ++count) {
        if (count == warm_up) {
            REPRISE_EXPECTS(pair.tick(1) > 0, "the match must be under way");
            bytes_before = {sockets[0].socket.sent_bytes(), sockets[1].socket.sent_bytes()};
            packets_before = pair.sessions[0].statistics().sent_packets;
        }
        std::this_thread::sleep_until(start + count * frame);
        for (SlowSocket& socket : sockets)
            socket.advance(count * frame);
        for (const int side : {0, 1})
            pair.update(side, sockets[side], count * frame);
    }
    const std::uint64_t bytes =
        std::max(sockets[0].socket.sent_bytes() - bytes_before[0], sockets[1].socket.sent_bytes() - bytes_before[1]);
    const netplay::Statistics& statistics = pair.sessions[0].statistics();
    constexpr double seconds = frames / 60.0;
    suite.figure("bytes_per_second_per_peer", static_cast<double>(bytes) / seconds,
                 "target: at most 6000; with IP and UDP headers");
    suite.figure("packets_per_second_per_peer",
                 static_cast<double>(statistics.sent_packets - packets_before) / seconds);
    suite.figure("round_trip_ms", std::chrono::duration<double, std::milli>(statistics.ping).count());
}

/// The share of frames, over ten simulated minutes with 5% loss, on which the worse machine simulates no new tick.
double stalled_percent(Tick window) {
    constexpr int frames = 36'000;
    netplay::SimulatedNetwork network({.latency = one_way, .loss = 0.05}, 1);
    Pair pair(0, window);
    std::array<int, 2> stalled{};
    for (int count = 0; count < frames; network.advance(frame)) {
        const bool is_playing = pair.sessions[1].world() != nullptr;
        for (const int side : {0, 1}) {
            const Tick before = pair.tick(side);
            pair.update(side, network.at(side), network.now());
            stalled[side] += is_playing && pair.tick(side) == before ? 1 : 0;
        }
        count += is_playing ? 1 : 0;
    }
    return 100.0 * std::max(stalled[0], stalled[1]) / frames;
}

} // namespace
} // namespace reprise::bench

int main(int argc, char** argv) {
    using namespace reprise::bench;
    Suite suite(argc, argv);
    measure_traffic(suite);
    suite.figure("stalled_percent", stalled_percent(8), "target: under 1");
    suite.figure("lockstep_stalled_percent", stalled_percent(0),
                 "baseline: the same link and delay, with no prediction");
    return suite.report();
}
