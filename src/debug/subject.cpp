#include "debug/subject.hpp"

#include "core/format.hpp"
#include "script/trial.hpp"
#include "sim/input_codec.hpp"
#include "sim/replay_index.hpp"

namespace reprise::debug {
namespace {

Subject subject_of(World first, const Debuggee& debuggee, std::function<Result<World>()> restart) {
    const Tick tick = first.tick();
    return {.first = std::move(first), .restart = std::move(restart), .tape = Tape(tick), .debuggee = debuggee};
}

void add_file(Subject& subject, std::span<const Diagnostic> warnings, std::string_view file) {
    subject.files.emplace_back(file);
    for (Diagnostic warning : warnings) {
        warning.location.file = file;
        subject.warnings.push_back(std::move(warning));
    }
}

/// Reads the input without simulating it, which `Replay` cannot.
Result<> read_recording(Subject& subject, std::string_view bytes) {
    using namespace reprise::detail;
    const Result<ReplayIndex> index = read_chunks(FileKind::replay, bytes).and_then(ReplayIndex::of);
    if (!index)
        return fail(index.error());
    for (const ReplayIndex::Run& run : index->runs) {
        Decoder decoder(run.inputs, subject.first.content());
        TickInput input = subject.first.blank_input();
        while (subject.tape.end() < run.to) {
            read_input(decoder, input);
            if (!decoder.ok())
                return fail(format("the input of tick {} cannot be read: {}", subject.tape.end(),
                                   decoder.result().error().text()));
            subject.tape.append(input);
        }
        subject.digests[run.to] = run.digest;
    }
    subject.length = index->last_tick() - index->first_tick();
    return {};
}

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

} // namespace

Result<Subject> replay_subject(const Debuggee& debuggee, const ContentLoader& load, NamedBytes file) {
    const auto open = [game = debuggee.game, load, name = std::string(file.name), bytes = std::string(file.bytes)] {
        return load().and_then([&](const Content& content) -> Result<Replay> {
            Result<Replay> replay = Replay::open(game, bytes, {content, 0, true});
            return replay ? std::move(replay) : fail(std::move(replay.error()), name);
        });
    };
    Result<Replay> replay = open();
    if (!replay)
        return fail(std::move(replay.error()));
    Subject subject = subject_of(replay->world().clone(), debuggee,
                                 [open] { return open().map([](Replay again) { return again.world().clone(); }); });
    add_file(subject, replay->warnings(), file.name);
    if (Result<> read = read_recording(subject, file.bytes); !read)
        return fail(std::move(read.error()), file.name);
    return subject;
}

Subject match_subject(const Debuggee& debuggee, World first, MatchPlan plan) {
    Subject subject = subject_of(std::move(first), debuggee, std::move(plan.start));
    subject.length = std::min(plan.ticks, most_ticks);
    subject.play = std::move(plan.play);
    return subject;
}

Result<Subject> saves_subject(const Debuggee& debuggee, const ContentLoader& load, std::span<const NamedBytes> files) {
    REPRISE_EXPECTS(files.size() == 1 || files.size() == 2, "the debugger shows one save, or two");
    const Result<Content> content = load();
    if (!content)
        return fail(content.error());
    std::optional<Subject> subject;
    for (const NamedBytes file : files) {
        Result<Loaded> loaded = reprise::load(debuggee.game, file.bytes, {*content, 0, true});
        if (!loaded)
            return fail(std::move(loaded.error()), file.name);
        if (subject)
            subject->counterpart = std::move(loaded->world);
        else
            subject = subject_of(std::move(loaded->world), debuggee, nullptr);
        add_file(*subject, loaded->warnings, file.name);
    }
    return std::move(*subject);
}

Result<Subject> trial_subject(const ContentLoader& load, const TrialPlan& plan) {
    const auto start = [load, plan] {
        return load().and_then([&](Content content) { return start_trial(std::move(content), plan); });
    };
    return start().map([&](World first) {
        Subject subject = subject_of(std::move(first), {}, start);
        subject.length = plan.ticks;
        for (const TickInput blank = subject.first.blank_input(); subject.tape.end() < plan.ticks;)
            subject.tape.append(blank);
        return subject;
    });
}

} // namespace reprise::debug
