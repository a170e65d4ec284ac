// Projectiles fly, cancel each other out, and leave the stage. What they do to fighters is in hits.cpp.
#include <reprise/core/math.hpp>
#include <reprise/space/overlap.hpp>

#include "rules/arena.hpp"

namespace duel {

struct Projectiles {
    Arena arena;
    Group<Entity, Read<Projectile>, Write<Body>> flying;

    void run() {
        for (auto [entity, projectile, body] : flying) {
            body.position += body.velocity;
            arena.fighter(projectile.player).has_projectile = true;
        }
        for (auto [entity, projectile, body] : flying) {
            const Box box = box_of(projectile, body);
            const bool clashes = meets_opposing(projectile, box);
            if (clashes)
                show(arena.effects, {EffectKind::clash, projectile.player, box.center()});
            if (clashes || box.min.x > stage_edge + 20 || box.max.x < -stage_edge - 20)
                arena.remove(entity, projectile); // It stays in the group until this system returns.
        }
    }

    [[nodiscard]] bool meets_opposing(const Projectile& projectile, const Box& box) const {
        for (auto [entity, other, body] : flying)
            if (other.player != projectile.player && space::overlaps(box, box_of(other, body)))
                return true;
        return false;
    }
};
REPRISE_SYSTEM(Projectiles, arena, flying);

void add_projectiles(Schedule& schedule) {
    schedule.add<Projectiles>();
}

} // namespace duel
