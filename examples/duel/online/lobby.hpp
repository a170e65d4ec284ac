// Online play in a window: character select, the match, and a rematch.
#pragma once

#include <reprise/harness/lobby.hpp>

#include "view/screen.hpp"

namespace duel {

/// Runs until the window or the lobby is closed.
Result<> play_online(harness::Lobby& lobby);

/// Ping, rollbacks, and who is missing. It draws nothing for a match that is not online.
void draw_connection(Canvas& canvas, const harness::Match& match);

} // namespace duel
