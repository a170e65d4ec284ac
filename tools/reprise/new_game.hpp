#pragma once

#include <string>

#include <reprise/core/diagnostics.hpp>

namespace reprise::tool {

/// Makes a game from the template in `folder`, which is new or empty, and prints what to type next.
Result<> new_game(const std::string& folder);

} // namespace reprise::tool
