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
[[nodiscard]] reprise::Result<Scenario> brawl_scenario();
[[nodiscard]] reprise::Result<Scenario> floats_scenario();
[[nodiscard]] reprise::Result<Scenario> layouts_scenario();

/// Plays the start of the match over loopback, against a probe in the other role. The host leaves its port in the file
/// `port_file`. Gives the last world, if no checksum differed on the way. Fails in a build without netplay.
[[nodiscard]] reprise::Result<reprise::World> play_online(const Scenario& scenario, bool hosts,
                                                          const std::string& port_file);

} // namespace platforms
