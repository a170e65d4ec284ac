// Gate: sneak past the guards. See docs/gate.md.
#include <reprise/core/files.hpp>
#include <reprise/script/library.hpp>

#include "gate/rules/game.hpp"
#include "gate/view/view.hpp"

int main(int argc, char** argv) {
    using namespace reprise;
    gate::Settings settings;
    std::string catalogue;
    const auto write_catalogue = [&](const Content& content) {
        const Result<> written =
            catalogue.empty() ? Result<>() : write_file(catalogue, script::Library::catalogue_json(content));
        return written.map([&] { return content; });
    };
    const harness::Program program{
        .game = gate::make_game(),
        .options = {{"--guards", "How many guards there are; the map grows with them", &settings.guards},
                    {"--write-catalogue", "Lists the game's types in this file, for `reprise check`", &catalogue}},
        .buttons = {"POSSESS", "THROW", "LEAP"},
        .content_folder = gate::default_content_folder(),
        .load_content = [&](const std::string& folder) { return gate::load_content(folder).and_then(write_catalogue); },
        .setup = [&](const harness::Request&, const Content&) -> Result<Value> {
            if (settings.guards < 0 || settings.guards > gate::max_guards)
                return fail("--guards must be from 0 to " + std::to_string(gate::max_guards));
            return Value(settings);
        },
        .bot = [](const World& world, int player,
                  TickInput& input) { input.held<gate::Held>(player) = gate::bot(world); },
        .window = gate::play,
        .summary = gate::summary,
    };
    return harness::run(program, argc, argv);
}
