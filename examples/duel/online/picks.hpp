// Online, each player picks a character by its name.
#pragma once

#include "rules/game.hpp"

namespace duel {

/// In the order of the menu.
[[nodiscard]] std::vector<std::string> character_names(const Content& content);

/// `settings` with the characters that were picked. An empty pick changes nothing, and an unknown one is an error.
[[nodiscard]] Result<Settings> with_picks(Settings settings, const std::vector<std::string>& picks,
                                          const Content& content);

} // namespace duel
