#pragma once

#include <algorithm>

#include "core/internal/heading.hpp"

namespace reprise::space {

/// `time`, or an earlier one, at which `is_blocked(motion * time)` is false. Time 0 counts as free.
///
/// The product is truncated, which can put a shape a step inside something that its true path only touches. Along a
/// glancing path, free and blocked positions alternate, so this goes back in slowly growing strides. Then it bisects,
/// so that the position that it gives is next to a blocked one.
template <class IsBlocked>
Fixed last_free_time(Fixed time, Vec2 motion, const IsBlocked& is_blocked) {
    if (time == 0 || !is_blocked(motion * time))
        return time;
    const std::uint64_t travel = std::max(detail::magnitude(motion.x.raw()), detail::magnitude(motion.y.raw()));
    const Fixed time_per_step = detail::saturated(UINT32_MAX / std::max<std::uint64_t>(travel, 1) + 1);
    Fixed blocked = time;
    for (Fixed stride = time_per_step; time != 0; stride += Fixed::from_raw(stride.raw() / 4 + 1)) {
        blocked = time;
        time = max(time - stride, 0);
        if (time != 0 && !is_blocked(motion * time))
            break;
    }
    while (blocked - time > time_per_step) {
        const Fixed middle = Fixed::from_raw((blocked + time).raw() / 2);
        (is_blocked(motion * middle) ? blocked : time) = middle;
    }
    return time;
}

} // namespace reprise::space
