// Questions about walls, answered from a grid.
#pragma once

#include <reprise/ecs.hpp>
#include <reprise/space/grid.hpp>

#include "gate/rules/state.hpp"

namespace gate {

/// It only reads, so threads can share it.
struct Sightlines {
    Scratch<const space::Grid> grid;

    /// How far one can see from `from` along `line`, up to its length.
    [[nodiscard]] Fixed clear_distance(Vec2 from, Vec2 line) const;
    [[nodiscard]] bool is_clear(Vec2 from, Vec2 to) const {
        return clear_distance(from, to - from) >= distance(from, to);
    }
};
REPRISE_BUNDLE(Sightlines, grid);

struct Terrain {
    Scratch<const space::Grid> grid;
    Scratch<std::vector<space::Grid::Id>> found;
    Read<Wall> walls;

    /// A body's `position`, moved out of any walls.
    [[nodiscard]] Vec2 outside_walls(Vec2 position) const;
};
REPRISE_BUNDLE(Terrain, grid, found, walls);

} // namespace gate
