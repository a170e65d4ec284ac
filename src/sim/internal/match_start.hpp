#pragma once

#include <reprise/sim/save.hpp>

// How a match's starting conditions reach another process: in the header of a file, or in a message to a peer.
namespace reprise::detail {

/// One item of content, as another process knows it.
struct ContentHash {
    std::string name;
    std::uint64_t hash = 0;
    static std::string reprise_name() { return "Item"; }
};
REPRISE_FIELDS(ContentHash, name, hash);

[[nodiscard]] std::vector<ContentHash> content_hashes(const Content& content);
/// How `content` differs from `items`, in words; empty if it does not.
[[nodiscard]] std::string content_changes(const std::vector<ContentHash>& items, const Content& content);

/// The game's name, and the world's players, seed, set-up and content hashes.
[[nodiscard]] std::string write_header(const Game& game, const World& world);
/// The world at tick 0 of the match that `write_header` described. Refuses another game, and other content unless the
/// options accept it.
[[nodiscard]] Result<World> create_from_header(const Game& game, std::string_view header, const LoadOptions& options);

/// A new world from a set-up that came from outside, unless the game's `check` refuses it.
[[nodiscard]] Result<World> create_checked(const Game& game, WorldOptions options);

} // namespace reprise::detail
