#pragma once

#include "harness/commands.hpp"

// What the commands that play a match do before it.
namespace reprise::harness::detail {

/// Game time at 60 ticks a second. A headless match that nothing else ends takes a minute, and one that waits for
/// `Program::finished` an hour at most.
inline constexpr Tick ticks_per_minute = 3600;
inline constexpr Tick ticks_per_hour = 60 * ticks_per_minute;

/// Whether to open the game's window. It prints a warning if one is wanted and there is no display.
[[nodiscard]] bool opens_window(const Context& context);

/// The game's set-up for `request`, with `--set` applied.
[[nodiscard]] Result<WorldOptions> new_match_options(const Context& context, const Request& request);
/// The first world of such a match.
[[nodiscard]] Result<World> new_match_world(const Context& context, const Request& request);

} // namespace reprise::harness::detail
