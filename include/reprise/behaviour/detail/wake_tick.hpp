#pragma once

#include <algorithm>
#include <limits>

#include <reprise/ecs/entity.hpp>

namespace reprise::detail {

/// A deadline that no clock reaches.
inline constexpr Tick never = (std::numeric_limits<Tick>::max)();

/// The reading of a clock `ticks` ticks after `start`, clamped between 0 and `never`.
[[nodiscard]] constexpr Tick ticks_after(Tick start, std::int64_t ticks) {
    return static_cast<Tick>(start +
                             std::clamp<std::int64_t>(ticks, -std::int64_t{start}, std::int64_t{never} - start));
}

/// The first tick of an entity's clock on which one of its deadlines may be due. Until then its engine need not look
/// at them.
///
/// It lies in the engine's component, so that it rewinds, but it is only a cache of the deadlines. A stored form leaves
/// it out, and `write_canonical` works from the deadlines. It may always be too early: an engine that wakes and finds
/// nothing due does nothing. So the default, which is due at once, is right for any state.
class WakeTick {
public:
    /// One that is never due, to which `wake_by` adds the deadlines.
    [[nodiscard]] static constexpr WakeTick asleep() {
        WakeTick wake;
        wake.tick_ = never;
        return wake;
    }
    constexpr void wake_by(Tick deadline) { tick_ = (std::min)(tick_, deadline); }
    [[nodiscard]] constexpr bool is_due(Tick clock) const { return tick_ <= clock; }

private:
    Tick tick_ = 0;

    friend REPRISE_FIELDS(WakeTick, tick_);
};

} // namespace reprise::detail
