// The match in a window.
#pragma once

#include "support/window.hpp"
#include "training/training.hpp"

namespace duel {

/// Runs until the window is closed or the match is over. `training` may be null.
Result<> play_in_window(harness::Match& match, Training* training);
/// The same in a window that is open already.
Result<> play_match(support::Window& window, harness::Match& match, Training* training);

} // namespace duel
