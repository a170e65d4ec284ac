#pragma once

#include <vector>

#include <reprise/space/shapes.hpp>

namespace reprise::nav {

/// A top-down level as square tiles, from which a `Map` is made. Tile (0, 0) has the lowest x and y.
class Tiles {
public:
    /// The cost of a tile that nobody can enter. Any other cost, from 1 to 255, multiplies the distance across it.
    static constexpr std::uint8_t wall = 0;
    /// The most tiles in a map.
    static constexpr std::int64_t max_count = std::int64_t{1} << 22;

    /// Tiles of cost 1, each `size` wide, from the corner `origin`. Fails if there would be none or too many, or if
    /// they would reach beyond `space::coordinate_limit`.
    [[nodiscard]] static Result<Tiles> make(int columns, int rows, Fixed size = 1, Vec2 origin = {});
    /// From a picture whose first row has the highest y: `#` is a wall, `.` costs 1, and a digit from 1 to 9 is a cost.
    [[nodiscard]] static Result<Tiles> parse(const std::vector<std::string>& picture, Fixed size = 1, Vec2 origin = {});

    /// What it was made with.
    [[nodiscard]] int columns() const { return columns_; }
    [[nodiscard]] int rows() const { return rows_; }
    [[nodiscard]] Fixed size() const { return size_; }
    [[nodiscard]] Vec2 origin() const { return origin_; }

    /// The square that a tile covers.
    [[nodiscard]] space::Box box(int column, int row) const;
    /// A tile's cost. All that lies outside is wall.
    [[nodiscard]] std::uint8_t cost(int column, int row) const;
    /// Sets a tile's cost. Precondition: the tile exists.
    void set(int column, int row, std::uint8_t cost);
    /// Sets the cost of every tile that `area` overlaps. Touching is not overlapping.
    void fill(const space::Box& area, std::uint8_t cost);

private:
    Tiles() = default;

    int columns_ = 0;
    int rows_ = 0;
    Fixed size_;
    Vec2 origin_;
    std::vector<std::uint8_t> costs_;
};

} // namespace reprise::nav
