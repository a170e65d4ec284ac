#pragma once

#include <reprise/ecs/world.hpp>

namespace reprise {

/// A game's definition: all that is needed to make its worlds and to open its files.
struct Game {
    std::string name; ///< Saves and replays of a game with another name are refused.
    Schedule schedule;
};

} // namespace reprise
