// Gives each fighter its player's input, or the bot's.
#include "parts.hpp"

namespace brawl {
namespace {

struct ReadControls {
    Input<Controls> players;
    ReadEntities entities;
    Group<Entity, Read<Fighter>, Read<Bot>, Write<Hands>> fighters;

    // This runs in hit-stop too, so that no press or flick is lost.
    void run() const {
        for (auto [entity, fighter, bot, hands] : fighters) {
            const Controls& held = is_left_to_bot(players, fighter) ? bot.held : players[fighter.player];
            const bool frozen = entities.frozen(entity);
            hands.stick.update(held.stick, frozen);
            hands.pad.update(held.pad, input::Socd::neutral, input::Facing::right, frozen);
        }
    }
};
REPRISE_SYSTEM(ReadControls, players, entities, fighters);

} // namespace

void schedule_controls(Schedule& schedule) {
    schedule.add<ReadControls>();
}

} // namespace brawl
