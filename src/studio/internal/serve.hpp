#pragma once

#include <reprise/debug.hpp>

#include "debug/internal/session.hpp"

namespace reprise::studio {

/// What the studio needs of a game. The hooks are those of `harness::Program`, and may be empty.
struct ServedGame {
    Game game;
    std::vector<std::string> buttons;
    std::function<std::string(const World& world)> summary;
    std::function<std::vector<debug::DebugShape>(const World& world)> shapes;
    std::function<Result<Content>(const std::string& folder)> load_content; ///< Empty for a game that has no content.
    std::vector<std::string> files; ///< The replay or the saves that the command line names.
    /// Starts a match of bots and traces. The page may choose its length and its seed.
    std::function<Result<debug::detail::Session>(const debug::detail::ContentLoader& load, std::optional<Tick> ticks,
                                                 std::optional<std::uint64_t> seed)>
        new_match;
};

/// Tells the user the studio's address, and what is wrong with the game's content. If it fails, the studio stops.
using Announce = std::function<Result<>(const std::string& url, const Error& content_errors)>;

/// Serves the studio until the process ends. `folder` is empty for a game that has no content, and `game` is null under
/// `reprise studio`. With port 0 it takes a free one.
[[nodiscard]] Result<> serve(const std::string& folder, const ServedGame* game, int port, const Announce& announce);

} // namespace reprise::studio
