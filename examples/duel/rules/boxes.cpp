#include "rules/boxes.hpp"

#include "rules/game.hpp"

namespace duel {
namespace {

Box placed(const Box& box, Facing facing, const Body& body) {
    return (facing == Facing::right ? box : box.mirrored()).moved(body.position);
}

} // namespace

Reach reach_of(const Fighter& fighter, const Content& content, const Attack* attack, const Limb* limb,
               const Invulnerable* invulnerable) {
    const Move* move = content.find(fighter.move);
    if (move == nullptr)
        return {};
    if (move->graph)
        return {attack, limb != nullptr ? &limb->box : nullptr, invulnerable != nullptr};
    const Attack* own = move->attack ? &*move->attack : nullptr;
    if (fighter.status == Status::holding)
        return {own};
    const bool extended = fighter.frame >= move->startup;
    return {extended && fighter.frame <= move->last_active() ? own : nullptr,
            extended && move->limb ? &*move->limb : nullptr, fighter.frame <= move->invulnerable};
}

Boxes boxes_of(const Fighter& fighter, const Body& body, const Reach& reach, const Content& content) {
    const StanceBoxes& stance = content[fighter.character].boxes(fighter.stance);
    const bool invulnerable = fighter.status == Status::down || fighter.status == Status::held || reach.invulnerable;

    Boxes boxes{placed(stance.push, fighter.facing, body)};
    if (!invulnerable)
        boxes.hurt[0] = placed(stance.hurt, fighter.facing, body);
    if (!invulnerable && reach.limb != nullptr)
        boxes.hurt[1] = placed(*reach.limb, fighter.facing, body);
    if (fighter.status == Status::acting && reach.attack != nullptr)
        boxes.hit = placed(reach.attack->box, fighter.facing, body);
    return boxes;
}

Box box_of(const Projectile& projectile, const Body& body) {
    return placed(projectile.attack.box, projectile.facing, body);
}

Reach reach_of(const World& world, int player) {
    const Entity entity = fighter_entity(world, player);
    return reach_of(fighter_of(world, player), world.content(), world.find<Attack>(entity), world.find<Limb>(entity),
                    world.find<Invulnerable>(entity));
}

Boxes boxes_of(const World& world, int player) {
    return boxes_of(fighter_of(world, player), body_of(world, player), reach_of(world, player), world.content());
}

} // namespace duel
