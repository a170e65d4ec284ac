#include <reprise/core/files.hpp>

#include "core/format.hpp"
#include "ecs/internal/control.hpp"
#include "harness/content_watch.hpp"
#include "harness/new_match.hpp"
#include "harness/outputs.hpp"
#include "harness/players.hpp"

namespace reprise::harness::detail {
namespace {

Request offline_request(const Context& context, const Players& players) {
    return {context.arguments.seed.value_or(0), players.sources()};
}

Result<World> saved_world(const Context& context) {
    const std::string& path = context.arguments.load;
    Result<Loaded> loaded = read_file(path).and_then(
        [&](const std::string& bytes) { return load(context.program.game, bytes, context.files); });
    if (!loaded)
        return fail(std::move(loaded.error()), path);
    print_diagnostics(loaded->warnings, path);
    return std::move(loaded->world);
}

/// What `play` and `synctest` share: the players' input, the recording, and when to stop.
class Run {
public:
    Run(const Context& context, Players players, const World& world)
        : input(world.blank_input()), context_(&context), players_(std::move(players)), world_(&world) {}

    Result<> begin() {
        const Arguments& arguments = context_->arguments;
        faults_.look(*world_);
        Result<> ready = players_.load_traces(arguments, *world_).and_then([&] { return check_outputs(arguments); });
        if (ready && arguments.ticks > max_tick - world_->tick())
            return fail(format("--ticks would pass tick {}, where a world ends", max_tick));
        return ready;
    }

    /// `simulate` steps the world, and says whether that went well.
    template <class Simulate>
    Result<> step(Simulate simulate) {
        Result<> done = players_.fill(*world_, simulated_, input).and_then([&] { return start_recording(); });
        if (!done)
            return done;
        stopped_ = !simulate();
        ++simulated_;
        if (plain_world_)
            plain_world_->step(input);
        if (recorder_)
            done = recorder_->record(input, recorded_world());
        input.clear_events();
        faults_.look(*world_);
        return done;
    }

    template <class Simulate>
    Result<> run_headless(Simulate simulate) {
        const auto& finished = context_->program.finished;
        std::optional<Tick> total = context_->arguments.ticks ? context_->arguments.ticks : players_.longest_trace();
        if (!total && !finished)
            total = ticks_per_minute;
        const Tick limit = std::min(total.value_or(ticks_per_hour), max_tick - world_->tick());
        Result<> stepped;
        for (Progress progress; stepped && !stopped_ && simulated_ < limit && (total || !finished(*world_));) {
            stepped = step(simulate);
            progress.show(simulated_, total);
        }
        return stepped;
    }

    /// Writes the save, ends the replay and fills in the report. It tries both files even if one fails.
    Result<> end(Report& report) {
        const std::string& path = context_->arguments.save;
        Result<> saved =
            path.empty() ? Result<>() : write_output(Output::save, path, save(context_->program.game, *world_));
        Result<> recorded =
            start_recording().and_then([&] { return recorder_ ? recorder_->finish(recorded_world()) : Result<>(); });
        report.add_world(context_->program, *world_);
        if (faults_.count() != 0)
            report.say(format("{} faults", faults_.count()));
        report.set("simulated", simulated_);
        report.set("faults", faults_.count());
        return saved ? recorded : saved;
    }

    [[nodiscard]] Players& players() { return players_; }
    [[nodiscard]] bool is_recording() const { return !context_->arguments.record.empty(); }
    [[nodiscard]] bool has_simulated() const { return simulated_ != 0; }
    [[nodiscard]] bool reached_ticks() const {
        return context_->arguments.ticks && simulated_ >= *context_->arguments.ticks;
    }

    TickInput input;

private:
    // The recording starts as late as it can, so that a run which fails before its first tick leaves an old replay
    // alone.
    Result<> start_recording() {
        if (recorder_ || !is_recording())
            return {};
        if (context_->arguments.command == Command::synctest)
            plain_world_ = world_->clone();
        return Recorder::start(context_->program.game, *world_, context_->arguments.record).map([&](Recorder recorder) {
            recorder_ = std::move(recorder);
        });
    }

    [[nodiscard]] const World& recorded_world() const { return plain_world_ ? *plain_world_ : *world_; }

    const Context* context_;
    Players players_;
    const World* world_;
    std::optional<Recorder> recorder_;
    /// A sync test records this copy, which is never rewound, since a failure leaves the test's own world in the past.
    std::optional<World> plain_world_;
    FaultWatch faults_;
    Tick simulated_ = 0;
    bool stopped_ = false;
};

class PlayedMatch final : public Match {
public:
    PlayedMatch(const Context& context, World& world, Run& run) : world_(&world), run_(&run), watch_(context) {}

    World& world() override { return *world_; }
    [[nodiscard]] Source source(int player) const override {
        REPRISE_EXPECTS(player >= 0 && player < world_->players(), "there is no such player");
        return run_->players().sources()[static_cast<std::size_t>(player)];
    }
    TickInput& input() override { return run_->input; }
    void take_over(int player) override { run_->players().take_over(player); }
    [[nodiscard]] bool over() const override { return run_->reached_ticks(); }

    // A window that catches up with several steps must not overshoot `--ticks`.
    Result<> step() override {
        watch_.poll(*world_, run_->is_recording());
        return over() ? Result<>() : run_->step([&] { return simulate(); });
    }

    Result<> restore(const World& other) override {
        if (run_->is_recording())
            return fail("a match that is being recorded cannot go back");
        world_->restore(other);
        return {};
    }

    bool simulate() {
        world_->step(run_->input);
        return true;
    }

private:
    World* world_;
    Run* run_;
    ContentWatch watch_;
};

} // namespace

Result<Report> run_play(const Context& context) {
    const bool has_window = opens_window(context);
    Result<Players> players = Players::choose(context.program, context.arguments, has_window);
    REPRISE_TRY(players);
    Result<World> world = !context.arguments.load.empty()
                              ? saved_world(context)
                              : new_match_world(context, offline_request(context, *players));
    REPRISE_TRY(world);

    Run run(context, std::move(*players), *world);
    REPRISE_TRY(run.begin());
    PlayedMatch match(context, *world, run);
    const Result<> played =
        has_window ? context.program.window(match) : run.run_headless([&] { return match.simulate(); });
    if (!played && !run.has_simulated())
        return fail(played.error());
    Report report;
    const Result<> ended = run.end(report);
    REPRISE_TRY(played);
    REPRISE_TRY(ended);
    return report;
}

Result<Report> run_synctest(const Context& context) {
    const Tick depth = context.arguments.depth;
    Result<Players> players = Players::choose(context.program, context.arguments, false);
    REPRISE_TRY(players);
    Result<SyncTest> test =
        !context.arguments.load.empty()
            ? saved_world(context).and_then([&](const World& world) { return SyncTest::start(world, depth); })
            : new_match_options(context, offline_request(context, *players)).and_then([&](WorldOptions options) {
                  return SyncTest::start(context.program.game, std::move(options), depth);
              });
    REPRISE_TRY(test);

    Run run(context, std::move(*players), test->world());
    Report report;
    const Result<> done = run.begin().and_then([&] {
        return run.run_headless([&] {
            test->step(run.input);
            return !test->failure();
        });
    });
    test->compare_fully();
    REPRISE_TRY(done);
    REPRISE_TRY(run.end(report));

    report.set("depth", depth);
    report.set("resimulated", test->resimulated_ticks());
    report.set_difference(test->failure());
    if (test->failure()) {
        report.say("sync test FAILED at " + test->failure()->text());
        report.say(test->failed_after_loading() ? "(the second value is from a world that was saved and loaded)"
                                                : "(the first value is from the world that was never rewound)");
        report.fail_check();
    } else {
        report.say(format("sync test passed: rewound {} ticks on every tick, and simulated {} again with no difference",
                          depth, test->resimulated_ticks()));
    }
    return report;
}

} // namespace reprise::harness::detail
