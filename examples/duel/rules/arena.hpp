// The access that the systems after the actors share, and those systems.
#pragma once

#include "rules/boxes.hpp"
#include "rules/fighter.hpp"

namespace duel {

inline constexpr std::array<int, 2> players{0, 1};

constexpr int opponent_of(int player) {
    return 1 - player;
}

/// Both fighters, by player.
struct Arena {
    ReadResource<Roster> roster;
    Write<Fighter> fighters;
    Write<Body> bodies;
    Read<Attack> attacks;
    Read<Limb> limbs;
    Read<Invulnerable> invulnerable;
    fsm::Machines<FighterSelf> machines;
    Entities entities;
    ReadContent content;
    Cues<Effect> effects;

    [[nodiscard]] Entity entity(int player) const { return roster->fighters[player]; }
    [[nodiscard]] Fighter& fighter(int player) const { return fighters[entity(player)]; }
    [[nodiscard]] Body& body(int player) const { return bodies[entity(player)]; }
    [[nodiscard]] const Character& character(int player) const { return (*content)[fighter(player).character]; }
    [[nodiscard]] Reach reach(int player) const {
        const Entity own = entity(player);
        return reach_of(fighter(player), *content, attacks.find(own), limbs.find(own), invulnerable.find(own));
    }
    [[nodiscard]] Boxes boxes(int player) const {
        return boxes_of(fighter(player), body(player), reach(player), *content);
    }
    void tell(int player, const fsm::Payload& event) const { machines.deliver(entity(player), event); }

    /// Ends a projectile, so that its owner may throw another.
    void remove(Entity entity, const Projectile& projectile) const {
        fighter(projectile.player).has_projectile = false;
        entities.destroy(entity);
    }
};
REPRISE_BUNDLE(Arena, roster, fighters, bodies, attacks, limbs, invulnerable, machines, entities, content, effects);

void add_physics(Schedule& schedule);
void add_projectiles(Schedule& schedule);
void add_hits(Schedule& schedule);
void add_rounds(Schedule& schedule);

} // namespace duel
