// The bot: a utility controller that chooses gestures for its hands. Its tactics are content/bot.tree.json.
#pragma once

#include "rules/components.hpp"

namespace duel {

/// Reads the tactics from `folder`. The hands must be in `content` already.
Result<> add_bot(Content& content, const std::string& folder);
void add_bots(Schedule& schedule);
/// A controller, to be attached to an actor with `Hands`.
Entity create_bot(const Entities& entities);

} // namespace duel
