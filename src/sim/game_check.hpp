#pragma once

#include <reprise/sim/game.hpp>

#include "ecs/world_core.hpp"

namespace reprise::detail {

/// `world`, unless the game's `check` refuses it. `what` names it for the message.
[[nodiscard]] inline Result<World> checked_by(const Game& game, World world, const std::string& what) {
    const Result<> checked = game.check ? game.check(world) : Result<>();
    if (checked)
        return world;
    WorldCore::of(world).disposed = true; // No system may run on it, not even to dispose of it.
    return fail("the game refuses " + what + ": " + checked.error().text());
}

/// A new world from a set-up that came from outside.
[[nodiscard]] inline Result<World> create_checked(const Game& game, WorldOptions options) {
    return World::create(game.schedule, std::move(options)).and_then([&](World world) {
        return checked_by(game, std::move(world), "this set-up");
    });
}

} // namespace reprise::detail
