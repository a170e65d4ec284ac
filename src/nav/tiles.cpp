#include <reprise/nav/tiles.hpp>

#include <algorithm>

#include "core/internal/format.hpp"
#include "nav/tile_network.hpp"

namespace reprise::nav {

using reprise::detail::format;

Result<Tiles> Tiles::make(int columns, int rows, Fixed size, Vec2 origin) {
    if (columns < 1 || rows < 1 || std::int64_t{columns} * rows > max_count)
        return fail(format("a map has from 1 to {} tiles, not {} by {}", max_count, columns, rows));
    if (size < Fixed::ratio(1, 1024))
        return fail(format("a tile is at least 1/1024 wide, not {}", to_string(size)));
    if (!detail::is_within_limit(origin) || size > (space::coordinate_limit - origin.x) / columns ||
        size > (space::coordinate_limit - origin.y) / rows)
        return fail(format("the tiles reach beyond the limit of coordinates, {}", to_string(space::coordinate_limit)));
    Tiles tiles;
    tiles.columns_ = columns;
    tiles.rows_ = rows;
    tiles.size_ = size;
    tiles.origin_ = origin;
    tiles.costs_.assign(static_cast<std::size_t>(columns) * rows, 1);
    return tiles;
}

Result<Tiles> Tiles::parse(const std::vector<std::string>& picture, Fixed size, Vec2 origin) {
    const int columns = picture.empty() ? 0 : static_cast<int>(picture.front().size());
    const int rows = static_cast<int>(picture.size());
    Result<Tiles> tiles = make(columns, rows, size, origin);
    REPRISE_TRY(tiles);
    for (int line = 0; line < rows; ++line) {
        const std::string& text = picture[line];
        if (text.size() != picture.front().size())
            return fail(format("row {} has {} tiles, but the first has {}", line + 1, text.size(), columns));
        for (int column = 0; column < columns; ++column) {
            const char tile = text[column];
            if (tile != '#' && tile != '.' && (tile < '1' || tile > '9'))
                return fail(format("tile {} of row {} is not '#', '.' or a digit from 1 to 9", column + 1, line + 1));
            if (tile != '.')
                tiles->set(column, rows - 1 - line, tile == '#' ? wall : static_cast<std::uint8_t>(tile - '0'));
        }
    }
    return tiles;
}

space::Box Tiles::box(int column, int row) const {
    const Vec2 corner = origin_ + Vec2{column, row} * size_;
    return {corner, corner + Vec2{size_, size_}};
}

std::uint8_t Tiles::cost(int column, int row) const {
    return column >= 0 && column < columns_ && row >= 0 && row < rows_ ? costs_[row * columns_ + column] : wall;
}

void Tiles::set(int column, int row, std::uint8_t cost) {
    REPRISE_EXPECTS(column >= 0 && column < columns_ && row >= 0 && row < rows_, "the tile is outside the map");
    costs_[row * columns_ + column] = cost;
}

void Tiles::fill(const space::Box& area, std::uint8_t cost) {
    const detail::TileRange range = detail::tiles_under(*this, area);
    for (int row = range.first_row; row < range.end_row; ++row)
        for (int column = range.first_column; column < range.end_column; ++column)
            set(column, row, cost);
}

detail::TileRange detail::tiles_under(const Tiles& tiles, const space::Box& area) {
    if (area.empty())
        return {};
    const std::int64_t size = tiles.size().raw();
    const std::int64_t down = sliver_of(tiles).raw();
    const std::int64_t up = size - 1 - down;
    const auto index = [&](Fixed at, Fixed origin, int count, std::int64_t rounding) {
        return static_cast<int>(((clamp(at, origin, origin + tiles.size() * count) - origin).raw() + rounding) / size);
    };
    const Vec2 origin = tiles.origin();
    return {index(area.min.x, origin.x, tiles.columns(), down), index(area.max.x, origin.x, tiles.columns(), up),
            index(area.min.y, origin.y, tiles.rows(), down), index(area.max.y, origin.y, tiles.rows(), up)};
}

} // namespace reprise::nav
