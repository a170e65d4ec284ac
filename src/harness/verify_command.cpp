// `verify`: of one replay, or of a suite.
#include <iostream>
#include <map>

#include "core/internal/format.hpp"
#include "harness/outputs.hpp"
#include "harness/replay_files.hpp"

namespace reprise::harness::detail {
namespace {

std::string listed(std::span<const std::string> names) {
    constexpr std::size_t most_named = 20;
    std::string text;
    for (const std::string& name : names.first(std::min(names.size(), most_named)))
        text += (text.empty() ? "" : ", ") + name;
    return names.size() > most_named ? format("{} and {} more", text, names.size() - most_named) : text;
}

/// Adds how the game differs from the one that made the replay, and whether the match does.
void report_outcome(Report& report, const Replay& replay, Replay::Mismatch found) {
    if (!replay.content_changes().empty())
        report.say(format("content differs, and the match plays {}: {}",
                          found.plays_differently() ? "differently" : "the same", replay.content_changes()));
    const std::vector<std::string> not_compared = replay.not_compared();
    if (!not_compared.empty())
        report.say("not compared, since only one version has it: " + listed(not_compared));
    report.set("plays_the_same", !found.plays_differently());
    report.set("content_changes", replay.content_changes());
    report.set("not_compared", not_compared);
    report.set_difference(found.at_keyframe);
    const FaultLog faults = std::exchange(found.faults, {});
    if (found.plays_differently()) {
        report.fail_check();
        report.say("verify FAILED: " + found.text());
        report.set("agreed", found.agreed);
        report.set("differs", found.differs);
        report.set("field", found.field);
    }
    report.check_faults(faults);
}

/// Verifies so many ticks, in slices between which it shows the progress.
Result<std::optional<Replay::Mismatch>> verify_ticks(Replay& replay, Tick ticks) {
    constexpr Tick between_progress = 300;
    Tick done = 0;
    for (Progress progress;; progress.show(done, ticks)) {
        done = std::min(done + between_progress, ticks);
        Result<std::optional<Replay::Mismatch>> mismatch = replay.verify(replay.first_tick() + done);
        if (!mismatch || (*mismatch && (*mismatch)->plays_differently()) || done == ticks)
            return mismatch;
    }
}

/// In a suite `--ticks` is an upper limit, and the report's lines leave out how the match ended.
Result<Report> verify_file(const Context& context, const std::string& path, bool in_suite) {
    Result<Replay> replay = open_replay(context, path);
    REPRISE_TRY(replay);
    const Tick length = replay->last_tick() - replay->first_tick();
    const Result<Tick> ticks =
        in_suite ? std::min(context.arguments.ticks.value_or(length), length) : ticks_to_replay(context, *replay, path);
    REPRISE_TRY(ticks);
    // The report tells of other content, along with what came of it.
    for (const Diagnostic& warning : replay->warnings())
        if (replay->content_changes().empty() || !warning.message.ends_with(replay->content_changes()))
            print_diagnostics({&warning, 1}, path);
    Result<std::optional<Replay::Mismatch>> mismatch = verify_ticks(*replay, *ticks);
    if (!mismatch)
        return fail(std::move(mismatch.error()), path);

    Report report;
    report.add_world(context.program, replay->world());
    if (in_suite)
        report.forget_lines();
    else if (*mismatch)
        print_faults((*mismatch)->faults.first());
    report_outcome(report, *replay, mismatch->value_or(Replay::Mismatch{.differs = -1}));
    if (report.is_ok() && !in_suite)
        report.say("verified: it plays as it was recorded");
    return report;
}

/// Whatever goes wrong with one file of a suite is that file's failure.
Report verify_in_suite(const Context& context, const ReplayFile& file) {
    Result<Report> report = fail(file.problem);
    try {
        if (file.problem.empty())
            report = verify_file(context, file.path, true);
    } catch (const WorldStopped& stopped) {
        report = fail(stopped.what());
    }
    if (report)
        return std::move(*report);
    // The suite's report names the file already.
    for (Diagnostic& diagnostic : report.error().diagnostics)
        if (diagnostic.location.file == file.path)
            diagnostic.location = {};
    Report failed;
    failed.fail_check();
    failed.say(report.error().text());
    failed.set("error", report.error().text());
    return failed;
}

/// The lines, each moved to the right, without the last line end.
std::string indented(std::string_view lines) {
    std::string text = "  ";
    for (const char letter : lines.substr(0, lines.size() - 1))
        text += letter == '\n' ? std::string_view("\n  ") : std::string_view(&letter, 1);
    return text;
}

std::string count_of_replays(std::size_t count) {
    return format("{} {}", count, count == 1 ? "replay" : "replays");
}

// One change to the game gives most replays the same remarks, so those of the replays that pass are told once.
Report verify_suite(const Context& context, std::span<const ReplayFile> files) {
    Report suite;
    JsonOutput results = JsonOutput::array();
    std::map<std::string, std::size_t> remarks;
    std::size_t failed = 0;
    std::int64_t ticks = 0;
    for (const ReplayFile& file : files) {
        const Report report = verify_in_suite(context, file);
        results.push_back({{"file", file.path}});
        results.back().update(report.json());
        failed += report.is_ok() ? 0 : 1;
        ticks += report.json().value("ticks", 0);
        std::cerr << format("[{}/{}] {}: {}\n", results.size(), files.size(), file.path,
                            report.is_ok() ? "ok" : "FAILED");
        if (!report.is_ok())
            suite.say(file.path + ":\n" + indented(report.lines()));
        else if (!report.lines().empty())
            ++remarks[report.lines()];
    }
    for (const auto& [lines, alike] : remarks)
        suite.say(format("{} that passed:\n{}", count_of_replays(alike), indented(lines)));
    const std::string count = count_of_replays(files.size());
    suite.say(failed == 0 ? format("verified: {}, {} ticks", count, ticks)
                          : format("verify FAILED: {} of {}", failed, count));
    if (failed != 0)
        suite.fail_check();
    suite.set("passed", files.size() - failed);
    suite.set("failed", failed);
    suite.set("ticks", ticks);
    suite.set("files", std::move(results));
    return suite;
}

} // namespace

Result<Report> run_verify(const Context& context) {
    REPRISE_TRY(check_outputs(context.arguments));
    const std::vector<std::string>& paths = context.arguments.replays;
    if (paths.size() == 1 && !is_folder(paths.front()))
        return verify_file(context, paths.front(), false);
    return find_replays(paths).map([&](const std::vector<ReplayFile>& files) { return verify_suite(context, files); });
}

} // namespace reprise::harness::detail
