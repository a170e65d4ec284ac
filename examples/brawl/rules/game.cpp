#include "game.hpp"

#include "parts.hpp"

namespace brawl {

Game make_game() {
    Schedule schedule;
    schedule_match(schedule);
    schedule_bots(schedule);
    schedule_controls(schedule);
    schedule_fighters(schedule);
    schedule.add<script::System, space::MoverSystem, space::HitSystem, space::SensorSystem>();
    return {"brawl", schedule};
}

std::string default_content_folder() {
    return BRAWL_CONTENT_FOLDER;
}

Result<Content> load_content(const std::string& folder) {
    Content content;
    const Result<space::Stage> stage = space::load_tiled(folder + "/island.tmj");
    REPRISE_TRY(stage);
    REPRISE_TRY(stage->add_to(content, "island.tmj"));
    REPRISE_TRY(add_bot_content(content));
    REPRISE_TRY(add_fighter_content(content, script::Files::in_folder(folder)));
    return content;
}

std::string summary(const World& world) {
    std::array<std::string, seats> scores;
    for (const auto [entity, fighter] : world.group<Fighter>())
        scores[fighter.player] = "P" + std::to_string(fighter.player + 1) + " has " + std::to_string(fighter.stocks) +
                                 " at " + std::to_string(fighter.percent) + "%; ";
    const auto& outcome = world.resource<Outcome>();
    return scores[0] + scores[1] + scores[2] + scores[3] +
           (!outcome.over  ? "no winner yet"
            : outcome.draw ? "a draw"
                           : "P" + std::to_string(outcome.winner + 1) + " wins");
}

} // namespace brawl
