#pragma once

#include <reprise/harness/match.hpp>

namespace brawl {

/// Plays the match in a window, until that is closed.
reprise::Result<> play(reprise::harness::Match& match);

} // namespace brawl
