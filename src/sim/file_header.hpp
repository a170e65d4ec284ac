#pragma once

#include "sim/internal/match_start.hpp"

namespace reprise::detail {

/// What saves and replays say of their match. It is encoded by field name, so it can grow.
struct FileHeader {
    std::string game;
    std::int32_t players = 0;
    std::uint64_t seed = 0;
    std::string setup; ///< Encoded; empty if the game has none.
    std::vector<ContentHash> content;
};
REPRISE_FIELDS(FileHeader, game, players, seed, setup, content);

/// Refuses another game's file, and other content unless the options accept it.
[[nodiscard]] Result<FileHeader> read_header(const Game& game, std::string_view bytes, const LoadOptions& options,
                                             std::vector<Diagnostic>& warnings);

/// The match's world at tick 0, made from its set-up.
[[nodiscard]] Result<World> create_world(const Game& game, const FileHeader& header, const LoadOptions& options);

/// The world that a save or a keyframe holds, unless the game's `check` refuses it.
[[nodiscard]] Result<World> load_state(const Game& game, const FileHeader& header, std::string_view snapshot,
                                       const LoadOptions& options, std::vector<Diagnostic>* warnings = nullptr);

} // namespace reprise::detail
