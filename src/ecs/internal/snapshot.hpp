#pragma once

#include <reprise/ecs/world.hpp>

// A world's logical state as bytes: the payload of a save or a keyframe. docs/formats.md has the layout.
namespace reprise::detail {

[[nodiscard]] std::string write_snapshot(const World& world);

/// Builds a world from bytes that nobody need trust: it checks all that the world's code relies on. No system runs.
/// What the bytes have and the schedule lacks is left out, with a warning.
[[nodiscard]] Result<World> read_snapshot(const Schedule& schedule, WorldOptions options, std::string_view bytes,
                                          std::vector<Diagnostic>& warnings);

/// The tick of a snapshot, without reading the rest.
[[nodiscard]] Tick snapshot_tick(std::string_view bytes);

/// Warns, once for each name, that a file has something which the game no longer has.
void warn_left_out(std::vector<Diagnostic>& warnings, std::string_view what, std::string_view name);

} // namespace reprise::detail
