// How the computer plays, both as a bot outside the world and as a stand-in within it.
#pragma once

#include "map.hpp"
#include "state.hpp"

namespace arena {

/// The first wall on the way between two points, if there is one.
inline std::optional<space::RayHit> wall_between(Vec2 from, Vec2 to) {
    std::optional<space::RayHit> first;
    for (const space::Box& wall : walls)
        if (const auto hit = space::cast({from, to - from, distance(from, to)}, wall))
            if (!first || hit->distance < first->distance)
                first = hit;
    return first;
}

/// Makes for a pickup that is near, and otherwise circles the nearest enemy, firing while he is in sight.
/// The ranges give `[entity, fighter, body]` and `[entity, pickup]`, as a system's groups and a world's both do.
template <class Fighters, class Pickups>
Controls plan(int player, Tick tick, const Fighters& fighters, const Pickups& pickups) {
    Vec2 here;
    for (const auto [entity, fighter, body] : fighters)
        if (fighter.player == player)
            here = body.position;

    Controls controls;
    Vec2 goal;
    Fixed nearest = Fixed::highest();
    for (const auto [entity, fighter, body] : fighters) {
        const Fixed gap = distance(here, body.position);
        if (fighter.player == player || fighter.health == 0 || gap >= nearest)
            continue;
        nearest = gap;
        controls.aim = normalize(body.position + body.velocity * gap - here);
        controls.fire = gap < 14 && !wall_between(here, body.position);
        const int turn = tick / (70 + 13 * player) % 2 == 0 ? 1 : -1;
        goal = gap > 7 || !controls.fire ? body.position : here + perpendicular(controls.aim) * turn;
    }
    nearest = 9;
    for (const auto [entity, pickup] : pickups) {
        if (const Fixed gap = distance(here, pickup.position); gap < nearest) {
            nearest = gap;
            goal = pickup.position;
            controls.dash = tick % 30 == player;
        }
    }

    controls.move = normalize(goal - here);
    if (const auto wall = wall_between(here, goal); wall && wall->distance < 2)
        controls.move = perpendicular(wall->normal);
    return controls;
}

} // namespace arena
