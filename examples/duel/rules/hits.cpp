// Hits, blocks and throws. Both players' contacts are found before either is applied, so a trade treats them alike.
#include <reprise/core/math.hpp>
#include <reprise/space/overlap.hpp>

#include "rules/arena.hpp"

namespace duel {

struct Hits {
    Arena arena;
    Group<Entity, Read<Projectile>, Read<Body>> projectiles;
    ReadResource<Score> score;
    Setup<Settings> settings;

    struct Contact {
        const Attack* attack = nullptr; ///< Null if there is no contact.
        Facing direction = Facing::right;
        Vec2 where;
        bool grabs = false;
        Entity projectile;
    };

    void run() {
        for (const int player : players)
            settle_throw(player);
        if (score->phase != Phase::fighting)
            return;
        const std::array<Contact, 2> contacts{find(0), find(1)};
        for (const int player : players)
            if (contacts[player].attack != nullptr && !contacts[player].projectile)
                arena.fighter(player).connected = true;
        for (const int player : players) {
            const Contact& own = contacts[player];
            const Contact& other = contacts[opponent_of(player)];
            if (own.attack != nullptr && !own.grabs)
                strike(player, own);
            else if (own.grabs && (other.attack == nullptr || (other.grabs && player == 0))) // A strike beats a throw.
                grab(player, own);
        }
    }

    [[nodiscard]] std::optional<Vec2> touch(const Box& hit, int victim) const {
        for (const std::optional<Box>& hurt : arena.boxes(victim).hurt)
            if (hurt && space::overlaps(hit, *hurt))
                return space::nearest_point(*hurt, hit.center());
        return {};
    }

    /// A player lands at most one hit in a tick. If the fighter's own attack lands, the projectile waits.
    [[nodiscard]] Contact find(int player) const {
        const int victim = opponent_of(player);
        const Fighter& fighter = arena.fighter(player);
        if (const std::optional<Box> hit = arena.boxes(player).hit; hit && !fighter.connected) {
            const Move& move = (*arena.content)[fighter.move];
            const bool grabs = move.kind == MoveKind::grab;
            if (const auto where = touch(*hit, victim); where && (!grabs || is_throwable(arena.fighter(victim))))
                return {arena.reach(player).attack, fighter.facing, *where, grabs};
        }
        for (auto [entity, projectile, body] : projectiles)
            if (projectile.player == player)
                if (const auto where = touch(box_of(projectile, body), victim))
                    return {&projectile.attack, projectile.facing, *where, false, entity};
        return {};
    }

    static bool is_throwable(const Fighter& fighter) {
        return fighter.stance != Stance::airborne &&
               (fighter.status == Status::free || fighter.status == Status::acting);
    }

    static bool blocks(const Fighter& fighter, const Attack& attack) {
        const bool is_able = fighter.status == Status::free || fighter.status == Status::blocking;
        const Height beats_guard = fighter.stick.y < 0 ? Height::overhead : Height::low;
        return is_able && fighter.stick.x == -forward(fighter.facing) && attack.height != beats_guard;
    }

    void strike(int player, const Contact& contact) const {
        const int target = opponent_of(player);
        const Attack& attack = *contact.attack;
        Fighter& victim = arena.fighter(target);
        const bool blocked = blocks(victim, attack);
        victim.combo = blocked ? 0 : victim.status == Status::reeling ? victim.combo + 1 : 1;
        const int damage = blocked ? attack.chip : attack.damage * std::max(11 - victim.combo, 4) / 10;
        victim.health = std::max(victim.health - damage, settings->training ? 1 : 0);

        const bool falls = victim.health == 0 || (!blocked && (attack.launches() || victim.stance == Stance::airborne));
        if (falls)
            arena.tell(target, Launched{oriented(attack.launches() ? attack.launch : Vec2{3, 9}, contact.direction)});
        else if (blocked)
            arena.tell(target, Blocked{attack.blockstun});
        else
            arena.tell(target, Struck{attack.hitstun});
        push(target, falls ? 0 : attack.pushback * forward(contact.direction), !contact.projectile);

        arena.entities.freeze(arena.entity(target), attack.hitstop);
        if (contact.projectile)
            arena.remove(contact.projectile, {player});
        else
            arena.entities.freeze(arena.entity(player), attack.hitstop);
        const EffectKind kind = victim.health == 0 ? EffectKind::knockout
                                : blocked          ? EffectKind::block
                                                   : EffectKind::hit;
        show(arena.effects, {kind, player, contact.where, damage, victim.combo});
    }

    void push(int player, Fixed distance, bool recoils) const {
        arena.body(player).slide = distance;
        arena.body(player).recoils = recoils;
    }

    void grab(int player, const Contact& contact) const {
        const Fighter& victim = arena.fighter(opponent_of(player));
        const Move* answer = arena.content->find(victim.move);
        if (answer != nullptr && answer->kind == MoveKind::grab && victim.recovery == 0)
            return break_throw();
        arena.tell(player, Caught{});
        arena.tell(opponent_of(player), Grabbed{});
        show(arena.effects, {EffectKind::grab, player, contact.where});
    }

    /// A held fighter is thrown when its time is up, unless it breaks free or the thrower is hit first.
    void settle_throw(int player) const {
        const int target = opponent_of(player);
        const Fighter& thrower = arena.fighter(player);
        const Fighter& victim = arena.fighter(target);
        const bool holds = thrower.status == Status::holding;
        if (holds && arena.machines.in(arena.entity(target), "breaking"))
            return break_throw();
        if (victim.status != Status::held)
            return;
        const Attack* attack = arena.reach(player).attack;
        if (!holds || attack == nullptr || score->phase != Phase::fighting)
            arena.tell(target, ThrowBroken{});
        else if (victim.frame >= throw_break_ticks)
            strike(player, {attack, thrower.facing, arena.boxes(target).push.center()});
    }

    void break_throw() const {
        for (const int player : players) {
            const Vec2 position = arena.body(player).position;
            const Vec2 away = position - arena.body(opponent_of(player)).position;
            arena.tell(player, ThrowBroken{});
            push(player, 50 * sign(away.x), true);
            show(arena.effects, {EffectKind::clash, player, position - away / 2 + Vec2{0, 105}});
        }
    }
};
REPRISE_SYSTEM(Hits, arena, projectiles, score, settings);

void add_hits(Schedule& schedule) {
    schedule.add<Hits>();
}

} // namespace duel
