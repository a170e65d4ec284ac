#include "harness/online.hpp"

#include <filesystem>

#include <reprise/core/files.hpp>
#include <reprise/core/json.hpp>
#include <reprise/core/text.hpp>

#include "core/format.hpp"
#include "core/paths.hpp"
#include "harness/new_match.hpp"
#include "harness/outputs.hpp"

namespace reprise::harness::detail {
namespace {

// The file is rewritten later, so one that holds anything else is refused.
Result<std::string> read_ticket(const std::string& path) {
    std::error_code ignored;
    if (path.empty() || !std::filesystem::exists(to_path(path), ignored))
        return std::string();
    Result<std::string> text = read_text(path);
    if (!text)
        return text;
    *text = std::string(trim(*text));
    constexpr std::size_t digits = 32;
    if (!text->empty() && (text->size() != digits || text->find_first_not_of("0123456789abcdef") != std::string::npos))
        return fail("this is no ticket; name another file, or a new one", {path});
    return text;
}

// The file is made private before the secret goes in.
Result<> write_ticket(const std::string& path, const std::string& ticket) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    if (!fs::exists(to_path(path), ignored))
        if (Result<> made = write_file(path, ""); !made)
            return made;
    if (fs::is_regular_file(to_path(path), ignored))
        fs::permissions(to_path(path), fs::perms::owner_read | fs::perms::owner_write, ignored);
    return write_file(path, ticket.empty() ? "" : ticket + "\n");
}

std::string numbered(std::string path, int number) {
    const std::size_t extension = to_path(path).extension().u8string().size();
    return number == 1 ? path : path.insert(path.size() - extension, format("-{}", number));
}

void add_statistics(Report& report, const netplay::Statistics& statistics) {
    const auto ping = std::chrono::round<std::chrono::milliseconds>(statistics.ping).count();
    report.say(
        format("ping {} ms, loss {:.1f}%, {} rollbacks of up to {} ticks, {} ticks stalled, {} checksums compared",
               ping, statistics.loss * 100, statistics.rollbacks, statistics.deepest_rollback, statistics.stalled_ticks,
               statistics.comparisons));
    report.set("ping_ms", std::to_string(ping));
    report.set("loss_percent", format("{:.1f}", statistics.loss * 100));
    report.set("rollbacks", std::to_string(statistics.rollbacks));
    report.set("deepest_rollback", std::to_string(statistics.deepest_rollback));
    report.set("stalled_ticks", std::to_string(statistics.stalled_ticks));
    report.set("comparisons", std::to_string(statistics.comparisons));
    report.set("rejected", std::to_string(statistics.rejected));
}

} // namespace

Online::Online(const Context& context, Arguments arguments, bool has_window, netplay::Transport& transport, Clock clock)
    : context_(&context), arguments_(std::move(arguments)), has_window_(has_window), transport_(&transport),
      clock_(std::move(clock)) {}

Result<> Online::take_seats(int players, const std::function<bool(int)>& is_local, const World* world) {
    std::vector<std::string> spare;
    for (int player = static_cast<int>(arguments_.players.size()) - 1; player >= 0; --player)
        if (!is_local(player) && !arguments_.players[player].empty())
            spare.push_back(arguments_.players[player]);
    Arguments seated = arguments_;
    seated.players.resize(static_cast<std::size_t>(players));
    bool is_first = true;
    for (int player = 0; player < players; ++player) {
        std::string& who = seated.players[player];
        if (!is_local(player)) {
            who = "bot";
        } else if (const bool has_keys = std::exchange(is_first, false) && has_window_; who.empty()) {
            who = !spare.empty() ? spare.back() : has_keys ? "keys" : "bot";
            spare.resize(spare.empty() ? 0 : spare.size() - 1);
        }
    }
    return Seats::choose(context_->program, seated, has_window_).and_then([&](Seats seats) {
        for (int player = 0; player < players; ++player)
            if (!is_local(player))
                seats.set_remote(player);
        const auto is_person = [](Source source) { return source == Source::keys || source == Source::pad; };
        has_people_ = std::any_of(seats.sources().begin(), seats.sources().end(), is_person);
        seats_ = std::move(seats);
        return world != nullptr ? seats_.load_traces(seated, *world) : Result<>();
    });
}

// A mistake in a trace, a pick or a path should not cost anybody else a match.
Result<> Online::rehearse() {
    const int players = static_cast<int>(arguments_.players.size());
    const auto is_local = [&](int player) { return player < arguments_.local_players; };
    REPRISE_TRY(check_outputs(arguments_));
    REPRISE_TRY(take_seats(players, is_local, nullptr));
    return new_match_options(*context_, {0, seats_.sources(), std::vector(arguments_.players.size(), arguments_.pick)})
        .and_then(
            [&](WorldOptions options) { return World::create(context_->program.game.schedule, std::move(options)); })
        .and_then([&](const World& world) { return take_seats(players, is_local, &world); });
}

Result<> Online::open(std::optional<netplay::Address> host, netplay::Options options) {
    Result<std::string> ticket = rehearse().and_then([&] { return read_ticket(host ? arguments_.ticket : ""); });
    if (!ticket)
        return fail(std::move(ticket.error()));
    if (host && !arguments_.ticket.empty())
        if (Result<> writable = write_ticket(arguments_.ticket, *ticket); !writable)
            return writable;
    is_host_ = !host;
    options.game = context_->program.game;
    options.content = context_->files.content;
    options.key = arguments_.key;
    options.ticket = std::move(*ticket);
    options.players = static_cast<int>(arguments_.players.size());
    options.local_players = arguments_.local_players;
    options.delay = arguments_.delay;
    options.window = arguments_.window;
    options.tick_rate = arguments_.tick_rate;
    options.timeout = std::chrono::seconds(arguments_.timeout);
    options.patience = 2 * options.timeout;
    options.recover = arguments_.recover;
    options.dump_folder = arguments_.dumps;
    options.finished = [this](const World& world) { return is_finished(world); };
    return (host ? netplay::Session::join(std::move(options), *host) : netplay::Session::host(std::move(options)))
        .map([&](netplay::Session session) { session_ = std::move(session); });
}

bool Online::is_finished(const World& world) const {
    return (arguments_.ticks && world.tick() >= *arguments_.ticks) ||
           (!session_->match_ticks() && finished_ && finished_(world));
}

Source Online::source(int player) const {
    REPRISE_EXPECTS(player >= 0 && player < session_->players(), "there is no such player");
    return seats_.sources()[static_cast<std::size_t>(player)];
}

Result<> Online::pick(int player, std::string_view text) {
    return session_->send(text, player).map([&] { picks_[player] = text; });
}

std::optional<std::string> Online::pick_of(int player) const {
    return session_->is_present(player) ? picks_[player] : std::nullopt;
}

bool Online::closed() const {
    const int matches =
        arguments_.matches.value_or(picks_alone || arguments_.ticks ? 1 : std::numeric_limits<int>::max());
    const bool is_desynced = session_->ending() == netplay::Ending::desync;
    return session_->phase() == netplay::Phase::closed || ended_ >= matches || is_desynced;
}

void Online::read_input(TickInput& input) {
    input = *input_;
    input_->clear_events();
    if (problem_)
        problem_ = seats_.fill(world(), world().tick(), input);
}

Result<> Online::record() {
    if (arguments_.record.empty() || over())
        return {};
    const std::string path = numbered(arguments_.record, ++recordings_);
    return check_output(Output::replay, path).and_then([&] { return session_->record(path); });
}

Result<> Online::handle(const netplay::Event& event) {
    using Kind = netplay::Event::Kind;
    const auto say = [&](const std::string& line) { return tell ? tell(line) : void(); };
    switch (event.kind) {
    case Kind::admitted:
        say(event.player < 0 ? "watching" : format("joined as player {}", event.player + 1));
        return arguments_.ticket.empty() || event.player < 0 ? Result<>()
                                                             : write_ticket(arguments_.ticket, session_->ticket());
    case Kind::joined:
        say(format("player {} is here", event.player + 1));
        for (int player = 0; player < session_->players() && is_host_; ++player)
            if (session_->is_local(player) && picks_[player])
                static_cast<void>(session_->send(*picks_[player], player));
        break;
    case Kind::left:
        say(format("player {} is gone: {}", event.player + 1, event.text));
        picks_[event.player].reset();
        break;
    case Kind::message:
        if (event.player >= 0)
            picks_[event.player] = event.text;
        break;
    case Kind::started:
        say(format("match {} is on, from tick {}", ++started_, world().tick()));
        picks_ = {};
        faults_ = {};
        finished_ = context_->program.finished;
        input_ = world().blank_input();
        return take_seats(
                   session_->players(), [&](int player) { return session_->is_local(player); }, &world())
            .and_then([&] { return record(); });
    case Kind::desync:
        desync_ = session_->desync();
        desync_report_ += event.text + "\n";
        break;
    case Kind::recovered: say("took the host's state"); return record();
    case Kind::ended: ++ended_; break;
    case Kind::closed: closing_reason_ = event.text; break;
    case Kind::failure: problem_ = problem_ ? fail(event.text) : problem_; break;
    }
    return {};
}

Result<> Online::start_if_ready() {
    Request request{arguments_.seed.value_or(0) + static_cast<std::uint64_t>(started_), seats_.sources()};
    int present = 0;
    for (int player = 0; player < session_->players(); ++player) {
        if (session_->is_present(player) && !picks_[player])
            return {};
        present += session_->is_present(player) ? 1 : 0;
        request.picks.push_back(pick_of(player).value_or(""));
    }
    if (present < arguments_.wait_for.value_or(session_->players()))
        return {};
    Result<WorldOptions> options = new_match_options(*context_, request);
    // A guest's pick must not be able to stop the host.
    for (int player = 0; player < session_->players() && !options; ++player) {
        request.picks[player].resize(session_->is_local(player) ? request.picks[player].size() : 0);
        options = new_match_options(*context_, request);
    }
    if (!options)
        return fail(std::move(options.error()));

    constexpr Tick minute = 3600;
    std::optional<Tick> ticks = arguments_.ticks;
    if (const std::optional<Tick> trace = seats_.longest_trace(); !ticks && !has_window_ && trace)
        ticks = *trace + arguments_.delay;
    if (!ticks && !has_window_ && !context_->program.finished)
        ticks = minute;
    Result<> started = session_->start({request.seed, std::move(options->setup), ticks});
    return started.and_then([&] { return handle({netplay::Event::Kind::started}); });
}

Result<> Online::update() {
    const auto read = [this](TickInput& input) { read_input(input); };
    for (const netplay::Event& event : session_->update(*transport_, clock_(), read))
        // A host has set its match up already, before the first tick.
        if (!is_host_ || event.kind != netplay::Event::Kind::started)
            if (Result<> handled = handle(event); !handled)
                return handled;
    if (input_)
        faults_.look(world());
    if (!is_host_ && !over() && arguments_.ticks && session_->confirmed_tick() >= *arguments_.ticks &&
        session_->match_ticks() != arguments_.ticks)
        leave();
    if (session_->phase() != netplay::Phase::lobby || closed())
        return {};
    for (int player = 0; player < session_->players() && (picks_alone || !has_people_); ++player)
        if (session_->is_local(player) && !picks_[player])
            static_cast<void>(pick(player, arguments_.pick));
    return is_host_ && !waits ? start_if_ready() : Result<>();
}

Result<> Online::report(Report& report) {
    if (!input_)
        return fail(closing_reason_.empty() ? "no match was played" : closing_reason_);
    const netplay::Ending ending = session_->ending().value_or(netplay::Ending::stopped);
    if (ending == netplay::Ending::disconnected)
        report.say("the match ended early: " + closing_reason_);
    report.add_world(context_->program, world());
    report.set("ending", json_quote(to_text(type_of<netplay::Ending>(), &ending)));
    report.set("matches", std::to_string(ended_));
    add_statistics(report, session_->statistics());
    report.set_difference(desync_ ? desync_->difference : std::nullopt);
    if (!desync_report_.empty()) {
        report.say(desync_report_.substr(0, desync_report_.size() - 1));
        report.fail_check();
    } else if (ending == netplay::Ending::desync) {
        report.say("the match ended because of another player's desync");
        report.fail_check();
    }
    const Result<> saved = arguments_.save.empty()
                               ? Result<>()
                               : write_output(Output::save, arguments_.save, save(context_->program.game, world()));
    return saved ? problem_ : saved;
}

} // namespace reprise::harness::detail
