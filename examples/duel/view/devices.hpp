// The keyboard and gamepads, as pads.
#pragma once

#include <reprise/harness/match.hpp>
#include <reprise/input/pad.hpp>

#include "support/window.hpp"

namespace duel {

/// What a `keys` or `pad` player holds now; nothing for any other.
[[nodiscard]] reprise::input::Pad read_pad(const support::Window& window, const reprise::harness::Match& match,
                                           int player);

} // namespace duel
