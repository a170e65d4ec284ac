// Duel's rules as a whole: its content, and its systems in order.
#pragma once

#include <reprise/sim/game.hpp>

#include "rules/components.hpp"

namespace duel {

[[nodiscard]] Game make_game();

/// The game's `check`.
[[nodiscard]] Result<> check_state(const World& world);

/// The `content` folder beside the sources.
[[nodiscard]] std::string default_content_folder();

/// Reads `folder`. For `moves`, see `load_move_list`.
[[nodiscard]] Result<Content> load_content(const std::string& folder, const std::string& moves = {});

/// How a player begins each round.
[[nodiscard]] Fighter starting_fighter(int player, Ref<Character> character, const Content& content);
[[nodiscard]] Body starting_body(int player);

// For code outside the world, such as the view and the command line.

[[nodiscard]] inline Entity fighter_entity(const World& world, int player) {
    return world.resource<Roster>().fighters[player];
}
[[nodiscard]] inline const Fighter& fighter_of(const World& world, int player) {
    return *world.find<Fighter>(fighter_entity(world, player));
}
[[nodiscard]] inline const Body& body_of(const World& world, int player) {
    return *world.find<Body>(fighter_entity(world, player));
}
/// The name of the fighter's state; empty before the first tick.
[[nodiscard]] std::string_view state_of(const World& world, int player);
/// What the player, or the bot in their place, held on the last tick.
[[nodiscard]] input::Pad pad_of(const World& world, int player);
/// The score, in a line.
[[nodiscard]] std::string summary(const World& world);

} // namespace duel
