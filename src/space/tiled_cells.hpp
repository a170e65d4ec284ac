#pragma once

#include "space/tiled_parts.hpp"

namespace reprise::space::tiled {

/// A cell that is not empty. Rows count downward.
struct Cell {
    int row = 0;
    int column = 0;
    std::uint32_t gid = 0;
};

/// The cells of a tile layer, from its data or its chunks: row by row, and from left to right.
[[nodiscard]] std::vector<Cell> read_cells(Reading& reading, const Json& layer, const std::string& subject,
                                           Vec2 tile_size);

} // namespace reprise::space::tiled
