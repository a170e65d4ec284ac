#include "brawl/rules/game.hpp"
#include "gate/rules/game.hpp"
#include "rules/game.hpp"
#include "scenario.hpp"

namespace platforms {

using namespace reprise;

Result<Scenario> duel_scenario() {
    const auto play = [](const World&, TickInput& input) {
        for (const int player : {0, 1})
            input.held<duel::Controls>(player) = {.autopilot = true};
    };
    return duel::load_content(duel::default_content_folder()).map([&](const Content& content) {
        return Scenario{duel::make_game(), {.players = 2, .seed = 3, .content = content}, 3000, play};
    });
}

Result<Scenario> gate_scenario() {
    const auto play = [](const World& world, TickInput& input) { input.held<gate::Held>(0) = gate::bot(world); };
    return gate::load_content(gate::default_content_folder()).map([&](const Content& content) {
        const WorldOptions options{.seed = 1, .setup = Value(gate::Settings{.guards = 40}), .content = content};
        return Scenario{gate::make_game(), options, 600, play};
    });
}

Result<Scenario> brawl_scenario() {
    const auto play = [](const World&, TickInput& input) {
        for (int player = 0; player < brawl::seats; ++player)
            input.held<brawl::Controls>(player) = {.autopilot = true};
    };
    return brawl::load_content(brawl::default_content_folder()).map([&](const Content& content) {
        return Scenario{brawl::make_game(), {.players = brawl::seats, .seed = 1, .content = content}, 1500, play};
    });
}

} // namespace platforms
