#include <cstdio>
#include <list>
#include <thread>

#include <reprise/netplay.hpp>

#include "core/format.hpp"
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
        if (Result<> updated = online.update(); !updated)
            return updated;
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
    Result<> played;
    while (played && !online.closed()) {
        played = update_until(online, [&] { return online.closed() || (has_window && !online.over()); });
        if (played && !online.over())
            played = program.window(online);
        if (!online.over())
            break; // The user has closed the window.
    }
    return played;
}

/// `nettest`: a machine for each player and a spectator, beside an offline run of the confirmed input.
class NetTest {
public:
    explicit NetTest(const Context& context) : context_(&context), network_(conditions(), seed()) {}

    Result<Report> run() {
        const int players = static_cast<int>(context_->arguments.players.size());
        Result<> done;
        for (int player = 0; player <= players && done; ++player)
            done = add_machine(player, player < players).and_then([&] {
                machines_.front().waits = true;
                return run_until([&] { return machines_.back().session().phase() != netplay::Phase::connecting; });
            });
        machines_.front().waits = false;
        done = done.and_then([&] { return run_until([&] { return has_ended(); }); });
        Report report;
        if (done = done.and_then([&] { return machines_.front().report(report); }); !done)
            return fail(std::move(done.error()));
        judge(report);
        return report;
    }

private:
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
        return machines_
            .emplace_back(*context_, std::move(own), false, network_.at(address), [this] { return network_.now(); })
            .open(number == 0 ? std::nullopt : std::optional<netplay::Address>(0), std::move(options));
    }

    // What is wrong with a trace is reported by its player's machine.
    [[nodiscard]] std::optional<Tick> longest_trace() const {
        Result<Seats> seats = Seats::choose(context_->program, context_->arguments, false);
        const Result<World> world = seats
                                        .and_then([&](const Seats& chosen) {
                                            return new_match_options(*context_, {seed(), chosen.sources()});
                                        })
                                        .and_then([&](WorldOptions options) {
                                            return World::create(context_->program.game.schedule, std::move(options));
                                        });
        if (!world || !seats->load_traces(context_->arguments, *world) || !seats->longest_trace())
            return {};
        return *seats->longest_trace() + context_->arguments.delay;
    }

    template <class Done>
    Result<> run_until(Done done) {
        constexpr Tick hour = 60 * 3600;
        Online& host = machines_.front();
        for (Progress progress; !done(); network_.advance(netplay::Time(16'667))) {
            for (Online& machine : machines_)
                if (Result<> updated = machine.update(); !updated)
                    return updated;
            if (host.match() == nullptr) {
                if (std::any_of(machines_.begin(), machines_.end(), [](Online& each) { return each.closed(); }))
                    return fail("the machines could not connect over so bad a network");
                continue;
            }
            if (!offline_)
                offline_ = host.world().clone();
            if (!host.session().match_ticks() && host.world().tick() >= hour)
                host.leave();
            progress.show(host.world().tick(), host.session().match_ticks());
        }
        return {};
    }

    bool has_ended() {
        return std::all_of(machines_.begin(), machines_.end(), [](Online& machine) { return machine.closed(); });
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
        report.set("machines", std::to_string(number));
        report.set("agreeing", std::to_string(agreeing));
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
    if (!transport)
        return fail(std::move(transport.error()));
    if (!hosts && !transport->can_reach(*host))
        return fail(format("{} cannot be reached from {}: one is IPv4 and the other IPv6", arguments.address,
                           transport->local_address()));

    const PreciseSleep precise_sleep;
    const bool has_window = opens_window(context);
    Online online(context, arguments, has_window, *transport, steady_now);
    online.tell = [](const std::string& line) { std::fprintf(stderr, "%s\n", line.c_str()); };
    if (Result<> opened = online.open(hosts ? std::nullopt : std::optional(*host)); !opened)
        return fail(std::move(opened.error()));
    if (hosts)
        online.tell("listening on " + transport->local_address());

    const Result<> played = play_online(context.program, online, has_window);
    online.leave();
    const Result<> left = update_until(online, [&] { return online.session().phase() == netplay::Phase::closed; });
    Report report;
    const Result<> reported = online.report(report);
    for (const Result<>* result : {&played, &left, &reported})
        if (!*result)
            return fail(result->error());
    return report;
}

Result<Report> run_nettest(const Context& context) {
    return NetTest(context).run();
}

} // namespace reprise::harness::detail
