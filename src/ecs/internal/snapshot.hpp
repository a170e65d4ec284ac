#pragma once

#include "ecs/internal/world_reader.hpp"

// A world's logical state as bytes: the payload of a save or a keyframe. docs/formats.md has the layout.
namespace reprise::detail {

[[nodiscard]] std::string write_snapshot(const World& world);
/// The same without what the digest leaves out, such as a physics engine's caches. It serves to compare, not to load.
[[nodiscard]] std::string write_digested_state(const World& world);

/// Builds a world from bytes that nobody need trust: it checks all that the world's code relies on. No system runs.
/// What the bytes have and the schedule lacks is refused, unless it was declared as dropped.
[[nodiscard]] Result<World> read_snapshot(const Schedule& schedule, WorldOptions options, std::string_view bytes);

/// The tick of a snapshot, without reading the rest.
[[nodiscard]] Tick snapshot_tick(std::string_view bytes);

/// Today's name and type of the component, resource or local that files call `stored_name`. It has no value.
[[nodiscard]] std::optional<NamedValue> find_stored_value(const World& world, std::string_view stored_name);
/// Whether the world's schedule says that what files call `stored_name` was dropped on purpose.
[[nodiscard]] bool was_dropped(const World& world, std::string_view stored_name);

} // namespace reprise::detail
