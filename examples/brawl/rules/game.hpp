// Brawl's rules as a whole, and what the window and the command line call.
#pragma once

#include <reprise/sim/game.hpp>

#include "state.hpp"

namespace brawl {

[[nodiscard]] Game make_game();

/// The `content` folder beside the sources.
[[nodiscard]] std::string default_content_folder();
[[nodiscard]] Result<Content> load_content(const std::string& folder);

/// The stocks and percents, in a line.
[[nodiscard]] std::string summary(const World& world);

} // namespace brawl
