#pragma once

#include "ecs/internal/world_reader.hpp"

namespace reprise::detail {

/// What the clock reads on `tick`, or a negative number if its entity is frozen and so has no turn.
[[nodiscard]] inline Tick running_time(const Clock& clock, Tick tick) {
    if (clock.frozen_until == 0) [[likely]]
        return tick - clock.origin;
    return clock.frozen_on(tick) ? -1 : clock.read_on(tick);
}

} // namespace reprise::detail
