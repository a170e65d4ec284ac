#include "game.hpp"

#include "parts.hpp"
#include "tactics.hpp"

namespace arena {

Game make_game() {
    Schedule schedule;
    schedule_controllers(schedule);
    schedule_fighters(schedule);
    schedule.add<script::System>();
    schedule_motion(schedule);
    schedule_pickups(schedule);
    schedule_referee(schedule);
    return {"arena", schedule};
}

std::string default_content_folder() {
    return ARENA_CONTENT_FOLDER;
}

Result<Content> load_content(const std::string& folder) {
    Content content;
    REPRISE_TRY(add_fighter_states(content));
    REPRISE_TRY(script::Library().components<Fighter, Shielded, Rapid>().messages<Fired>().add_to(content));
    const script::Files files = script::Files::in_folder(folder);
    for (const char* name : {"blaster.graph.json", "rapid_fire.graph.json", "shield.graph.json"})
        REPRISE_TRY(script::Graph::add_to(content, files, name));
    return content;
}

void play_bot(const World& world, int player, TickInput& input) {
    input.held<Controls>(player) = plan(player, world.tick(), world.group<Fighter, Body>(), world.group<Pickup>());
}

std::string summary(const World& world) {
    std::array<int, seats> scores{};
    for (const auto [entity, fighter] : world.group<Fighter>())
        scores[fighter.player] = fighter.score;
    std::string text = "knockouts";
    for (const int score : scores)
        text += " " + std::to_string(score);
    const auto& outcome = world.resource<Outcome>();
    text += ", pickups " + std::to_string(outcome.pickups_taken);
    return outcome.won ? text + "; player " + std::to_string(outcome.winner + 1) + " wins" : text;
}

} // namespace arena
