#pragma once

#include <array>

#include <reprise/core/vec.hpp>
#include <reprise/input/pad.hpp>

namespace reprise::input {

/// What counts as a flick. Distances are shares of the stick's full travel.
struct FlickRules {
    Fixed dead_zone = Fixed::ratio(1, 4); ///< No further out than this, the stick is at rest.
    Fixed rim = Fixed::ratio(4, 5);       ///< A flick gets at least this far out.
    std::uint8_t ticks = 3;               ///< A flick gets from rest to the rim in at most so many ticks.
    std::uint8_t buffer = 4;              ///< A flick is available for so many ticks, counting its own.
};
REPRISE_FIELDS(FlickRules, dead_zone, rim, ticks, buffer);

/// Tells a flick of an analog stick from a tilt, as for a dash against a walk. Keep one in a component, and it rewinds.
///
/// Each of the four directions is timed by itself, from the last tick on which the stick was within the dead zone along
/// that direction. So a flick may start on the opposite side, and a player who holds right can still flick down.
class AnalogStick {
public:
    /// Advances one tick. `position` has x to the right and y upwards, and is cut to a length of 1. Call it during
    /// hitstop too, with `frozen` set: a flick then waits, without ageing.
    void update(Vec2 position, bool frozen = false, const FlickRules& rules = {});

    /// Where the stick is, or zero within the dead zone.
    [[nodiscard]] Vec2 position() const { return position_; }
    /// The one of eight directions in which it is held, however it got there.
    [[nodiscard]] Pad held() const;
    /// The directions that have a flick available.
    [[nodiscard]] Pad flicked() const;
    /// The directions that are held and have no flick available.
    [[nodiscard]] Pad tilted() const { return held() & ~flicked(); }
    /// Uses up the flicks in `directions`, and returns whether there was one.
    bool take_flick(Pad directions);

private:
    Vec2 position_;
    // For up, down, left and right.
    std::array<std::uint8_t, 4> away_{};      // Ticks since it was at rest; 255 once it is too late for a flick.
    std::array<std::uint8_t, 4> available_{}; // Ticks for which its flick remains.

    friend REPRISE_FIELDS(AnalogStick, position_, away_, available_);
};

} // namespace reprise::input
