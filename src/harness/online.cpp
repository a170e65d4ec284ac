#include "harness/online.hpp"

#include <cmath>
#include <filesystem>
#include <iostream>

#include <reprise/core/files.hpp>
#include <reprise/core/text.hpp>

#include "core/internal/format.hpp"
#include "core/internal/paths.hpp"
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
    REPRISE_TRY(text);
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
        REPRISE_TRY(write_file(path, ""));
    if (fs::is_regular_file(to_path(path), ignored))
        fs::permissions(to_path(path), fs::perms::owner_read | fs::perms::owner_write, ignored);
    return write_file(path, ticket.empty() ? "" : ticket + "\n");
}

/// `F.replay` for the first, then `F-2.replay` and so on.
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
    report.set("ping_ms", ping);
    report.set("loss_percent", std::round(statistics.loss * 1000) / 10);
    report.set("rollbacks", statistics.rollbacks);
    report.set("deepest_rollback", statistics.deepest_rollback);
    report.set("stalled_ticks", statistics.stalled_ticks);
    report.set("comparisons", statistics.comparisons);
    report.set("rejected", statistics.rejected);
}

} // namespace

Online::Online(const Context& context, Arguments arguments, bool has_window, netplay::Transport& transport, Clock clock)
    : context_(&context), arguments_(std::move(arguments)), has_window_(has_window), transport_(&transport),
      clock_(std::move(clock)) {}

// A guest learns its slots only when the host admits it, so its flags may name the wrong ones. A local player takes its
// slot's flag if there is one, or else the next flag that names a remote slot. Failing that, the first local player
// gets the keyboard if there is a window, and the others are bots.
Result<> Online::assign_sources(int players, const std::function<bool(int)>& is_local, const World* world) {
    std::vector<std::string> spare;
    for (int player = static_cast<int>(arguments_.players.size()) - 1; player >= 0; --player)
        if (!is_local(player) && !arguments_.players[player].empty())
            spare.push_back(arguments_.players[player]);
    Arguments assigned = arguments_;
    assigned.players.resize(static_cast<std::size_t>(players));
    bool is_first = true;
    for (int player = 0; player < players; ++player) {
        std::string& who = assigned.players[player];
        if (!is_local(player)) {
            who = "bot";
        } else if (const bool has_keys = std::exchange(is_first, false) && has_window_; who.empty()) {
            who = !spare.empty() ? spare.back() : has_keys ? "keys" : "bot";
            spare.resize(spare.empty() ? 0 : spare.size() - 1);
        }
    }
    return Players::choose(context_->program, assigned, has_window_).and_then([&](Players chosen) {
        for (int player = 0; player < players; ++player)
            if (!is_local(player))
                chosen.set_remote(player);
        const auto is_person = [](Source source) { return source == Source::keys || source == Source::pad; };
        has_people_ = std::any_of(chosen.sources().begin(), chosen.sources().end(), is_person);
        players_ = std::move(chosen);
        return world != nullptr ? players_.load_traces(assigned, *world) : Result<>();
    });
}

// It sets up a match and throws it away, so that a mistake in a trace, a pick or a path shows before other players wait
// for this machine.
Result<> Online::check_before_connecting() {
    const int players = static_cast<int>(arguments_.players.size());
    const auto is_local = [&](int player) { return player < arguments_.local_players; };
    REPRISE_TRY(check_outputs(arguments_));
    REPRISE_TRY(assign_sources(players, is_local, nullptr));
    return new_match_world(*context_, {0, players_.sources(), std::vector(arguments_.players.size(), arguments_.pick)})
        .and_then([&](const World& world) { return assign_sources(players, is_local, &world); });
}

Result<> Online::open(std::optional<netplay::Address> host, netplay::Options options) {
    REPRISE_TRY(check_before_connecting());
    Result<std::string> ticket = read_ticket(host ? arguments_.ticket : "");
    REPRISE_TRY(ticket);
    if (host && !arguments_.ticket.empty())
        REPRISE_TRY(write_ticket(arguments_.ticket, *ticket));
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
    return players_.sources()[static_cast<std::size_t>(player)];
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
        problem_ = players_.fill(world(), world().tick(), input);
}

Result<> Online::record() {
    if (arguments_.record.empty() || over())
        return {};
    const std::string path = numbered(arguments_.record, ++recordings_);
    // Even the first path is checked again, since another file may have taken it while the lobby was open.
    return check_output(Output::replay, path).and_then([&] { return session_->record(path); });
}

Result<> Online::handle(const netplay::Event& event) {
    using Kind = netplay::Event::Kind;
    const auto say = [&](const std::string& line) { return notify ? notify(line) : void(); };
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
        finished_ = context_->program.finished;
        input_ = world().blank_input();
        return assign_sources(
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
    case Kind::fault:
        if (prints_faults)
            std::cerr << "fault: " + event.text + '\n';
        break;
    }
    return {};
}

Result<> Online::start_if_ready() {
    Request request{arguments_.seed.value_or(0) + static_cast<std::uint64_t>(started_), players_.sources()};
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
    // A guest's pick must not be able to stop the host, so remote picks are dropped one by one until the set-up works.
    for (int player = 0; player < session_->players() && !options; ++player) {
        if (!session_->is_local(player))
            request.picks[player].clear();
        options = new_match_options(*context_, request);
    }
    REPRISE_TRY(options);

    std::optional<Tick> ticks = arguments_.ticks;
    if (const std::optional<Tick> trace = players_.longest_trace(); !ticks && !has_window_ && trace)
        ticks = *trace + arguments_.delay;
    if (!ticks && !has_window_ && !context_->program.finished)
        ticks = ticks_per_minute;
    REPRISE_TRY(session_->start({request.seed, std::move(options->setup), ticks}));
    return handle({netplay::Event::Kind::started});
}

Result<> Online::update() {
    const auto read = [this](TickInput& input) { read_input(input); };
    for (const netplay::Event& event : session_->update(*transport_, clock_(), read))
        // The host has handled its own `started` in `start_if_ready`, before the first tick.
        if (!is_host_ || event.kind != netplay::Event::Kind::started)
            REPRISE_TRY(handle(event));
    // A guest whose --ticks differs from the host's leaves once it has confirmed that many.
    if (!is_host_ && !over() && arguments_.ticks && session_->confirmed_tick() >= *arguments_.ticks &&
        session_->match_ticks() != arguments_.ticks)
        leave();
    if (session_->phase() != netplay::Phase::lobby || closed())
        return {};
    for (int player = 0; player < session_->players() && (picks_alone || !has_people_); ++player)
        if (session_->is_local(player) && !picks_[player])
            static_cast<void>(pick(player, arguments_.pick));
    return is_host_ && !delays_start ? start_if_ready() : Result<>();
}

Result<> Online::report(Report& report) {
    if (!input_)
        return fail(closing_reason_.empty() ? "no match was played" : closing_reason_);
    const netplay::Ending ending = session_->ending().value_or(netplay::Ending::stopped);
    if (ending == netplay::Ending::disconnected)
        report.say("the match ended early: " + closing_reason_);
    report.add_world(context_->program, world());
    report.set("ending", to_text(type_of<netplay::Ending>(), &ending));
    report.set("matches", ended_);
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
