// The commands that work on files and play no match of their own.
#include <reprise/core/files.hpp>
#include <reprise/script/library.hpp>

#include "core/internal/format.hpp"
#include "harness/commands.hpp"
#include "harness/outputs.hpp"
#include "sim/internal/files.hpp"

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

} // namespace

Result<Report> run_verify(const Context& context) {
    REPRISE_TRY(check_outputs(context.arguments));
    const std::string& path = context.arguments.first_file;
    Result<Replay> replay = read_file(path).and_then(
        [&](std::string bytes) { return Replay::open(context.program.game, std::move(bytes), context.files); });
    if (!replay)
        return fail(std::move(replay.error()), path);
    print_diagnostics(replay->warnings(), path);
    const std::size_t warned = replay->warnings().size();
    const Tick length = replay->last_tick() - replay->first_tick();
    const Tick ticks = context.arguments.ticks.value_or(length);
    if (ticks > length)
        return fail(format("--ticks asks for {}, and the replay has only {}", ticks, length), {path});

    constexpr Tick between_progress = 300;
    Result<std::optional<Replay::Mismatch>> mismatch;
    Tick done = 0;
    for (Progress progress;;) {
        done = std::min(done + between_progress, ticks);
        mismatch = replay->verify(replay->first_tick() + done);
        if (!mismatch || *mismatch || done == ticks)
            break;
        progress.show(done, ticks);
    }
    print_diagnostics(replay->warnings().subspan(warned), path);
    if (!mismatch)
        return fail(std::move(mismatch.error()), path);

    Report report;
    report.add_world(context.program, replay->world());
    report.set_difference(*mismatch ? (*mismatch)->at_keyframe : std::nullopt);
    if (*mismatch)
        report_mismatch(report, **mismatch);
    else
        report.say("verified: every recorded digest agrees");
    return report;
}

Result<Report> run_diff(const Context& context) {
    const Arguments& arguments = context.arguments;
    const Result<std::string> left = read_file(arguments.first_file);
    const Result<std::string> right = read_file(arguments.second_file);
    REPRISE_TRY(left);
    REPRISE_TRY(right);
    Report report;
    // For a diff, `ticks` and `digest` tell where the first file ends.
    const reprise::detail::LookAtWorld describe_end = [&](const World& world) {
        report.set("ticks", world.tick());
        report.set("digest", to_hex(world.digest()));
    };
    const Result<std::optional<Difference>> difference = reprise::detail::compare_files(
        context.program.game, {arguments.first_file, *left}, {arguments.second_file, *right}, context.files,
        arguments.json ? describe_end : nullptr);
    REPRISE_TRY(difference);
    report.set_difference(*difference);
    report.say(*difference ? "first difference at " + (*difference)->text() : "no difference");
    if (*difference)
        report.fail_check();
    return report;
}

Result<Report> run_catalogue(const Context& context) {
    const Arguments& arguments = context.arguments;
    std::string path = arguments.first_file;
    if (path.empty())
        path = (arguments.content.empty() ? "." : arguments.content) + "/catalogue.json";
    return write_output(Output::catalogue, path, script::Library::catalogue_json(context.files.content)).map([&] {
        Report report;
        report.say("wrote " + path);
        report.set("file", path);
        return report;
    });
}

} // namespace reprise::harness::detail
