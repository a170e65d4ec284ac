#pragma once

#include <functional>
#include <memory>

#include <reprise/sim/difference.hpp>

namespace reprise::debug {

namespace detail {
class Playback;
} // namespace detail

/// The options for opening a run.
struct RunOptions {
    Content content;                  ///< If the file was made with other content, the run opens with a warning.
    std::vector<std::string> buttons; ///< The names of an `input::Pad`'s buttons; if empty, the default ones.
};

/// One difference between two runs.
struct Change {
    Entity owner;                     ///< Null for the world.
    std::string path;                 ///< Such as `Body.position.x`; empty if only one side has the entity.
    std::optional<std::string> left;  ///< What the left run has there; nothing if it is absent.
    std::optional<std::string> right; ///< The same for the right run.
};

/// What a search stops at: a condition that comes true, or a pulse that enters or leaves a node of a graph.
struct Breakpoint {
    std::string condition; ///< Such as `Fighter.health < 300`. It is used only if `graph` is empty.
    std::string graph;     ///< The graph's name in the content.
    std::string node;      ///< The node's id, such as `reload/delay` within a subgraph.
};

/// Where a search has stopped at a breakpoint.
struct Hit {
    Tick tick = 0;
    std::size_t breakpoint = 0; ///< Its index. Of several that hit on one tick, this is the first.
    Entity entity;              ///< The entity that triggered it; null for the world.
};

/// The result of a search.
struct Search {
    std::optional<Hit> hit;
    Tick reached = 0; ///< The last tick that was searched. If there is no hit, another search can go on from here.
};

/// A replay or a save that you can step through in both directions and query. A run has a current tick, and
/// "at tick T" means the state after T was simulated, so a whole match starts at -1.
///
/// One thread at a time may use a run. `seek` and `find` run the game's systems, and so throw what `World::step` does.
class Run {
public:
    /// Opens at the replay's first tick. Fails, naming the file, if it is damaged, is not a replay, or is of another
    /// game.
    [[nodiscard]] static Result<Run> open_replay(const Game& game, NamedBytes file, RunOptions options = {});
    /// Opens a save as a run of one tick. Fails, naming the file, if `load` does.
    [[nodiscard]] static Result<Run> open_save(const Game& game, NamedBytes file, RunOptions options = {});

    Run(Run&& other) noexcept;
    Run& operator=(Run&& other) noexcept;
    ~Run();

    /// The first and the last tick that `seek` accepts.
    [[nodiscard]] Tick first_tick() const;
    [[nodiscard]] Tick last_tick() const;
    /// The warnings about the file, such as that it was made with other content. One is added if the simulation stops
    /// matching the recording.
    [[nodiscard]] std::span<const Diagnostic> warnings() const;

    /// The current tick.
    [[nodiscard]] Tick tick() const;
    /// The world at that tick. It changes with the next `seek` or `find`.
    [[nodiscard]] const World& world() const;
    /// Goes to any tick. Fails without moving if the run has no such tick.
    [[nodiscard]] Result<> seek(Tick tick);

    /// A field as one line of text, by a path such as `3v1.Body.position` or `Score.round`. It gives nothing if the
    /// entity, its component or the element is absent at this tick. Fails if the game's types have no such field, or if
    /// the path names a component and no entity.
    [[nodiscard]] Result<std::optional<std::string>> field(std::string_view path) const;
    /// The entities for which a condition holds at this tick, by index; `changes` counts as true. If it holds for the
    /// world, the null entity comes first. If all its fields name their owners, the result is the first field's owner.
    /// Fails, giving the column, if the condition has a mistake.
    [[nodiscard]] Result<std::vector<Entity>> matching(std::string_view condition) const;

    /// Searches the ticks from `from` towards `to`, in either direction and without `from` itself, for the nearest hit.
    /// The run is then at the hit, or else at `Search::reached`. If `keep_going` is given, it is asked every few
    /// ticks, and the search ends early once it returns false. Fails without moving if the run lacks either tick, a
    /// condition has a mistake, or a graph lacks its node.
    [[nodiscard]] Result<Search> find(std::span<const Breakpoint> breakpoints, Tick from, Tick to,
                                      const std::function<bool()>& keep_going = {});

private:
    friend class detail::Playback;
    explicit Run(std::unique_ptr<detail::Playback> playback);
    [[nodiscard]] Result<> check_tick(Tick tick) const;

    std::unique_ptr<detail::Playback> playback_;
};

/// The first `most` differences between two runs, each at its current tick: by entity, then in resources and
/// locals, then in the tick's log. If both have the same content, it compares everything in the digest. Otherwise
/// it compares only the outcome, so that renaming a graph's node makes no difference. Precondition: both runs are of
/// the same game.
[[nodiscard]] std::vector<Change> changes(const Run& left, const Run& right, std::size_t most = SIZE_MAX);

} // namespace reprise::debug
