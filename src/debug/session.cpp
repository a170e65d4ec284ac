#include "debug/internal/session.hpp"

#include "script/internal/trial.hpp"
#include "sim/internal/files.hpp"

namespace reprise::debug::detail {
namespace {

Result<World> start_trial(Content content, const TrialPlan& plan) {
    const Result<Ref<script::Graph>> graph = script::Graph::add_to(content, plan.files, plan.graph);
    REPRISE_TRY(graph);
    std::vector<script::detail::TimedSetting> settings;
    for (const std::string& text : plan.settings) {
        const Result<script::detail::TimedSetting> setting = script::detail::TimedSetting::parse(content[*graph], text);
        if (!setting)
            return fail("the input " + setting.error().text());
        settings.push_back(*setting);
    }
    return script::detail::start_trial({.content = std::move(content)}, *graph, std::move(settings));
}

Result<Session> open_replay(const Game& game, const std::vector<std::string>& buttons, const ContentLoader& load,
                            NamedBytes file) {
    const auto open = [game, buttons, load, name = std::string(file.name), bytes = std::string(file.bytes)] {
        return load().and_then([&](const Content& content) {
            return Run::open_replay(game, {name, bytes}, {content, buttons});
        });
    };
    const auto restart = [open] { return open().map([](const Run& again) { return again.world().clone(); }); };
    return open().map([&](Run run) { return Session(std::move(run), restart); });
}

} // namespace

Session::Session(Run run, WorldMaker restart) : original_(std::move(run)), restart_(std::move(restart)) {}

Session::Session(Run left, Run right) : original_(std::move(left)), edited_(std::move(right)), is_dump_(true) {
    std::vector<Diagnostic>& warnings = playback().recording()->warnings;
    warnings.insert(warnings.begin(), original_.warnings().begin(), original_.warnings().end());
    compare_frontier();
}

// The edited run follows the original one tick by tick, so that each of its ticks can be compared when it is new.
void Session::work(const std::function<bool()>& keep_going) {
    while (!finished()) {
        if (edited_ && playback().reached() < other()->reached()) {
            playback().advance();
            compare_frontier();
        } else {
            Playback::of(original_).advance();
        }
        if (!keep_going())
            break;
    }
}

// The two saves of a dump may be of different ticks.
void Session::seek_other(Tick tick) {
    other()->at(is_dump_ ? original_.first_tick() : tick);
}

void Session::compare_frontier() {
    constexpr std::size_t most = 6;
    if (first_difference_)
        return;
    const Tick tick = playback().reached();
    seek_other(tick);
    first_changes_ = changes_between(*other(), playback(), playback().frontier(), most);
    if (!first_changes_.empty())
        first_difference_ = tick;
}

std::vector<Change> Session::changes_at(Tick tick, std::size_t most) {
    playback().at(tick);
    seek_other(tick);
    return changes(original_, run(), most);
}

void Session::reload() {
    if (!restart_)
        return;
    const Result<World> start = restart_();
    broken_ = start ? Error() : start.error();
    if (!start || start->content().build_hash() == run().world().content().build_hash())
        return;
    ++revision_;
    first_difference_.reset();
    edited_.reset();
    if (start->content().build_hash() == original_.world().content().build_hash())
        return;
    edited_ = Playback::start(*start, playback().recording());
    compare_frontier();
}

void Session::accept_edit() {
    if (!edited_ || is_dump_)
        return;
    ++revision_;
    first_difference_.reset();
    playback().recording()->replay.reset();
    original_ = std::move(*edited_);
    edited_.reset();
}

Result<Session> open_files(const Game& game, const std::vector<std::string>& buttons, const ContentLoader& load,
                           std::span<const NamedBytes> files) {
    REPRISE_EXPECTS(files.size() == 1 || files.size() == 2, "the debugger shows one file, or two");
    if (files.size() == 1 && reprise::detail::kind_of_file(files[0].bytes) != reprise::detail::FileKind::save)
        return open_replay(game, buttons, load, files[0]);
    const Result<Content> content = load();
    REPRISE_TRY(content);
    Result<Run> left = Run::open_save(game, files[0], {*content, buttons});
    REPRISE_TRY(left);
    if (files.size() == 1)
        return Session(std::move(*left));
    return Run::open_save(game, files[1], {*content, buttons}).map([&](Run right) {
        return Session(std::move(*left), std::move(right));
    });
}

Session open_match(const World& first, Tick ticks, InputSource play, WorldMaker restart,
                   std::vector<std::string> buttons) {
    const Tick last = first.tick() - 1 + std::min(ticks, most_ticks);
    Recording recording{Tape(first.tick()), last, std::move(play), {}, -1, std::move(buttons)};
    return Session(Playback::start(first, std::make_shared<Recording>(std::move(recording))), std::move(restart));
}

Result<Session> open_trial(const ContentLoader& load, const TrialPlan& plan) {
    const auto start = [load, plan] {
        return load().and_then([&](Content content) { return start_trial(std::move(content), plan); });
    };
    return start().map([&](const World& first) {
        Session session = open_match(first, plan.ticks, {}, start);
        // Its length is known, so the page can show all of it before it has been simulated.
        Tape& tape = session.playback().recording()->tape;
        for (const TickInput blank = first.blank_input(); tape.end() <= session.last();)
            tape.append(blank);
        return session;
    });
}

} // namespace reprise::debug::detail
