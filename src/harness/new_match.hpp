#pragma once

#include "harness/commands.hpp"

// What the commands that play a match do before it.
namespace reprise::harness::detail {

/// Whether the game's window is to be opened. If it is wanted and there is no display, that is said.
[[nodiscard]] bool opens_window(const Context& context);

/// The game's set-up for `request`, with `--set` applied.
[[nodiscard]] Result<WorldOptions> new_match_options(const Context& context, const Request& request);

} // namespace reprise::harness::detail
