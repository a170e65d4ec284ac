#pragma once

#include <reprise/sim/save.hpp>

namespace reprise::detail {

/// What saves and replays say of their match. It is encoded by field name, so it can grow.
struct FileHeader {
    struct Item {
        std::string name;
        std::uint64_t hash = 0;
        friend REPRISE_FIELDS(Item, name, hash);
    };

    std::string game;
    std::int32_t players = 0;
    std::uint64_t seed = 0;
    std::string setup; ///< Encoded; empty if the game has none.
    std::vector<Item> content;
};
REPRISE_FIELDS(FileHeader, game, players, seed, setup, content);

[[nodiscard]] std::vector<FileHeader::Item> content_items(const Content& content);
/// How `content` differs from `items`, in words; empty if it does not.
[[nodiscard]] std::string content_changes(const std::vector<FileHeader::Item>& items, const Content& content);

[[nodiscard]] std::string write_header(const Game& game, const World& world);

/// Refuses another game's file, and other content unless the options accept it.
[[nodiscard]] Result<FileHeader> read_header(const Game& game, std::string_view bytes, const LoadOptions& options,
                                             std::vector<Diagnostic>& warnings);

/// The match's world at tick 0, made from its set-up.
[[nodiscard]] Result<World> create_world(const Game& game, const FileHeader& header, const LoadOptions& options);

} // namespace reprise::detail
