#pragma once

#include "ecs/internal/world_reader.hpp"

namespace reprise::detail {

/// Out of line, since the loops around `running_time` have no registers to spare for it.
[[nodiscard]] Tick running_time_with_freeze(const Clock& clock, Tick tick);

/// What the clock reads on `tick`, or a negative number if its entity is frozen and so has no turn.
[[nodiscard]] inline Tick running_time(const Clock& clock, Tick tick) {
    if (clock.frozen_until == 0) [[likely]]
        return tick - clock.origin;
    return running_time_with_freeze(clock, tick);
}

} // namespace reprise::detail
