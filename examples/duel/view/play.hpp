// The match in a window.
#pragma once

#include "training/training.hpp"

namespace duel {

/// Runs until the window is closed or the match is over. `training` may be null.
Result<> play_in_window(harness::Match& match, Training* training);

} // namespace duel
