// Frame advantage, measured by looking into the future of a copy of the world.
#pragma once

#include "rules/components.hpp"

namespace duel {

/// How many ticks before the opponent `player` can act again, if nobody touches a pad; negative if after.
/// Nothing if one of them cannot act within five seconds.
[[nodiscard]] std::optional<Tick> frame_advantage(const World& world, int player);

} // namespace duel
