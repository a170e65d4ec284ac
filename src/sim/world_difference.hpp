#pragma once

#include <reprise/sim/difference.hpp>

#include "ecs/internal/world_reader.hpp"

namespace reprise::detail {

/// Like `first_difference`, but without a tick, so that it also serves between two systems.
[[nodiscard]] std::optional<Difference> state_difference(WorldReader left, WorldReader right);

} // namespace reprise::detail
