// Arena's rules as a whole, and what the window and the command line call.
#pragma once

#include <reprise/sim/game.hpp>

#include "state.hpp"

namespace arena {

[[nodiscard]] Game make_game();

/// The `content` folder beside the sources.
[[nodiscard]] std::string default_content_folder();
[[nodiscard]] Result<Content> load_content(const std::string& folder);

/// Writes the input of a computer player.
void play_bot(const World& world, int player, TickInput& input);

/// The score, in a line.
[[nodiscard]] std::string summary(const World& world);

} // namespace arena
