#pragma once

#include <deque>
#include <map>
#include <set>

#include <reprise/netplay.hpp>

#include "support/beacons.hpp"

// Machines that play Beacons on a simulated network, beside an offline run of the confirmed input.
namespace rig {

using namespace beacons;
using namespace reprise::netplay;
using namespace std::chrono_literals;

inline constexpr Time frame{16'667};

[[nodiscard]] Options defaults(int players = 2);
[[nodiscard]] Options with_local(int local_players, Options options = defaults());

struct Machine {
    [[nodiscard]] std::vector<Event> heard(Event::Kind kind) const;
    /// The texts of those events, one to a line.
    [[nodiscard]] std::string texts(Event::Kind kind) const;
    [[nodiscard]] World& world() { return *session->world(); }
    [[nodiscard]] Tick tick() { return session->world() != nullptr ? world().tick() : 0; }
    [[nodiscard]] const Keeper& keeper(int player);
    Session* operator->() { return &*session; }

    Address address = 0;
    Tick delay = 0;
    std::optional<Session> session; ///< Reset it to kill the machine.
    bool frozen = false;
    /// Takes the place of random input; `tick` is the one that the input is for.
    std::function<void(Tick tick, int player, TickInput& input)> script;

    std::vector<Event> events;
    std::map<CueKey, CueState> cues;
    int cancelled_cues = 0;
    std::set<CueKey> views;
    int appearances = 0;
};

class Rig {
public:
    explicit Rig(Options host_options = defaults(), Conditions conditions = {30ms}, std::uint64_t seed = 0);
    Rig(const Rig&) = delete;
    Rig& operator=(const Rig&) = delete;

    Machine& join(Options options = defaults());
    /// Joins, and runs until the host has answered.
    Machine& admit(Options options = defaults());
    void start(const MatchOptions& match);
    void cut(const Machine& guest, bool is_cut);

    void run(int frames);
    /// False if that takes more than `frames`.
    bool run_until(const std::function<bool()>& done, int frames = 3600);
    /// Runs until no machine is playing. Gives what is wrong, such as a digest that is not the offline run's.
    [[nodiscard]] std::string finish(int frames = 3600);

    SimulatedNetwork network;
    std::deque<Machine> machines;
    Machine& host;
    std::optional<World> offline;
    std::set<CueKey> offline_cues;
    std::string problems;

private:
    void update(Machine& machine);
    void read_input(Machine& machine, TickInput& input);
    void follow_output(Machine& machine);
    void confirm(Tick tick, const TickInput& input);

    RandomGenerator random_;
    std::multimap<std::pair<Tick, int>, std::uint64_t> pressed_; ///< Hashes of the input, by tick and player.
};

/// Plays a match whose network, options and mishaps follow from `seed`. Gives what is wrong, if anything.
struct SoakTotals {
    std::uint64_t peers = 0, spectators = 0, rejoins = 0, partitions = 0, rollbacks = 0, comparisons = 0;
};
[[nodiscard]] std::string soak(std::uint64_t seed, Tick ticks, SoakTotals& totals);

} // namespace rig
