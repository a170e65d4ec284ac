#pragma once

#include <reprise/script/graph.hpp>

#include "debug/internal/session.hpp"

// The kinds of session that the studio opens.
namespace reprise::debug::detail {

/// Reads the content as it is now.
using ContentLoader = std::function<Result<Content>()>;

/// The longest match or trial that the debugger makes up itself: an hour.
inline constexpr Tick most_ticks = 216'000;

/// A replay, a save, or the two saves of a desync dump. Precondition: there are one or two files.
[[nodiscard]] Result<Session> open_files(const Game& game, const std::vector<std::string>& buttons,
                                         const ContentLoader& load, std::span<const NamedBytes> files);

/// A match that bots or traces play while the debugger looks on.
struct MatchPlan {
    WorldMaker start;
    Tick ticks = 0; ///< The most that the match takes.
    InputSource play;
    std::vector<std::string> buttons;
};
/// `first` is a world that `plan.start` made.
[[nodiscard]] Session open_match(const World& first, MatchPlan plan);

/// A graph that runs alone, as under `reprise graph run`.
struct TrialPlan {
    script::Files files;
    std::string graph;
    Tick ticks = 0;
    std::vector<std::string> settings; ///< Each `TICK:VARIABLE=VALUE`.
};
[[nodiscard]] Result<Session> open_trial(const ContentLoader& load, const TrialPlan& plan);

} // namespace reprise::debug::detail
