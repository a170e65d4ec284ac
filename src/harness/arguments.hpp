#pragma once

#include <reprise/harness/program.hpp>
#include <reprise/netplay/udp_transport.hpp>

namespace reprise::harness::detail {

using namespace reprise::detail;

enum class Command : std::uint8_t { play, synctest, verify, diff, nettest, host, join, watch, studio, catalogue };

struct Arguments {
    Command command = Command::play;
    std::vector<std::string> players; ///< `--p1`, `--p2` and so on; empty where the flag was not given.
    std::optional<Tick> ticks;
    std::optional<std::uint64_t> seed;
    std::vector<std::string> assignments;
    std::string content;
    std::string record;
    std::string save;
    std::string load;
    std::vector<std::string> replays; ///< What `verify` checks: files and folders.
    std::string first_file;
    std::string second_file;
    Tick depth = 8;
    bool no_fresh_process = false;
    bool headless = false;
    bool json = false;
    bool accept_other_content = false;

    std::uint16_t port = 0; ///< The port that an online host or the studio listens on.

    std::optional<int> threads;
    bool plan = false;
    bool profile = false;
    std::string perfetto;

    // Online play.
    std::string address;
    std::string bind = netplay::UdpTransport::all_interfaces;
    std::string key;
    std::string ticket;
    std::string pick;
    std::string dumps = ".";
    int local_players = 1;
    std::optional<int> wait_for;
    std::optional<int> matches;
    Tick delay = 2;
    Tick window = 8;
    int tick_rate = 60;
    int timeout = 5;
    bool recover = false;
    int latency = 50;
    int jitter = 10;
    double loss = 5;
};

/// Whether the name ends in `.replay`, in any case.
[[nodiscard]] bool has_replay_extension(std::string_view name);

/// The arguments; or, once help or a usage error has been printed, the exit status.
[[nodiscard]] std::variant<Arguments, int> parse_arguments(const Program& program, int argc, const char* const* argv);

} // namespace reprise::harness::detail
