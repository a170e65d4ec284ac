// Arena: four fighters with blasters, and pickups. See docs/arena.md.
#include <reprise/harness.hpp>

#include "rules/game.hpp"
#include "view/play.hpp"

int main(int argc, char** argv) {
    using namespace arena;
    harness::Program program{.game = make_game(), .players = seats};
    program.content_folder = default_content_folder();
    program.load_content = load_content;
    program.bot = play_bot;
    program.finished = [](const World& world) { return world.resource<Outcome>().won; };
    program.summary = summary;
#ifdef ARENA_HAS_WINDOW
    program.window = play;
#endif
    return harness::run(program, argc, argv);
}
