#pragma once

#include <reprise/core/random.hpp>
#include <reprise/input/pad.hpp>

namespace reprise::bench {

/// A player who mashes. On each tick the directions change at random with a chance of 1/4, and with a chance of 1/6 the
/// held button is released or a new one is pressed.
inline std::vector<input::Pad> busy_pad(std::size_t tick_count) {
    using input::Pad;
    constexpr std::array<Pad, 4> choices{input::keys::lp, input::keys::lk, input::keys::mp, input::keys::mk};
    RandomGenerator random(1);
    std::vector<Pad> pads(tick_count);
    Pad directions;
    Pad button;
    for (Pad& pad : pads) {
        if (random.below(4) == 0)
            directions.bits = static_cast<std::uint32_t>(random.below(16));
        if (random.below(6) == 0)
            button = button != input::keys::none ? input::keys::none : choices[random.below(4)];
        pad = directions | button;
    }
    return pads;
}

} // namespace reprise::bench
