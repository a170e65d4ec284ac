#include <iostream>

#include <reprise/core/files.hpp>

#include "core/internal/format.hpp"
#include "core/internal/paths.hpp"
#include "ecs/internal/control.hpp"
#include "ecs/internal/step_watch.hpp"
#include "harness/fresh_process.hpp"
#include "harness/new_match.hpp"
#include "harness/outputs.hpp"
#include "harness/players.hpp"
#include "harness/replay_files.hpp"

namespace reprise::harness::detail {
namespace {

Result<World> saved_world(const Context& context) {
    const std::string& path = context.arguments.load;
    Result<Loaded> loaded = read_file(path).and_then(
        [&](const std::string& bytes) { return load(context.program.game, bytes, context.files); });
    if (!loaded)
        return fail(std::move(loaded.error()), path);
    print_diagnostics(loaded->warnings, path);
    return std::move(loaded->world);
}

/// The players of an offline match, and its world if that comes from a save.
struct Lineup {
    Players players;
    std::optional<World> saved;

    [[nodiscard]] static Result<Lineup> choose(const Context& context, bool has_window) {
        if (context.arguments.load.empty())
            return Players::choose(context.program, context.arguments, has_window).map([](Players chosen) {
                return Lineup{std::move(chosen)};
            });
        Result<World> world = saved_world(context);
        REPRISE_TRY(world);
        return Players::choose_for(*world, context.program, context.arguments, has_window).map([&](Players chosen) {
            return Lineup{std::move(chosen), std::move(*world)};
        });
    }

    [[nodiscard]] Request request(const Context& context) const {
        return {context.arguments.seed.value_or(0), players.sources()};
    }
};

/// What `play` and `synctest` share: the players' input, the recording, and when to stop.
class Run {
public:
    /// Steps the world with the input, or with a replay's, which it then puts in its place. It returns false to stop
    /// the run.
    using Simulate = std::function<Result<bool>(TickInput& input)>;

    Run(const Context& context, Players chosen, const World& world, Simulate simulate)
        : input(world.blank_input()), players(std::move(chosen)), ticks(context.arguments.ticks), context_(&context),
          world_(&world), simulate_(std::move(simulate)) {}

    Result<> begin() {
        const Arguments& arguments = context_->arguments;
        print_faults(faults.collect(*world_));
        if (!is_replay())
            REPRISE_TRY(players.load_traces(arguments, *world_));
        REPRISE_TRY(check_outputs(arguments));
        if (ticks > max_tick - world_->tick())
            return fail(format("--ticks would pass tick {}, where a world ends", max_tick));
        return {};
    }

    Result<> step() {
        REPRISE_TRY(players.fill(*world_, simulated_, input));
        REPRISE_TRY(start_recording());
        const Result<bool> goes_on = simulate_(input);
        REPRISE_TRY(goes_on);
        stopped_ = !*goes_on;
        ++simulated_;
        if (plain_world_)
            plain_world_->step(input);
        Result<> recorded = recorder_ ? recorder_->record(input, recorded_world()) : Result<>();
        input.clear_events();
        print_faults(faults.collect(*world_));
        for (const Fault& notice : world_->notices())
            if (notice.tick == world_->tick() - 1)
                std::cerr << "notice: " + notice.text() + '\n';
        return recorded;
    }

    Result<> run_headless() {
        const auto& finished = context_->program.finished;
        std::optional<Tick> total = ticks ? ticks : players.longest_trace();
        if (!total && !finished)
            total = ticks_per_minute;
        const Tick limit = std::min(total.value_or(ticks_per_hour), max_tick - world_->tick());
        for (Progress progress; !stopped_ && simulated_ < limit && (total || !finished(*world_));) {
            REPRISE_TRY(step());
            progress.show(simulated_, total);
        }
        return {};
    }

    /// Writes the save, ends the replay and fills in the report but for the faults. It tries both files even if one
    /// fails.
    Result<> end(Report& report) {
        const std::string& path = context_->arguments.save;
        Result<> saved =
            path.empty() ? Result<>() : write_output(Output::save, path, save(context_->program.game, *world_));
        Result<> recorded =
            start_recording().and_then([&] { return recorder_ ? recorder_->finish(recorded_world()) : Result<>(); });
        report.add_world(context_->program, *world_);
        report.set("simulated", simulated_);
        return saved ? recorded : saved;
    }

    [[nodiscard]] bool is_recording() const { return !context_->arguments.record.empty(); }
    [[nodiscard]] bool has_simulated() const { return simulated_ != 0; }
    [[nodiscard]] bool is_replay() const { return !context_->arguments.first_file.empty(); }
    [[nodiscard]] bool reached_ticks() const { return ticks && simulated_ >= *ticks; }

    TickInput input;
    Players players;
    std::optional<Tick> ticks; ///< How many to simulate, if that is settled.
    FaultLog faults;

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
    const World* world_;
    Simulate simulate_;
    std::optional<Recorder> recorder_;
    /// A sync test records this copy, which is never rewound, since a failure leaves the test's own world in the past.
    std::optional<World> plain_world_;
    Tick simulated_ = 0;
    bool stopped_ = false;
};

/// A hash of the names, sizes and times of a folder's files. It is a sum, so the order of the listing does not matter.
std::uint64_t folder_stamp(const std::string& folder) {
    namespace fs = std::filesystem;
    constexpr int most_files = 10'000;
    std::uint64_t stamp = 0;
    std::error_code failed;
    fs::recursive_directory_iterator file(to_path(folder), fs::directory_options::skip_permission_denied, failed);
    for (int count = 0; !failed && file != fs::recursive_directory_iterator() && count < most_files; ++count) {
        stamp += combine(fs::hash_value(file->path()), file_stamp(file->path()));
        file.increment(failed);
    }
    return stamp;
}

/// An offline match as a window drives it. It reloads the content when the content folder changes.
class PlayedMatch final : public Match {
public:
    PlayedMatch(const Context& context, World& world, Run& run)
        : context_(&context), world_(&world), run_(&run), stamp_(folder_stamp(context.arguments.content)) {}

    World& world() override { return *world_; }
    [[nodiscard]] Source source(int player) const override {
        REPRISE_EXPECTS(player >= 0 && player < world_->players(), "there is no such player");
        return run_->players.sources()[static_cast<std::size_t>(player)];
    }
    TickInput& input() override { return run_->input; }
    void take_over(int player) override { run_->players.take_over(player); }
    [[nodiscard]] bool over() const override { return run_->reached_ticks(); }

    // A window that catches up with several steps must not overshoot `--ticks`.
    Result<> step() override {
        watch_content();
        return over() ? Result<>() : run_->step();
    }

    Result<> restore(const World& other) override {
        if (run_->is_recording())
            return fail("a match that is being recorded cannot go back");
        if (run_->is_replay())
            return fail("a replay cannot go on from another state");
        world_->restore(other);
        run_->faults.continue_from(world_->tick());
        return {};
    }

private:
    // It looks at the folder on every thirtieth step. A failure is printed, and play goes on with the old content.
    void watch_content() {
        constexpr unsigned interval = 30;
        if (++steps_ % interval != 0 || !context_->program.load_content || run_->is_replay())
            return;
        const std::uint64_t stamp = folder_stamp(context_->arguments.content);
        if (std::exchange(stamp_, stamp) == stamp)
            return;
        if (Result<> reloaded = reload_content(); !reloaded) {
            reloaded.error().diagnostics.push_back({"the content was not reloaded", {}, Severity::warning});
            print_diagnostics(reloaded.error().diagnostics);
        }
    }

    // Saving the world and loading it with the new content lets the usual migration carry the state over by name.
    Result<> reload_content() {
        const Program& program = context_->program;
        const Result<Content> content = program.load_content(context_->arguments.content);
        REPRISE_TRY(content);
        if (content->build_hash() == world_->content().build_hash())
            return {};
        if (run_->is_recording())
            return fail("a replay holds one version of the content, and one is being recorded");
        return load(program.game, save(program.game, *world_),
                    {.content = *content, .accept_other_content = true, .live_edit = true})
            .map([&](const Loaded& loaded) {
                world_->restore(loaded.world);
                print_diagnostics(loaded.warnings, "reloaded");
            });
    }

    const Context* context_;
    World* world_;
    Run* run_;
    std::uint64_t stamp_;
    unsigned steps_ = 0;
};

/// Plays to the end, in the window or without one. Faults fail only the second.
Result<Report> play_to_end(const Context& context, World& world, Run& run, bool has_window) {
    REPRISE_TRY(run.begin());
    PlayedMatch match(context, world, run);
    const Result<> played = has_window ? context.program.window(match) : run.run_headless();
    if (!played && !run.has_simulated())
        return fail(played.error());
    Report report;
    const Result<> ended = run.end(report);
    REPRISE_TRY(played);
    REPRISE_TRY(ended);
    if (has_window)
        report.add_faults(run.faults);
    else
        report.check_faults(run.faults);
    return report;
}

Result<Report> play_replay(const Context& context, bool has_window) {
    const std::string& path = context.arguments.first_file;
    Result<Replay> replay = open_replay(context, path);
    REPRISE_TRY(replay);
    World& world = replay->world();
    REPRISE_TRY(check_player_count(context.program, world, "replay"));
    const Result<Tick> ticks = ticks_to_replay(context, *replay, path);
    REPRISE_TRY(ticks);

    print_diagnostics(replay->warnings(), path);
    bool has_differed = false;
    Run run(context, Players::recorded(world.players()), world, [&](TickInput& input) -> Result<bool> {
        if (Result<> stepped = replay->step(); !stepped)
            return fail(std::move(stepped.error()), path);
        input = replay->input();
        // Whoever watches must know if this is not the match that was recorded. Few ticks have a digest, so looking
        // only at those costs little.
        if (!has_differed && replay->recorded_digest() && replay->difference()) {
            has_differed = true;
            print_warning(format("by tick {} the match has left the recording; verify tells where", world.tick() - 1),
                          {path});
        }
        return true;
    });
    run.ticks = *ticks;
    return play_to_end(context, world, run, has_window);
}

} // namespace

Result<Report> run_play(const Context& context) {
    const bool has_window = opens_window(context);
    if (!context.arguments.first_file.empty())
        return play_replay(context, has_window);
    Result<Lineup> lineup = Lineup::choose(context, has_window);
    REPRISE_TRY(lineup);
    Result<World> world =
        lineup->saved ? Result<World>(std::move(*lineup->saved)) : new_match_world(context, lineup->request(context));
    REPRISE_TRY(world);
    Run run(context, std::move(lineup->players), *world, [&](const TickInput& input) {
        world->step(input);
        return true;
    });
    return play_to_end(context, *world, run, has_window);
}

Result<Report> run_synctest(const Context& context) {
    serve_if_fresh_process(context);
    const Tick depth = context.arguments.depth;
    Result<Lineup> lineup = Lineup::choose(context, false);
    REPRISE_TRY(lineup);
    Result<SyncTest> test =
        lineup->saved ? SyncTest::start(*lineup->saved, depth)
                      : new_match_options(context, lineup->request(context)).and_then([&](WorldOptions options) {
                            return SyncTest::start(context.program.game, std::move(options), depth);
                        });
    REPRISE_TRY(test);

    FreshProcessTest fresh(context, test->world());
    Run run(context, std::move(lineup->players), test->world(), [&](const TickInput& input) {
        test->step(input);
        fresh.add(input);
        return !test->stopped();
    });
    REPRISE_TRY(run.begin());
    REPRISE_TRY(run.run_headless());
    test->compare_fully();
    Report report;
    REPRISE_TRY(run.end(report));

    const bool continues = !test->stopped() && fresh.is_possible();
    Result<std::optional<Difference>> found = test->stopped() ? test->failure() : std::nullopt;
    if (continues)
        found = fresh.run();
    REPRISE_TRY(found);
    report.check_faults(test->faults());
    const bool watches_calls = reprise::detail::StepWatch::sees_calls();
    report.set("fresh_process", continues);
    report.set("calls_watched", watches_calls);
    report.set("depth", depth);
    report.set("resimulated", test->resimulated_ticks());
    report.set_difference(*found);
    if (const std::optional<Difference>& failure = *found) {
        report.say("sync test FAILED at " + failure->text());
        if (!failure->right.empty())
            report.say(continues ? "(the second value is from a fresh process that continued a save: look for a static)"
                       : test->failed_after_loading() ? "(the second value is from a world that was saved and loaded)"
                                                      : "(the first value is from the world that was never rewound)");
        report.fail_check();
    } else if (report.is_ok()) {
        report.say(format("sync test passed: rewound {} ticks on every tick, and simulated {} again with no difference",
                          depth, test->resimulated_ticks()));
        if (!continues)
            report.say(context.arguments.no_fresh_process
                           ? "(no fresh process continued it)"
                           : "(no fresh process continued it, since running this program again would not lead here)");
        if (!watches_calls)
            report.say("(this build cannot watch for calls of the C library's sin, pow and the like)");
    }
    return report;
}

} // namespace reprise::harness::detail
