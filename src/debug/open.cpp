#include "debug/internal/open.hpp"

#include "script/internal/trial.hpp"
#include "sim/internal/files.hpp"

namespace reprise::debug::detail {
namespace {

Result<World> start_trial(Content content, const TrialPlan& plan) {
    const Result<Ref<script::Graph>> graph = script::Graph::add_to(content, plan.files, plan.graph);
    if (!graph)
        return fail(graph.error());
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

Session open_match(const World& first, MatchPlan plan) {
    Recording recording{.tape = Tape(first.tick()),
                        .last = first.tick() - 1 + std::min(plan.ticks, most_ticks),
                        .play = std::move(plan.play),
                        .buttons = std::move(plan.buttons)};
    return Session(Playback::start(first, std::make_shared<Recording>(std::move(recording))), std::move(plan.start));
}

Result<Session> open_trial(const ContentLoader& load, const TrialPlan& plan) {
    const auto start = [load, plan] {
        return load().and_then([&](Content content) { return start_trial(std::move(content), plan); });
    };
    return start().map([&](const World& first) {
        Session session = open_match(first, {start, plan.ticks});
        // Its length is known, so the page can show all of it before it has been simulated.
        Tape& tape = session.playback().recording()->tape;
        for (const TickInput blank = first.blank_input(); tape.end() <= session.last();)
            tape.append(blank);
        return session;
    });
}

} // namespace reprise::debug::detail
