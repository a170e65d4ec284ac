#include "harness/fresh_process.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <span>

#include <reprise/core/files.hpp>

#include "core/internal/format.hpp"
#include "harness/internal/process.hpp"
#include "harness/new_match.hpp"
#include "harness/rerun.hpp"

// The two processes share a private folder. The parent writes a replay with a digest on every tick. The child plays it
// until a digest differs, or to the end, and saves that state. The parent compares the save with its own state. The
// child first leaves the save empty, which tells a crash in the match from a `main` that never got so far.
namespace reprise::harness::detail {
namespace {

constexpr std::string_view replay_to_continue = "/given.replay";
constexpr std::string_view save_reached = "/reached.save";
constexpr std::string_view child_errors = "/errors.txt";

/// The rest of the command line need not be what the harness got, since a game may add arguments or take some out.
bool was_started_for_sync_test() {
    const std::vector<std::string> words = own_arguments();
    return std::find(words.begin(), words.end(), "synctest") != words.end();
}

Result<> continue_replay(const Context& context, const std::string& folder) {
    REPRISE_TRY(write_file(folder + std::string(save_reached), ""));
    Result<Replay> replay = read_file(folder + std::string(replay_to_continue)).and_then([&](std::string bytes) {
        return Replay::open(context.program.game, std::move(bytes), {.content = context.files.content});
    });
    REPRISE_TRY(replay);
    const World& world = replay->world();
    while (world.tick() < replay->last_tick() && replay->recorded_digest().value_or(world.digest()) == world.digest())
        REPRISE_TRY(replay->step());
    return write_file(folder + std::string(save_reached), save(context.program.game, world));
}

/// How the child ended, and what it printed.
std::string last_words(const std::string& ending, const std::string& folder) {
    constexpr std::size_t most_shown = 2000;
    std::string errors = read_file(folder + std::string(child_errors)).value_or("").substr(0, most_shown);
    errors.erase(errors.find_last_not_of("\r\n") + 1);
    return format("it {}{}{}", ending, errors.empty() ? "" : "\n", errors);
}

} // namespace

FreshProcessTest::FreshProcessTest(const Context& context, const World& start) : context_(&context) {
    static std::atomic<bool> has_run = false;
    if (!has_run.exchange(true) && !context.arguments.no_fresh_process && was_started_for_sync_test())
        start_ = start.clone();
}

void FreshProcessTest::add(const TickInput& input) {
    if (is_possible() && std::ssize(inputs_) < ticks_per_hour)
        inputs_.push_back(input);
}

World FreshProcessTest::world_after(std::size_t ticks) const {
    World world = start_->clone();
    for (const TickInput& input : std::span(inputs_).first(ticks))
        world.step(input);
    return world;
}

Result<std::optional<Difference>> FreshProcessTest::continue_between(std::size_t first, std::size_t end) const {
    World world = world_after(first);
    const DeferredInterrupt interrupt;
    const Result<PrivateFolder> temporary = PrivateFolder::create();
    REPRISE_TRY(temporary);
    const std::string& folder = temporary->path();
    const Tick from = world.tick();
    Result<Recorder> recorder = Recorder::start(context_->program.game, world, folder + std::string(replay_to_continue),
                                                {.digest_every = 1, .keyframe_every = ticks_per_hour});
    REPRISE_TRY(recorder);
    for (const TickInput& input : std::span(inputs_).subspan(first, end - first)) {
        if (DeferredInterrupt::is_pending())
            return fail("interrupted");
        world.step(input);
        REPRISE_TRY(recorder->record(input, world));
    }
    REPRISE_TRY(recorder->finish(world));

    const Result<std::string> ending = rerun(folder, folder + std::string(child_errors));
    REPRISE_TRY(ending);
    if (DeferredInterrupt::is_pending())
        return fail("interrupted");
    const Result<std::string> bytes = read_file(folder + std::string(save_reached));
    if (!bytes)
        return fail("a fresh process did not get as far as the sync test: " + last_words(*ending, folder) +
                    "\nif this program cannot run twice at once, pass --no-fresh-process");
    if (bytes->empty())
        return Difference{.tick = from,
                          .component = "(process)",
                          .left = "a fresh process could not continue a save from this tick on: " +
                                  last_words(*ending, folder)};
    // The game's check may well refuse a state that has gone wrong.
    Game unchecked = context_->program.game;
    unchecked.check = nullptr;
    const Result<Loaded> reached = load(unchecked, *bytes, {.content = context_->files.content});
    REPRISE_TRY(reached);
    if (const Tick tick = reached->world.tick(); tick >= from && tick < world.tick())
        world = world_after(static_cast<std::size_t>(tick - start_->tick()));
    return first_difference(world, reached->world);
}

Result<std::optional<Difference>> FreshProcessTest::run() const {
    // A replay from tick 0 sets the match up again, so the first process checks that. The second has not seen the
    // set-up, nor the third the early ticks. An odd tick is less likely to share a rhythm with the start.
    const std::size_t end = inputs_.size();
    Result<std::optional<Difference>> found = std::nullopt;
    // A save need not hold what this version of the game would set up.
    if (context_->arguments.load.empty())
        found = continue_between(0, std::min<std::size_t>(end, 1));
    for (const std::size_t first : {std::size_t{1}, std::max<std::size_t>(end / 2, 2) | 1U})
        if (found && !*found && first < end)
            found = continue_between(first, end);
    return found;
}

void serve_if_fresh_process(const Context& context) {
    const std::string folder = rerun_task();
    if (folder.empty())
        return;
    const Result<> continued = continue_replay(context, folder);
    if (!continued)
        print_diagnostics(continued.error().diagnostics);
    // Whatever the game's `main` does next, such as writing files, is for the first process to do.
    std::_Exit(continued ? 0 : exit_bad_input);
}

} // namespace reprise::harness::detail
