#pragma once

#include <algorithm>

#include <reprise/ecs/entity.hpp>

namespace reprise::detail {

/// An entity's own time. It stores when it was frozen and not what it reads, so a running clock costs no write.
struct Clock {
    Tick origin = 0;       ///< The tick of creation, plus the ticks that earlier freezes took.
    Tick frozen_from = 0;  ///< The first tick of the latest freeze.
    Tick frozen_until = 0; ///< The tick after its last; 0 if the entity was never frozen.

    [[nodiscard]] bool frozen_on(Tick tick) const { return tick >= frozen_from && tick < frozen_until; }
    [[nodiscard]] Tick read_on(Tick tick) const {
        return tick - origin - std::clamp(tick - frozen_from + 1, 0, frozen_until - frozen_from);
    }
};
REPRISE_FIELDS(Clock, origin, frozen_from, frozen_until);

} // namespace reprise::detail
