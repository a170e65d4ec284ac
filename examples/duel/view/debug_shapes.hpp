// What the studio's debugger draws of a fight.
#pragma once

#include <reprise/harness/debug_shape.hpp>

#include "rules/components.hpp"

namespace duel {

[[nodiscard]] std::vector<harness::DebugShape> debug_shapes(const World& world);

} // namespace duel
