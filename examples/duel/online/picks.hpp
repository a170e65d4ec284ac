// Online, each player picks a character by its name.
#pragma once

#include "rules/game.hpp"

namespace duel {

/// In the order of the menu.
[[nodiscard]] std::vector<std::string> character_names(const Content& content);

/// Refuses a pick that names no character. With only one to choose from, there is nothing more to do with it.
[[nodiscard]] Result<> check_picks(const std::vector<std::string>& picks, const Content& content);

} // namespace duel
