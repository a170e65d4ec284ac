#pragma once

#include "sim/file_header.hpp"

// A world's state as the payload of a save or a keyframe.
namespace reprise::detail {

[[nodiscard]] std::string write_snapshot(const World& world);

/// Checks everything that the world's code relies on.
[[nodiscard]] Result<Loaded> read_snapshot(const Game& game, const FileHeader& header, std::string_view bytes,
                                           const LoadOptions& options);

/// Says once that a file has something that the game no longer has.
void warn_left_out(std::vector<Diagnostic>& warnings, std::string_view what, std::string_view name);

/// The tick of a snapshot, without reading the rest.
[[nodiscard]] Tick snapshot_tick(std::string_view bytes);

} // namespace reprise::detail
