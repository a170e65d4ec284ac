#pragma once

#include "harness/arguments.hpp"
#include "studio/internal/serve.hpp"

namespace reprise::harness::detail {

/// Describes a game to the studio and its debugger. Its matches are those of `GAME play --headless` with `arguments`.
/// `program` must outlive the result, and the matches that it starts.
[[nodiscard]] studio::ServedGame served_game(const Program& program, const Arguments& arguments);

} // namespace reprise::harness::detail
