#pragma once

#include <reprise/ecs/world.hpp>

// What the library's own owners of a world, such as a session, may do beyond `World`'s interface.
namespace reprise::detail {

/// The tick at which every world ends.
inline constexpr Tick max_tick = 2'000'000'000;
/// The largest `WorldOptions::history`.
inline constexpr Tick max_history = 1'000'000;

/// Throws `WorldStopped` if the world has stopped, as all functions here do.
void expect_not_stopped(const World& world);
[[nodiscard]] const Schedule& schedule_of(const World& world);

/// Marks the world as disposed of without running any system, for one whose state the systems must not see.
void abandon(World& world);
[[nodiscard]] bool is_disposed(const World& world);

/// Confirms the cues of the ticks before `tick`, but unlike `World::confirm` keeps their history.
void confirm_cues_before(World& world, Tick tick);
void cancel_unconfirmed_cues(World& world);

/// Clears the `Scratch` values, as the end of a tick does. It is for code that uses one between ticks.
void clear_scratches(const World& world);

} // namespace reprise::detail
