// A game with no network code, played by two machines over a simulated network that loses a fifth of its packets.
#include <iostream>

#include <reprise/ecs.hpp>
#include <reprise/netplay.hpp>

using namespace reprise;
using namespace std::chrono_literals;

struct Hands {
    bool pulling = false;
};
REPRISE_FIELDS(Hands, pulling);

struct Rope {
    int middle = 0;
};
REPRISE_FIELDS(Rope, middle);

struct Tug {
    Input<Hands> hands;
    WriteResource<Rope> rope;

    void run() { rope->middle += int{hands[1].pulling} - int{hands[0].pulling}; }
};
REPRISE_SYSTEM(Tug, hands, rope);

int main() {
    const netplay::Options options{.game = {"tug", Schedule().add<Tug>()}};
    netplay::SimulatedNetwork network({.latency = 60ms, .jitter = 10ms, .loss = 0.2});
    std::array sessions{must(netplay::Session::host(options)), must(netplay::Session::join(options, 0))};

    while (!sessions[0].ending() || !sessions[1].ending()) {
        network.advance(16667us);
        for (const int player : {0, 1}) {
            netplay::Session& session = sessions[player];
            const auto pull = [&](TickInput& input) {
                input.held<Hands>(player).pulling = session.world()->tick() % (3 + player) != 0;
            };
            for (const netplay::Event& event : session.update(network.at(player), network.now(), pull))
                if (player == 0 && event.kind == netplay::Event::Kind::joined && !session.start({.ticks = 602}))
                    return 1;
        }
    }
    for (netplay::Session& session : sessions)
        std::cout << "the rope is at " << session.world()->resource<Rope>().middle << " after "
                  << session.world()->tick() << " ticks"
                  << (session.statistics().rollbacks > 0 ? ", with" : ", without") << " rollbacks\n";
}
