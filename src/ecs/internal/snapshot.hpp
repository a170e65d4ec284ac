#pragma once

#include "ecs/internal/world_reader.hpp"

// A world's logical state as bytes: the payload of a save or a keyframe. docs/formats.md has the layout.
namespace reprise::detail {

class Encoder;

[[nodiscard]] std::string write_snapshot(const World& world);
/// Writes a snapshot's values to an encoder of the caller's.
void write_state(const World& world, Encoder& encoder);

/// Builds a world from bytes that nobody need trust: it checks all that the world's code relies on. No system runs.
/// What the bytes have and the schedule lacks is refused, unless it was declared as dropped.
[[nodiscard]] Result<World> read_snapshot(const Schedule& schedule, WorldOptions options, std::string_view bytes);

/// The tick of a snapshot, without reading the rest.
[[nodiscard]] Tick snapshot_tick(std::string_view bytes);

/// Today's name and type of the component, resource or local that files call `stored_name`. It has no value.
[[nodiscard]] std::optional<NamedValue> find_stored_value(const World& world, std::string_view stored_name);
/// Whether the world's schedule says that what files call `stored_name` was dropped on purpose.
[[nodiscard]] bool was_dropped(const World& world, std::string_view stored_name);
/// Whether the schedule, or the type of any component, resource or local, says that something was dropped or migrated.
[[nodiscard]] bool declares_drops(const World& world);

} // namespace reprise::detail
