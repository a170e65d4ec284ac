#pragma once

#include <memory>

#include <reprise/netplay/transport.hpp>

namespace reprise::netplay {

/// What happens to each packet on a simulated network.
struct Conditions {
    Time latency{};  ///< One way.
    Time jitter{};   ///< Up to this much is added or taken off, so that packets can overtake each other.
    double loss = 0; ///< Chances, from 0 to 1.
    double duplication = 0;
    double reordering = 0; ///< The chance of being held back by up to 100 ms more.
};

/// A network in memory, on which equal seeds lose and delay the same packets.
class SimulatedNetwork {
public:
    /// Starts at time 0.
    explicit SimulatedNetwork(Conditions conditions = {}, std::uint64_t seed = 0);
    SimulatedNetwork(SimulatedNetwork&& other) noexcept;
    SimulatedNetwork& operator=(SimulatedNetwork&& other) noexcept;
    ~SimulatedNetwork();

    /// The machine at `address`, which is made on first use and lasts as long as the network.
    [[nodiscard]] Transport& at(Address address);
    /// Applies to packets that are sent from now on.
    void set_conditions(const Conditions& conditions);
    /// Starts or ends a partition: while it lasts, all that `from` sends to `to` is lost. The opposite direction needs
    /// its own call.
    void set_cut(Address from, Address to, bool cut);

    /// The network's clock, to pass to sessions.
    [[nodiscard]] Time now() const;
    /// Moves the clock on.
    void advance(Time span);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace reprise::netplay
