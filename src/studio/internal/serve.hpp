#pragma once

#include <reprise/debug.hpp>

#include "debug/internal/open.hpp"

namespace reprise::studio {

/// What the debugger needs of a game. The hooks are those of `harness::Program`, and may be empty.
struct Debuggee {
    Game game;
    std::vector<std::string> buttons;
    std::function<std::string(const World& world)> summary;
    std::function<std::vector<debug::DebugShape>(const World& world)> shapes;
};

/// What the studio needs of a game.
struct ServedGame {
    Debuggee debuggee;
    std::function<Result<Content>(const std::string& folder)> load_content; ///< Empty for a game that has no content.
    std::vector<std::string> files; ///< The replay or the saves that the command line names.
    /// Starts a match of bots and traces. The page may choose its length and its seed.
    std::function<Result<debug::detail::Session>(const debug::detail::ContentLoader& load, std::optional<Tick> ticks,
                                                 std::optional<std::uint64_t> seed)>
        new_match;
};

struct Options {
    std::string folder;               ///< Empty for a game that has no content.
    const ServedGame* game = nullptr; ///< Null under `reprise studio`.
    std::uint16_t port = 0;           ///< 0 takes a free one.
    /// Tells the user the studio's address, and what is wrong with the game's content. If it fails, the studio stops.
    std::function<Result<>(const std::string& url, const Error& content_errors)> announce;
};

/// Serves the studio until the process ends.
[[nodiscard]] Result<> serve(const Options& options);

} // namespace reprise::studio
