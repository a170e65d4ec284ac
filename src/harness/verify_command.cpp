// `verify`: of one replay, or of a suite.
#include <iostream>

#include "core/internal/format.hpp"
#include "harness/outputs.hpp"
#include "harness/replay_files.hpp"

namespace reprise::harness::detail {
namespace {

void report_mismatch(Report& report, const Replay::Mismatch& mismatch) {
    report.fail_check();
    report.set("agreed", mismatch.agreed);
    report.set("differs", mismatch.differs);
    report.say(mismatch.agreed < 0
                   ? format("verify FAILED: the digest differs from the start, after {} ticks", mismatch.differs)
                   : format("verify FAILED: the digest agrees after {} ticks, and differs after {}", mismatch.agreed,
                            mismatch.differs));
    if (mismatch.at_keyframe)
        report.say(format("at the next keyframe, recorded against simulated: {}", mismatch.at_keyframe->text()));
}

/// Verifies so many ticks, in slices between which it shows the progress.
Result<std::optional<Replay::Mismatch>> verify_ticks(Replay& replay, Tick ticks) {
    constexpr Tick between_progress = 300;
    Tick done = 0;
    for (Progress progress;; progress.show(done, ticks)) {
        done = std::min(done + between_progress, ticks);
        Result<std::optional<Replay::Mismatch>> mismatch = replay.verify(replay.first_tick() + done);
        if (!mismatch || *mismatch || done == ticks)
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
    const std::size_t warned = replay->warnings().size();
    Result<std::optional<Replay::Mismatch>> mismatch = verify_ticks(*replay, *ticks);
    print_diagnostics(replay->warnings().subspan(warned), path);
    if (!mismatch)
        return fail(std::move(mismatch.error()), path);

    Report report;
    report.add_world(context.program, replay->world());
    if (in_suite)
        report.forget_lines();
    report.set_difference(*mismatch ? (*mismatch)->at_keyframe : std::nullopt);
    if (*mismatch)
        report_mismatch(report, **mismatch);
    FaultLog faults;
    faults.collect(replay->world());
    if (!in_suite)
        print_faults(faults.first());
    report.check_faults(faults);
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

std::string indented(std::string_view lines) {
    std::string text;
    for (const char letter : lines.substr(0, lines.size() - 1))
        text += letter == '\n' ? std::string_view("\n  ") : std::string_view(&letter, 1);
    return "  " + text;
}

Report verify_suite(const Context& context, std::span<const ReplayFile> files) {
    Report suite;
    JsonOutput results = JsonOutput::array();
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
        if (!report.lines().empty())
            suite.say(file.path + ":\n" + indented(report.lines()));
    }
    const std::string count = format("{} {}", files.size(), files.size() == 1 ? "replay" : "replays");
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
