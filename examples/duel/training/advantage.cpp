#include "training/advantage.hpp"

#include "rules/game.hpp"

namespace duel {

std::optional<Tick> frame_advantage(const World& world, int player) {
    World future = world.clone();
    std::array<std::optional<Tick>, 2> free_after;
    for (Tick ticks = 0; ticks < 5 * ticks_per_second; ++ticks, future.step()) {
        for (const int each : {0, 1}) {
            const Fighter& fighter = fighter_of(future, each);
            if (!free_after[each] && fighter.busy == 0 && fighter.stance != Stance::airborne &&
                !future.entities().frozen(fighter_entity(future, each)))
                free_after[each] = ticks;
        }
        if (free_after[0] && free_after[1])
            return *free_after[1 - player] - *free_after[player];
    }
    return {};
}

} // namespace duel
