#pragma once

#include <reprise/sim/game.hpp>

namespace platforms {

/// A match whose input follows from its world alone, so that it can go on from a save.
struct Scenario {
    reprise::Game game;
    reprise::WorldOptions options;
    reprise::Tick ticks = 0;
    void (*play)(const reprise::World& world, reprise::TickInput& input) = nullptr;
};

[[nodiscard]] reprise::Result<Scenario> duel_scenario();
[[nodiscard]] reprise::Result<Scenario> gate_scenario();
[[nodiscard]] reprise::Result<Scenario> floats_scenario();

} // namespace platforms
