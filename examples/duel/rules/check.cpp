// Checks what the rules and the view take for granted. Only a damaged or forged state fails this.
#include "rules/game.hpp"
#include "rules/pad_controller.hpp"

namespace duel {

Result<> check_state(const World& world) {
    const Content& content = world.content();
    const Roster& roster = world.resource<Roster>();
    for (const int player : {0, 1}) {
        const std::string who = "player " + std::to_string(player + 1);
        const Entity entity = roster.fighters[player];
        const Fighter* fighter = world.find<Fighter>(entity);
        if (fighter == nullptr || fighter->player != player || world.find<Body>(entity) == nullptr ||
            world.find<fsm::Machine>(entity) == nullptr)
            return fail(who + " has no fighter");
        if (world.find<PadController>(roster.controllers[player]) == nullptr)
            return fail(who + " has no controller");
        if (content.find(fighter->character) == nullptr ||
            content.find(world.setup<Settings>().characters[player]) == nullptr)
            return fail(who + " has no character");
    }
    Result<> stances;
    world.each<Fighter>([&](Entity, const Fighter& fighter) {
        if (fighter.stance > Stance::airborne)
            stances = fail("a fighter has an unknown stance");
    });
    return stances;
}

} // namespace duel
