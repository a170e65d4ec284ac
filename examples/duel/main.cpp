// Duel: a two-player fighting game on Reprise. The harness gives it its command line, saves, replays and sync test.
#include <cstdio>

#include <reprise/harness.hpp>

#include "online/lobby.hpp"
#include "online/picks.hpp"
#include "rules/game.hpp"
#include "view/debug_shapes.hpp"
#include "view/play.hpp"

using namespace duel;

int main(int argc, char** argv) {
    bool trains = false;
    std::string moves;
    std::vector<std::string> characters(2);

    harness::Program program{.game = make_game(), .players = 2, .content_folder = default_content_folder()};
    program.options = {{"--training", "Practise against a dummy, with no timer and no knockouts", &trains},
                       {"--moves", "Take the commands from this file: JSON, MUGEN or Ikemen GO", &moves},
                       {"--character1", "Player 1's character, offline", &characters[0]},
                       {"--character2", "Player 2's character, offline", &characters[1]}};
    program.load_content = [&](const std::string& folder) {
        Result<Content> content = load_content(folder, moves);
        if (content)
            for (const Diagnostic& warning : content->only<input::CommandList>()->source().warnings)
                std::fprintf(stderr, "%s\n", warning.text().c_str());
        return content;
    };
    program.setup = [&](const harness::Request& request, const Content& content) {
        return with_picks({.training = trains}, request.picks.empty() ? characters : request.picks, content)
            .map([](const Settings& settings) { return Value(settings); });
    };
    // The bot itself is in the world. The input says only that it plays, so that replays and saves need no more.
    program.bot = [](const World&, int player, TickInput& input) { input.held<Controls>(player).autopilot = true; };
    program.finished = [before = std::optional<int>()](const World& world) mutable {
        const int played = world.resource<Score>().matches_played;
        before = before.value_or(played); // A loaded save may already have finished matches.
        return played > *before || (world.setup<Settings>().training && world.tick() >= 60 * ticks_per_second);
    };
    program.window = [&](harness::Match& match) {
        std::optional<Training> training;
        const bool has_tools = trains || match.world().setup<Settings>().training;
        return play_in_window(match, has_tools ? &training.emplace(match) : nullptr);
    };
    program.lobby = play_online;
    program.summary = summary;
    program.debug_shapes = debug_shapes;
    return harness::run(program, argc, argv);
}
