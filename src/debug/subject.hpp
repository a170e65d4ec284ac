#pragma once

#include <map>

#include <reprise/debug/shape.hpp>
#include <reprise/script/graph.hpp>
#include <reprise/sim.hpp>

#include "debug/tape.hpp"

namespace reprise::debug {

/// Reads the content as it is now.
using ContentLoader = std::function<Result<Content>()>;

/// What the debugger needs of a game. All but `game` may be left out.
struct Debuggee {
    Game game;
    std::vector<std::string> buttons; ///< The names of an `input::Pad`'s buttons; if empty, the default ones.
    std::function<std::string(const World& world)> summary;
    std::function<std::vector<DebugShape>(const World& world)> shapes;
};

/// What is debugged: a first world, and the input that follows it.
struct Subject {
    World first;
    /// Makes the first world again, with the content as it is now. Empty where there is nothing to simulate.
    std::function<Result<World>()> restart;
    Tape tape;
    Tick length = 0; ///< In ticks. While bots are playing, the most that it can become.
    /// While bots are playing: their input for the world's next tick, or none once the match is over.
    std::function<Result<std::optional<TickInput>>(const World& world)> play;
    std::map<Tick, std::uint64_t> digests; ///< That a replay recorded, by the world's tick.
    std::optional<World> counterpart;      ///< The other state of a desync dump.
    Debuggee debuggee;                     ///< Empty for a graph that runs alone.
    std::vector<std::string> files;        ///< The names of the replay or the saves.
    std::vector<Diagnostic> warnings;
};

/// The longest match or trial that the debugger makes up itself: an hour.
inline constexpr Tick most_ticks = 216'000;

/// Content other than the recording's is only a warning, since editing it is what the studio is for.
[[nodiscard]] Result<Subject> replay_subject(const Debuggee& debuggee, const ContentLoader& load, NamedBytes file);

/// A match that bots or traces play while the debugger looks on.
struct MatchPlan {
    std::function<Result<World>()> start; ///< Makes the first world, with the content as it is now.
    Tick ticks = 0;                       ///< The most that the match takes.
    /// Gives the input for the world's next tick, or none once the match is over.
    std::function<Result<std::optional<TickInput>>(const World& world)> play;
};
/// `first` is a world that `plan.start` made.
[[nodiscard]] Subject match_subject(const Debuggee& debuggee, World first, MatchPlan plan);

/// One save, or the two of a desync dump.
[[nodiscard]] Result<Subject> saves_subject(const Debuggee& debuggee, const ContentLoader& load,
                                            std::span<const NamedBytes> files);

/// A graph that runs alone, as under `reprise graph run`.
struct TrialPlan {
    script::Files files;
    std::string graph;
    Tick ticks = 0;
    std::vector<std::string> settings; ///< Each `TICK:VARIABLE=VALUE`.
};
[[nodiscard]] Result<Subject> trial_subject(const ContentLoader& load, const TrialPlan& plan);

} // namespace reprise::debug
