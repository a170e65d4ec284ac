#pragma once

#include <reprise/script/graph.hpp>

#include "debug/internal/playback.hpp"
#include "debug/internal/trees.hpp"

namespace reprise::debug::detail {

/// Makes a run's first world, with the content as it is now.
using WorldMaker = std::function<Result<World>()>;

/// What one tab of the studio's debugger shows: a run, and perhaps another to compare it with. After an edit of the
/// content, that is the same recording under the content as it was. For a desync dump, it is the other peer's save.
class Session {
public:
    /// Without `restart`, edits of the content are ignored.
    explicit Session(Run run, WorldMaker restart = {});
    /// The two saves of a desync dump. The right one is shown, with the warnings of both.
    Session(Run left, Run right);

    /// Simulates the rest of the run, until `keep_going` returns false. It asks after each tick.
    void work(const std::function<bool()>& keep_going);
    [[nodiscard]] bool finished() const { return playback().reached() == last(); }
    /// The tick at which the run ends; while bots are playing, the latest at which it can.
    [[nodiscard]] Tick last() const { return playback().recording()->last; }

    /// Starts a run with the content as it is now, if that has changed. If it is broken, the runs stay as they are.
    void reload();
    /// Why the latest `reload` failed; empty if it did not.
    [[nodiscard]] const Error& broken() const { return broken_; }
    /// Drops the earlier run, so that the next edit is compared with this one.
    void accept_edit();
    /// Rises whenever a tick that was shown may look different.
    [[nodiscard]] int revision() const { return revision_; }

    /// The run that is shown. Only `work` may take it beyond the tick that its playback has reached.
    [[nodiscard]] Run& run() { return edited_ ? *edited_ : original_; }
    [[nodiscard]] Playback& playback() const { return Playback::of(edited_ ? *edited_ : original_); }
    /// The run that it is compared with, or null.
    [[nodiscard]] Playback* other() const { return edited_ ? &Playback::of(original_) : nullptr; }
    [[nodiscard]] bool is_dump() const { return is_dump_; }
    /// How much of a world the page shows.
    [[nodiscard]] Depth depth() const { return is_dump_ ? Depth::exact : Depth::variables; }

    /// Brings both runs to a tick, and gives how they differ there. Precondition: there is an `other`, and `playback`
    /// has reached the tick.
    [[nodiscard]] std::vector<Change> changes_at(Tick tick, std::size_t most);
    /// The first tick on which the two runs differ, among those that have been reached.
    [[nodiscard]] std::optional<Tick> first_difference() const { return first_difference_; }
    /// The first few differences of that tick.
    [[nodiscard]] std::span<const Change> first_changes() const { return first_changes_; }

private:
    void seek_other(Tick tick);
    void compare_frontier();

    Run original_;
    std::optional<Run> edited_; ///< Never ahead of `original_`, except in a dump.
    WorldMaker restart_;
    bool is_dump_ = false;
    std::optional<Tick> first_difference_;
    std::vector<Change> first_changes_;
    Error broken_;
    int revision_ = 0;
};

/// Reads the content as it is now.
using ContentLoader = std::function<Result<Content>()>;

/// The longest match or trial that the debugger plays by itself: an hour.
inline constexpr Tick most_ticks = 216'000;

/// Opens a replay, a save, or the two saves of a desync dump. Precondition: there are one or two files.
[[nodiscard]] Result<Session> open_files(const Game& game, const std::vector<std::string>& buttons,
                                         const ContentLoader& load, std::span<const NamedBytes> files);

/// Opens a match of at most `ticks`, which bots or traces `play` while it is simulated. `restart` makes `first` again.
[[nodiscard]] Session open_match(const World& first, Tick ticks, InputSource play, WorldMaker restart = {},
                                 std::vector<std::string> buttons = {});

/// A graph that runs alone, as under `reprise graph run`.
struct TrialPlan {
    script::Files files;
    std::string graph;
    Tick ticks = 0;
    std::vector<std::string> settings; ///< Each `TICK:VARIABLE=VALUE`.
};
[[nodiscard]] Result<Session> open_trial(const ContentLoader& load, const TrialPlan& plan);

} // namespace reprise::debug::detail
