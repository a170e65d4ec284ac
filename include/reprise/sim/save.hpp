#pragma once

#include <reprise/sim/game.hpp>

namespace reprise {

/// The options for opening a save or a replay.
struct LoadOptions {
    Content content;
    Tick history = 0;                  ///< How many ticks the new world can rewind.
    bool accept_other_content = false; ///< Turns the refusal of a file made with other content into a warning.
    /// For reloading content while it is being edited, with `accept_other_content`. A state, a node or a variable that
    /// has no place in it is lost with a warning, where the file would otherwise be refused.
    bool live_edit = false;
};

/// An opened save.
struct Loaded {
    World world;
    /// Which content differs, and what a live edit has lost, if the options accept that.
    std::vector<Diagnostic> warnings;
};

/// The whole state of `world`, as the bytes of a save file.
[[nodiscard]] std::string save(const Game& game, const World& world);

/// A new world that continues exactly as the saved one would. No system runs. Types and fields are matched by name,
/// as `decode` does, and data that has no place in the game is refused. Any bytes are safe to pass. To bring a running
/// world to this state, give it to `World::restore`.
[[nodiscard]] Result<Loaded> load(const Game& game, std::string_view bytes, const LoadOptions& options = {});

} // namespace reprise
