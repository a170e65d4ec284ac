#include "rules/boxes.hpp"

namespace duel {
namespace {

Box placed(const Box& box, Facing facing, const Body& body) {
    return (facing == Facing::right ? box : box.mirrored()).moved(body.position);
}

} // namespace

Boxes boxes_of(const Fighter& fighter, const Body& body, const Content& content) {
    const StanceBoxes& stance = content[fighter.character].boxes(fighter.stance);
    const Move* move = fighter.status == Status::acting ? content.find(fighter.move) : nullptr;
    const bool extended = move != nullptr && fighter.frame >= move->startup;
    const bool invulnerable = fighter.status == Status::down || fighter.status == Status::held ||
                              (move != nullptr && fighter.frame <= move->invulnerable);

    Boxes boxes{placed(stance.push, fighter.facing, body)};
    if (!invulnerable)
        boxes.hurt[0] = placed(stance.hurt, fighter.facing, body);
    if (!invulnerable && extended && move->limb)
        boxes.hurt[1] = placed(*move->limb, fighter.facing, body);
    if (extended && fighter.frame <= move->last_active() && move->attack && !move->projectile_speed)
        boxes.hit = placed(move->attack->box, fighter.facing, body);
    return boxes;
}

Box box_of(const Projectile& projectile, const Body& body, const Content& content) {
    const std::optional<Attack>& attack = content[projectile.move].attack;
    return placed(attack ? attack->box : Box{}, projectile.facing, body);
}

} // namespace duel
