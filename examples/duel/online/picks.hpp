// Each player picks a character by its name.
#pragma once

#include "rules/game.hpp"

namespace duel {

/// In the order of the menu.
[[nodiscard]] std::vector<std::string> character_names(const Content& content);

/// `settings` with each player's pick. An empty one changes nothing, and one that names no character is refused.
[[nodiscard]] Result<Settings> with_picks(Settings settings, std::span<const std::string> picks,
                                          const Content& content);

} // namespace duel
