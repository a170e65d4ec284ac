#pragma once

#include <functional>

#include <reprise/ecs/world.hpp>

namespace reprise {

/// A game's definition: all that is needed to make its worlds and to open its files.
struct Game {
    std::string name; ///< Saves and replays of a game with another name are refused.
    Schedule schedule;
    /// Optional: refuses a state that the rules could never reach, such as a handle to no fighter. It is asked about
    /// each world that comes from a save, a replay or a peer, before anything else sees it.
    std::function<Result<>(const World& world)> check;
};

} // namespace reprise
