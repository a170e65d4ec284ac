// Gate: sneak past the guards. See docs/gate.md.
#include "gate/rules/game.hpp"
#include "gate/view/view.hpp"

int main(int argc, char** argv) {
    using namespace reprise;
    int guards = gate::Settings().guards;
    const harness::Program program{
        .game = gate::make_game(),
        .options = {{"--guards", "How many guards there are; the map grows with them", &guards}},
        .buttons = {"POSSESS", "THROW", "LEAP"},
        .content_folder = gate::default_content_folder(),
        .load_content = gate::load_content,
        .setup = [&](const harness::Request&, const Content&) -> Result<Value> {
            if (guards < 0 || guards > gate::max_guards)
                return fail("--guards must be from 0 to " + std::to_string(gate::max_guards));
            return Value(gate::Settings{guards});
        },
        .bot = [](const World& world, int player,
                  TickInput& input) { input.held<gate::Held>(player) = gate::bot(world); },
        .window = gate::play,
        .summary = gate::summary,
        .debug_shapes = gate::debug_shapes,
    };
    return harness::run(program, argc, argv);
}
