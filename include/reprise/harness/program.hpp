#pragma once

#include <functional>
#include <variant>

#include <reprise/harness/debug_shape.hpp>
#include <reprise/harness/lobby.hpp>

namespace reprise::harness {

/// A flag of the game's own, which every command accepts. It is read into its variable before any hook runs.
struct Option {
    std::string flag; ///< Such as `--guards`.
    std::string help;
    std::variant<bool*, int*, std::string*> variable;
};

/// What the command line asks of a new match.
struct Request {
    std::uint64_t seed = 0;
    std::vector<Source> sources; ///< One for each player.
    /// Each player's pick online, which may be empty or hold any bytes. The list is empty offline.
    std::vector<std::string> picks;
};

/// A game, and the hooks through which the harness runs it. All but `game` may be left out.
struct Program {
    Game game;
    int players = 1;
    int most_players = 0; ///< If it is more than `players`, `--players` may ask for up to this many.
    std::vector<Option> options;
    /// The names in traces for the buttons of an `input::Pad` in the held input; if empty, the default ones.
    std::vector<std::string> buttons;

    std::string content_folder; ///< The default for `--content`.
    std::function<Result<Content>(const std::string& folder)> load_content;
    /// Gives the match's set-up, to which `--set` is then applied.
    std::function<Result<Value>(const Request& request, const Content& content)> setup;

    /// Writes a `bot` player's input for the next tick, which starts blank. It should depend on the world alone, so
    /// that a loaded match continues as the saved one would. Without it, bots hold nothing.
    std::function<void(const World& world, int player, TickInput& input)> bot;
    /// Ends a headless run that has neither `--ticks` nor a trace. Without it, such a run takes 3,600 ticks.
    /// It also ends an online match. Each online match calls a fresh copy of it, so it may keep state.
    std::function<bool(const World& world)> finished;
    /// Runs `play` on a display, until the user closes it or `Match::over`.
    std::function<Result<>(Match& match)> window;
    /// Whether `window` and `lobby` draw text, and so need a terminal on standard input and output in place of a
    /// display.
    bool draws_in_terminal = false;
    /// Runs online play on a display: the lobby and its matches, until the user closes it or `Lobby::closed`. Without
    /// this hook, the pick comes from `--pick` and each match gets a `window`.
    std::function<Result<>(Lobby& lobby)> lobby;
    /// A line or two for the report, such as the score.
    std::function<std::string(const World& world)> summary;
    /// What the studio's debugger draws of a world, such as hit boxes. In a large world the view opens on
    /// the first shape.
    std::function<std::vector<DebugShape>(const World& world)> debug_shapes;
};

/// Runs the command that the arguments name, and gives the exit status: 0 if it is done, 1 if a check failed, and 2
/// for bad input or usage.
[[nodiscard]] int run(const Program& program, int argc, const char* const* argv);

} // namespace reprise::harness
