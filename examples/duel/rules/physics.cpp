// Gravity, pushback, walls, push boxes and turning round. No step favours a player or a side.
#include <reprise/core/math.hpp>
#include <reprise/space/overlap.hpp>

#include "rules/arena.hpp"

namespace duel {

struct Physics {
    Arena arena;

    void run() {
        const std::array<Fixed, 2> recoil{advance(0), advance(1)};
        for (const int player : players) {
            Fixed& x = arena.body(player).position.x;
            x -= recoil[opponent_of(player)];
            x -= past_wall(x);
        }
        push_apart();
        for (const int player : players)
            turn(player);
    }

    static Fixed past_wall(Fixed x) {
        constexpr Fixed limit = stage_edge - 30;
        return x - clamp(x, -limit, limit);
    }

    /// Gives the pushback that a wall stopped, and that the attacker takes instead.
    [[nodiscard]] Fixed advance(int player) const {
        if (arena.entities.frozen(arena.entity(player)))
            return 0;
        Body& body = arena.body(player);
        const Fixed slid = abs(body.slide) < 1 ? body.slide : body.slide / 4;
        body.slide -= slid;
        body.position += body.velocity;
        body.position.x -= past_wall(body.position.x);
        body.position.x += slid;
        if (arena.fighter(player).stance == Stance::airborne)
            fall(player, body);
        else
            body.position.y = 0;
        return body.recoils ? past_wall(body.position.x) : 0;
    }

    void fall(int player, Body& body) const {
        body.velocity.y -= arena.character(player).gravity;
        if (body.position.y > 0)
            return;
        body.position.y = 0;
        arena.tell(player, Landed{});
        show(arena.effects, {EffectKind::landing, player, body.position});
    }

    /// 1 if player 2 counts as being to the right of player 1, -1 if to the left.
    [[nodiscard]] int order() const {
        const Vec2 gap = arena.body(1).position - arena.body(0).position;
        const int facing = forward(arena.fighter(0).facing);
        if (gap.x != 0)
            return sign(gap.x);
        // Exactly above one another: each backs off, or if they look the same way, the higher one does.
        return arena.fighter(0).facing != arena.fighter(1).facing ? facing : -facing * sign(gap.y);
    }

    void push_apart() const {
        const Box first = arena.boxes(0).push;
        const Box second = arena.boxes(1).push;
        if (!space::overlaps(first, second))
            return;
        const int side = order();
        const Fixed each = (side > 0 ? first.max.x - second.min.x : second.max.x - first.min.x) / 2 * side;
        Fixed& first_x = arena.body(0).position.x;
        Fixed& second_x = arena.body(1).position.x;
        const Fixed stopped = past_wall(first_x - each) + past_wall(second_x + each);
        first_x -= each + stopped;
        second_x += each - stopped;
    }

    void turn(int player) const {
        Fighter& fighter = arena.fighter(player);
        const Fixed gap = arena.body(opponent_of(player)).position.x - arena.body(player).position.x;
        const bool may_turn = fighter.busy == 0 || fighter.status == Status::blocking;
        if (may_turn && fighter.stance != Stance::airborne && gap != 0)
            fighter.facing = gap > 0 ? Facing::right : Facing::left;
    }
};
REPRISE_SYSTEM(Physics, arena);

void add_physics(Schedule& schedule) {
    schedule.add<Physics>();
}

} // namespace duel
