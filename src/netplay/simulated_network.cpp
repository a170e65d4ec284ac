#include <reprise/netplay/simulated_network.hpp>

#include <algorithm>
#include <map>
#include <set>

#include <reprise/core/random.hpp>

namespace reprise::netplay {

struct SimulatedNetwork::State {
    struct Flight {
        Address from = 0;
        std::string bytes;
    };

    struct Machine final : Transport {
        Machine(State& owner, Address at) : network(&owner), address(at) {}

        void send(const Packet& packet) override { network->carry(address, packet); }
        std::optional<Packet> receive() override {
            if (inbox.empty() || inbox.begin()->first > network->now)
                return {};
            latest = std::move(inbox.extract(inbox.begin()).mapped());
            return Packet{latest.from, latest.bytes};
        }

        State* network;
        Address address;
        std::multimap<Time, Flight> inbox;
        Flight latest;
    };

    bool happens(double chance) {
        constexpr int steps = 1'000'000;
        return static_cast<double>(random.below(steps)) < chance * steps;
    }

    Time up_to(Time most) { return Time(random.between(Time::rep{0}, most.count())); }

    void carry(Address from, const Packet& packet) {
        // Like a socket's buffer, so that a machine that never reads costs no more memory.
        constexpr std::size_t most_waiting = 4096;
        constexpr Time longest_hold = std::chrono::milliseconds(100);
        const auto to = machines.find(packet.peer);
        if (to == machines.end() || cuts.contains({from, packet.peer}) || happens(conditions.loss))
            return;
        for (int copies = happens(conditions.duplication) ? 2 : 1; copies > 0; --copies) {
            Time delay = conditions.latency - conditions.jitter + up_to(2 * conditions.jitter);
            if (happens(conditions.reordering))
                delay += up_to(longest_hold);
            if (to->second.inbox.size() < most_waiting)
                to->second.inbox.emplace(now + std::max(delay, Time()), Flight{from, std::string(packet.bytes)});
        }
    }

    Conditions conditions;
    RandomGenerator random;
    Time now{};
    std::map<Address, Machine> machines;
    std::set<std::pair<Address, Address>> cuts;
};

SimulatedNetwork::SimulatedNetwork(Conditions conditions, std::uint64_t seed)
    : state_(std::make_unique<State>(State{conditions, RandomGenerator(seed)})) {}
SimulatedNetwork::SimulatedNetwork(SimulatedNetwork&& other) noexcept = default;
SimulatedNetwork& SimulatedNetwork::operator=(SimulatedNetwork&& other) noexcept = default;
SimulatedNetwork::~SimulatedNetwork() = default;

Transport& SimulatedNetwork::at(Address address) {
    return state_->machines.try_emplace(address, *state_, address).first->second;
}

void SimulatedNetwork::set_conditions(const Conditions& conditions) {
    state_->conditions = conditions;
}

void SimulatedNetwork::set_cut(Address from, Address to, bool cut) {
    if (cut)
        state_->cuts.emplace(from, to);
    else
        state_->cuts.erase({from, to});
}

Time SimulatedNetwork::now() const {
    return state_->now;
}

void SimulatedNetwork::advance(Time span) {
    state_->now += span;
}

} // namespace reprise::netplay
