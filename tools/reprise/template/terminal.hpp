#pragma once

#include <functional>
#include <string>

#include <reprise/harness.hpp>

/// Turns a key into a player's input. Letters come in lower case, and the arrows as w, a, s and d.
using Press = std::function<void(char key, int player, reprise::TickInput& input)>;
/// Gives the screen's lines.
using Draw = std::function<std::string(const reprise::World& world)>;

/// Plays 60 ticks a second, until the match is over or the user presses Q or Ctrl+C.
reprise::Result<> play_in_terminal(reprise::harness::Match& match, const Press& press, const Draw& draw);
