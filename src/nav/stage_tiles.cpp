#include <reprise/nav/stage.hpp>

#include <algorithm>

#include "nav/tile_network.hpp"

namespace reprise::nav {
namespace {

Result<Tiles> blank_tiles(const space::Stage& stage, const StageOptions& options) {
    const space::TileGrid& grid = stage.grid();
    const bool has_grid = grid.columns > 0 && grid.rows > 0;
    if (!has_grid && !options.tile_size)
        return fail("the stage has no tile map, so its tiles need a tile_size");
    const Fixed size = options.tile_size.value_or(min(grid.tile_size.x, grid.tile_size.y));
    const space::Box area = options.area.value_or(
        has_grid ? space::Box{grid.origin, grid.cell(grid.columns - 1, grid.rows - 1).max} : stage.bounds());
    if (area.empty() || !detail::is_within_limit(area.min) || !detail::is_within_limit(area.max))
        return fail("the area of the tiles is empty, or reaches beyond the limit of coordinates");
    const auto count = [&](Fixed length) {
        const std::int64_t tiles = size > 0 ? (length - size / 1024).raw() / size.raw() + 1 : 1;
        return static_cast<int>(std::min<std::int64_t>(tiles, INT32_MAX));
    };
    return Tiles::make(count(area.size().x), count(area.size().y), size, area.min);
}

space::Box inside_of(const Tiles& tiles, int column, int row) {
    const space::Box box = tiles.box(column, row);
    const Vec2 sliver = Vec2{1, 1} * detail::sliver_of(tiles);
    return {box.min + sliver, box.max - sliver};
}

/// A chain that runs between two tiles overlaps neither, so it makes a wall of the second.
bool is_wall(const space::Stage& stage, space::LayerMask mask, const Tiles& tiles, int column, int row) {
    const space::Box box = inside_of(tiles, column, row);
    const auto overlaps = [&](int left, int down) {
        return stage.overlaps(space::Box{box.min - Vec2{left, down} * tiles.size() / 2, box.max}, mask);
    };
    return overlaps(1, 1) && (overlaps(0, 0) || (tiles.cost(column - 1, row) != Tiles::wall && overlaps(1, 0)) ||
                              (tiles.cost(column, row - 1) != Tiles::wall && overlaps(0, 1)));
}

} // namespace

Result<Tiles> tiles_of(const space::Stage& stage, const StageOptions& options) {
    Result<Tiles> tiles = blank_tiles(stage, options);
    REPRISE_TRY(tiles);
    for (int row = 0; row < tiles->rows(); ++row) {
        for (int column = 0; column < tiles->columns(); ++column) {
            if (is_wall(stage, options.mask, *tiles, column, row)) {
                tiles->set(column, row, Tiles::wall);
            } else if (!options.grounds.empty()) {
                const space::Tags tags = stage.tags_in(inside_of(*tiles, column, row));
                for (const StageOptions::Ground& ground : options.grounds)
                    if ((ground.tags & tags) != 0)
                        tiles->set(column, row, ground.cost);
            }
        }
    }
    return tiles;
}

} // namespace reprise::nav
