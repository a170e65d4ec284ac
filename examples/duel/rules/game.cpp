#include "rules/game.hpp"

#include "rules/arena.hpp"
#include "rules/bot.hpp"
#include "rules/move_list.hpp"
#include "rules/pad_controller.hpp"

namespace duel {

/// For each player: a fighter driven by a pad, and a bot with the hands to press one.
struct Cast {
    Entities entities;
    actor::Possession possession;
    WriteResource<Roster> roster;
    Setup<Settings> settings;
    ReadContent content;

    void initialize() {
        for (const int player : players) {
            roster->fighters[player] =
                entities.create(actor::Actor{}, fsm::Machine(fighter_states), starting_body(player),
                                starting_fighter(player, settings->characters[player], *content));
            roster->controllers[player] = entities.create(PadController{player});
            possession.attach(roster->controllers[player], roster->fighters[player]);

            roster->hands[player] = entities.create(actor::Actor{}, fsm::Machine(hand_states), Hands{player});
            possession.attach(create_bot(entities), roster->hands[player]);
        }
    }
};
REPRISE_SYSTEM(Cast, entities, possession, roster, settings, content);

Game make_game() {
    Schedule schedule;
    schedule.add<Cast>();
    add_bots(schedule);
    schedule.add<actor::System<HandContext>, actor::Controllers<PadController>, actor::System<FighterContext>,
                 script::System>();
    add_physics(schedule);
    add_projectiles(schedule);
    add_hits(schedule);
    add_rounds(schedule);
    return {"duel", schedule, check_state};
}

std::string default_content_folder() {
    return DUEL_CONTENT_FOLDER;
}

Result<Content> load_content(const std::string& folder, const std::string& moves) {
    const Result<input::CommandList> commands = load_move_list(folder, moves);
    REPRISE_TRY(commands);
    Content content;
    REPRISE_TRY(commands->add_to(content, "commands.json"));
    REPRISE_TRY(add_special_words(content));
    REPRISE_TRY(add_characters(content, folder, *commands));
    REPRISE_TRY(add_fighter_states(content));
    REPRISE_TRY(add_hands(content, folder));
    REPRISE_TRY(add_bot(content, folder));
    return content;
}

Fighter starting_fighter(int player, Ref<Character> character, const Content& content) {
    return {player, character, content[character].health, player == 0 ? Facing::right : Facing::left};
}

Body starting_body(int player) {
    return {{player == 0 ? -110 : 110, 0}};
}

std::string_view state_of(const World& world, int player) {
    return world.find<fsm::Machine>(fighter_entity(world, player))->state(world.content());
}

input::Pad pad_of(const World& world, int player) {
    return world.find<PadController>(world.resource<Roster>().controllers[player])->reader.controller().now().held();
}

std::string summary(const World& world) {
    const auto pair = [](int first, int second) { return std::to_string(first) + "-" + std::to_string(second); };
    const Score& score = world.resource<Score>();
    std::string text = "round " + std::to_string(score.round) + ": health " +
                       pair(fighter_of(world, 0).health, fighter_of(world, 1).health) + ", rounds " +
                       pair(score.rounds_won[0], score.rounds_won[1]) + ", matches " +
                       pair(score.matches_won[0], score.matches_won[1]);
    if (score.phase == Phase::match_over)
        text += score.winner == nobody ? "; a draw" : "; player " + std::to_string(score.winner + 1) + " wins";
    return text;
}

} // namespace duel
