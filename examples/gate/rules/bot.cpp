// A computer player. It has no memory: its moods come from the world's seed and tick.
#include <reprise/core/math.hpp>
#include <reprise/space/overlap.hpp>

#include "gate/rules/game.hpp"
#include "gate/rules/map.hpp"
#include "gate/rules/pilot.hpp"

namespace gate {
namespace {

/// It sneaks for most of each round, and spends the rest in a guard if it can aim at one.
constexpr Tick round_ticks = 150;
constexpr Tick possessing_ticks = 40;

struct Surroundings {
    Vec2 to_nearest_guard; ///< Zero if none is near.
    Vec2 away_from_danger;
};

Surroundings look_around(const World& world, Vec2 place) {
    Surroundings seen;
    Fixed nearest = Fixed::highest();
    const space::Box near = space::Box::around(place, {9, 9});
    world.each<Body, Guard>([&](Entity, const Body& body, const Guard& guard) {
        if (!space::contains(near, body.position))
            return;
        const Vec2 line = body.position - place;
        const Fixed gap = length(line);
        const auto shun = [&](Vec2 spot, Fixed radius) {
            seen.away_from_danger -= normalize(spot) * max(1 - length(spot) / radius, 0) * 3;
        };
        shun(line, 3);
        if (guard.speed == walking_speed)
            shun(line + body.facing * guard.perception / 2, guard.perception * 0.8_fx);
        if (gap < std::exchange(nearest, min(gap, nearest)))
            seen.to_nearest_guard = line;
    });
    return seen;
}

/// The direction closest to `wish`, of those among the eight that no wall blocks.
input::Pad best_keys(const World& world, Vec2 place, Vec2 wish) {
    using namespace input::keys;
    constexpr std::array ways{up, up_left, up_right, left, right, down_left, down_right, down};
    std::array<bool, ways.size()> blocked{};
    const space::Box near = space::Box::around(place, {1, 1});
    world.each<Wall>([&](Entity, const Wall& wall) {
        if (space::overlaps(near, wall.box))
            for (std::size_t way = 0; way < ways.size(); ++way)
                blocked[way] |= space::overlaps(
                    space::Circle{place + direction_of(ways[way]) / 4, body_radius - 0.01_fx}, wall.box);
    });
    input::Pad best;
    for (std::size_t way = 0; way < ways.size(); ++way)
        if (!blocked[way] && (best == none || dot(direction_of(ways[way]), wish) > dot(direction_of(best), wish)))
            best = ways[way];
    return best;
}

} // namespace

Held bot(const World& world) {
    const auto& attempt = world.resource<Attempt>();
    if (attempt.stage != Stage::sneaking)
        return {};
    RandomGenerator mood(world.seed(), static_cast<std::uint64_t>(world.tick() / round_ticks));
    const Tick moment = world.tick() % round_ticks;
    const Tick possesses_at = mood.between(0, round_ticks - possessing_ticks - 1);
    const bool wants_guard = moment >= possesses_at && moment < possesses_at + possessing_ticks;
    const input::Pad tap = world.tick() % 2 == 0 ? possess_key : input::keys::none;
    const Vec2 place = world.find<Body>(attempt.intruder)->position;

    if (attempt.possessed) {
        const Vec2 guard = world.find<Body>(attempt.possessed)->position;
        return {wants_guard ? best_keys(world, guard, guard - place) : tap};
    }
    const Surroundings seen = look_around(world, place);
    if (wants_guard && attempt.aimed_at && attempt.chasers == 0)
        return {tap, seen.to_nearest_guard};
    if (const Tick draws_at = mood.between(0, 3 * round_ticks); moment == draws_at || moment == draws_at + 1)
        return {moment == draws_at ? throw_key : input::keys::none, {mood.chance(0.5_fx) ? -1 : 1, 0.3_fx}};

    // A bias toward its present course takes the bot round a hedge. Without it the bot would dither.
    const Vec2 course = normalize(world.find<Intruder>(attempt.intruder)->course) / 2;
    const Vec2 to_gate = Map::gate_of(place - Vec2{0, 1.5_fx}) + Vec2{0, 2} - place;
    const Vec2 onward = to_gate.y > 8 ? normalize(to_gate + Vec2{0, 30}) : normalize(to_gate);
    const Vec2 whim{mood.between(-0.4_fx, 0.4_fx), 0};
    return {best_keys(world, place, onward + course + whim + seen.away_from_danger), seen.to_nearest_guard};
}

} // namespace gate
