// The floor plan. It looks the same from each of the four corners, so no player has an advantage.
#pragma once

#include <array>

#include <reprise/space.hpp>

namespace arena {

using namespace reprise;

constexpr Vec2 half_floor{16, 9};

constexpr std::array<space::Box, 8> walls{{
    {{-18, -11}, {18, -9}},
    {{-18, 9}, {18, 11}},
    {{-18, -9}, {-16, 9}},
    {{16, -9}, {18, 9}},
    {{-8, -5}, {-6, -3}},
    {{6, -5}, {8, -3}},
    {{-8, 3}, {-6, 5}},
    {{6, 3}, {8, 5}},
}};

constexpr std::array<Vec2, 4> corners{{{-14, 7}, {14, -7}, {14, 7}, {-14, -7}}};

/// Where pickups appear.
constexpr std::array<Vec2, 5> pads{{{0, 0}, {0, 7}, {0, -7}, {-12, 0}, {12, 0}}};

} // namespace arena
