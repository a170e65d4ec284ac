#include "gate/rules/map.hpp"

#include <algorithm>

#include <reprise/core/math.hpp>

namespace gate {
namespace {

// Two guards share each lane, one to each side of the gate. Hedges stand between lanes, so no beat is blocked.
constexpr int lanes = 6;
constexpr int guards_per_court = 2 * lanes;
constexpr Fixed lane_spacing = 4.5_fx;
constexpr int hedges_per_lane = 3;

Fixed lane_height(int lane) {
    return Map::court_size.y - lane_spacing * (lane + 1);
}

} // namespace

Map::Map(const Settings& settings) : guards_(settings.guards) {
    while (courts() * guards_per_court < guards_)
        ++(rows_ > columns_ ? columns_ : rows_);
}

Vec2 Map::corner_of(Vec2 place) {
    return {floor(place.x / court_size.x) * court_size.x, floor(place.y / court_size.y) * court_size.y};
}

Vec2 Map::gate_of(Vec2 place) {
    return corner_of(place) + Vec2{court_size.x / 2, court_size.y};
}

int Map::plan_at(Vec2 corner, const Planting& planting) {
    RandomGenerator random(planting.seed, static_cast<std::uint64_t>(corner.x.raw() + corner.y.to_int()));
    return random.between(0, plans - 1);
}

std::vector<space::Box> Map::hedges(int plan) {
    RandomGenerator random(static_cast<std::uint64_t>(plan));
    std::vector<space::Box> boxes;
    const Fixed plot = court_size.x / hedges_per_lane;
    for (int lane = 0; lane < lanes; ++lane) {
        for (int index = 0; index < hedges_per_lane; ++index) {
            const Fixed long_side = random.between(3, 6);
            const Fixed west = plot * index + random.between(2, (plot - long_side).to_int() - 2);
            const Vec2 center{west + long_side / 2, lane_height(lane) - lane_spacing / 2};
            boxes.push_back(space::Box::around(center, {long_side / 2, 0.6_fx}));
        }
    }
    return boxes;
}

std::vector<space::Box> Map::walls(int court, const Planting& planting) const {
    const auto [width, height] = court_size;
    const Fixed half = wall_thickness / 2;
    std::vector<space::Box> boxes{{{-half, height - half}, {(width - gate_width) / 2, height + half}},
                                  {{(width + gate_width) / 2, height - half}, {width + half, height + half}}};
    if (court < columns_)
        boxes.push_back({{-half, -half}, {width + half, half}});
    if (court % columns_ == 0)
        boxes.push_back({{-half, -half}, {half, height + half}});
    if (court % columns_ == columns_ - 1)
        boxes.push_back({{width - half, -half}, {width + half, height + half}});

    for (const space::Box& hedge : hedges(plan_at(corner(court), planting)))
        boxes.push_back(hedge);
    for (space::Box& box : boxes)
        box = box.moved(corner(court));
    return boxes;
}

Duty Map::duty(int guard, RandomGenerator& random) const {
    const int post = guard / courts();
    const Vec2 middle = corner(guard % courts()) + Vec2{court_size.x / 2, lane_height(post / 2)};
    const int side = post % 2 == 0 ? -1 : 1;
    return {middle + Vec2{side, 0}, middle + Vec2{side * random.between(9, 16), 0}, random.between(180, 420),
            random.between(300, 660)};
}

} // namespace gate
