#include <cstdio>
#include <list>
#include <thread>

#include <reprise/netplay.hpp>

#include "core/internal/format.hpp"
#include "harness/internal/process.hpp"
#include "harness/new_match.hpp"
#include "harness/online.hpp"

namespace reprise::harness::detail {
namespace {

netplay::Time steady_now() {
    return std::chrono::duration_cast<netplay::Time>(std::chrono::steady_clock::now().time_since_epoch());
}

template <class Done>
Result<> update_until(Online& online, Done done) {
    Progress progress;
    for (; !done(); std::this_thread::sleep_for(std::chrono::milliseconds(2))) {
        REPRISE_TRY(online.update());
        if (!online.over())
            progress.show(online.world().tick(), online.session().match_ticks());
    }
    return {};
}

Result<> play_online(const Program& program, Online& online, bool has_window) {
    if (has_window && program.lobby) {
        online.picks_alone = false;
        return program.lobby(online);
    }
    while (!online.closed()) {
        REPRISE_TRY(update_until(online, [&] { return online.closed() || (has_window && !online.over()); }));
        if (!online.over())
            REPRISE_TRY(program.window(online));
        if (!online.over())
            break; // The user has closed the window.
    }
    return {};
}

/// `nettest`: a machine for each player and a spectator, beside an offline run of the confirmed input.
class NetTest {
public:
    explicit NetTest(const Context& context) : context_(&context), network_(conditions(), seed()) {}

    Result<Report> run() {
        const int players = static_cast<int>(context_->arguments.players.size());
        // The machines connect one after another, so that each gets the slot of its number. The last is the spectator.
        for (int player = 0; player <= players; ++player) {
            REPRISE_TRY(add_machine(player, player < players));
            machines_.front().delays_start = true;
            REPRISE_TRY(run_until([&] { return machines_.back().session().phase() != netplay::Phase::connecting; }));
        }
        machines_.front().delays_start = false;
        REPRISE_TRY(run_until([&] { return std::all_of(machines_.begin(), machines_.end(), is_closed); }));
        Report report;
        REPRISE_TRY(machines_.front().report(report));
        judge(report);
        // Machines that agree have the same faults. A guest's are named only if the host had none.
        const auto has_faults = [](const Online& machine) { return !machine.session().faults().empty(); };
        const auto faulty = std::find_if(machines_.begin(), machines_.end(), has_faults);
        report.check_faults(faulty != machines_.end() ? faulty->session().faults() : FaultLog());
        return report;
    }

private:
    static bool is_closed(const Online& machine) { return machine.closed(); }
    [[nodiscard]] std::uint64_t seed() const { return context_->arguments.seed.value_or(0); }

    [[nodiscard]] netplay::Conditions conditions() const {
        const Arguments& arguments = context_->arguments;
        return {std::chrono::milliseconds(arguments.latency), std::chrono::milliseconds(arguments.jitter),
                arguments.loss / 100};
    }

    Result<> add_machine(int number, bool plays) {
        Arguments own = context_->arguments;
        own.local_players = plays ? 1 : 0;
        own.timeout = 60;
        netplay::Options options;
        if (number == 0) {
            // Only the host ends the match, so it must know of every trace.
            own.ticks = own.ticks ? own.ticks : longest_trace();
            options.confirmed = [this](Tick, const TickInput& input) { offline_->step(input); };
        } else {
            own.record.clear();
            own.ticks.reset();
        }
        for (int player = 0; player < std::ssize(own.players); ++player)
            own.players[player].resize(player == number ? own.players[player].size() : 0);
        const auto address = static_cast<netplay::Address>(number);
        Online& machine = machines_.emplace_back(*context_, std::move(own), false, network_.at(address),
                                                 [this] { return network_.now(); });
        machine.prints_faults = number == 0;
        return machine.open(number == 0 ? std::nullopt : std::optional<netplay::Address>(0), std::move(options));
    }

    // It ignores a broken trace, since that player's machine reports it.
    [[nodiscard]] std::optional<Tick> longest_trace() const {
        Result<Players> players = Players::choose(context_->program, context_->arguments, false);
        const Result<World> world = players.and_then([&](const Players& chosen) {
            return new_match_world(*context_, {seed(), chosen.sources()});
        });
        if (!world || !players->load_traces(context_->arguments, *world) || !players->longest_trace())
            return {};
        return *players->longest_trace() + context_->arguments.delay;
    }

    template <class Done>
    Result<> run_until(Done done) {
        constexpr netplay::Time frame(16'667); // A sixtieth of a second.
        Online& host = machines_.front();
        for (Progress progress; !done(); network_.advance(frame)) {
            for (Online& machine : machines_)
                REPRISE_TRY(machine.update());
            if (host.match() == nullptr) {
                if (std::any_of(machines_.begin(), machines_.end(), is_closed))
                    return fail("the machines could not connect over so bad a network");
                continue;
            }
            if (!offline_)
                offline_ = host.world().clone();
            if (!host.session().match_ticks() && host.world().tick() >= ticks_per_hour)
                host.leave();
            progress.show(host.world().tick(), host.session().match_ticks());
        }
        return {};
    }

    void judge(Report& report) {
        int agreeing = 0;
        int number = 0;
        for (Online& machine : machines_) {
            ++number;
            const std::optional<Difference> difference =
                machine.match() != nullptr ? first_difference(*offline_, machine.world()) : std::nullopt;
            agreeing += machine.match() != nullptr && !difference ? 1 : 0;
            if (difference && !machines_.front().session().desync())
                report.say(format("machine {} differs from an offline run at {}", number, difference->text()));
        }
        report.say(
            format("{} of {} machines, a spectator included, ended on the digest of an offline run", agreeing, number));
        report.set("machines", number);
        report.set("agreeing", agreeing);
        if (agreeing != number)
            report.fail_check();
    }

    const Context* context_;
    netplay::SimulatedNetwork network_;
    std::list<Online> machines_;
    std::optional<World> offline_;
};

} // namespace

Result<Report> run_online(const Context& context) {
    using netplay::UdpTransport;
    const Arguments& arguments = context.arguments;
    const bool hosts = arguments.command == Command::host;
    const Result<netplay::Address> host = hosts ? netplay::Address() : UdpTransport::resolve(arguments.address);
    Result<UdpTransport> transport = host.and_then([&](netplay::Address) {
        return hosts ? UdpTransport::listen(arguments.bind, arguments.port) : UdpTransport::open(arguments.bind);
    });
    REPRISE_TRY(transport);
    if (!hosts && !transport->can_reach(*host))
        return fail(format("{} cannot be reached from {}: one is IPv4 and the other IPv6", arguments.address,
                           transport->local_address()));

    const PreciseSleep precise_sleep;
    const bool has_window = opens_window(context);
    Online online(context, arguments, has_window, *transport, steady_now);
    online.notify = [](const std::string& line) { std::fprintf(stderr, "%s\n", line.c_str()); };
    REPRISE_TRY(online.open(hosts ? std::nullopt : std::optional(*host)));
    if (hosts)
        online.notify("listening on " + transport->local_address());

    const Result<> played = play_online(context.program, online, has_window);
    online.leave();
    const Result<> left = update_until(online, [&] { return online.session().phase() == netplay::Phase::closed; });
    Report report;
    const Result<> reported = online.report(report);
    for (const Result<>* result : {&played, &left, &reported})
        REPRISE_TRY(*result);
    report.add_faults(online.session().faults());
    return report;
}

Result<Report> run_nettest(const Context& context) {
    return NetTest(context).run();
}

} // namespace reprise::harness::detail
