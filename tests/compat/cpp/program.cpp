// Frozen: see docs/compatibility.md. The game with its command line.
#include <reprise/harness.hpp>

#include "game.hpp"

int main(int argc, char** argv) {
    reprise::harness::Program program{.game = frozen::make_game(), .players = 2, .content_folder = "content"};
    program.load_content = frozen::load_content;
    program.bot = frozen::play;
    program.summary = frozen::summary;
    return reprise::harness::run(program, argc, argv);
}
