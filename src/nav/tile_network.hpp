#pragma once

#include "nav/network.hpp"

namespace reprise::nav::detail {

struct TileRange {
    int first_column = 0;
    int end_column = 0;
    int first_row = 0;
    int end_row = 0;
};

/// Decimals such as 0.1 are rounded, so what is meant to end at a tile's edge may reach this far into it, and not
/// count.
[[nodiscard]] inline Fixed sliver_of(const Tiles& tiles) {
    return tiles.size() / 65'536;
}

/// The tiles that `area` overlaps.
[[nodiscard]] TileRange tiles_under(const Tiles& tiles, const space::Box& area);

/// Tiles for one size of agent.
///
/// An agent needs a square block of tiles to stand on, and each such block is a node, at the block's centre. So an
/// agent two tiles wide fits through a gap of two tiles. A node costs as much as its dearest tile. The nodes form a
/// grid of cells, as large as tiles, in which what is left of the agent is a box of at most one cell, `margin_` to each
/// side. A border of walls surrounds the cells, so that a step needs no test of its range.
class TileNetwork final : public Network {
public:
    /// `block` is the agent's width in tiles.
    TileNetwork(const Tiles& tiles, const TileOptions& options, int block);

    [[nodiscard]] Node node_at(Vec2 point, const Closure& closure) const override;
    [[nodiscard]] Vec2 position(Node node) const override;
    void expand(Node node, Search& search) const override;
    void trace(const Search& search, Vec2 from, Vec2 to, std::vector<Waypoint>& path) const override;
    [[nodiscard]] Fixed in_units(std::int64_t cost) const override;
    [[nodiscard]] bool keeps_to_links() const override { return directions_ != Directions::any; }
    [[nodiscard]] std::optional<std::size_t> join(Vec2 place, std::span<const Waypoint> path,
                                                  const Closure& closure) const override;
    [[nodiscard]] bool is_tiles() const override { return true; }

    /// Whether the agent can go straight from `a` to `b`, over no node that costs more than `dearest`.
    [[nodiscard]] bool is_clear(Vec2 a, Vec2 b, const Closure& closure, std::uint8_t dearest = UINT8_MAX) const;

private:
    [[nodiscard]] Node node_in(std::int64_t column, std::int64_t row) const {
        return static_cast<Node>((row + 1) * stride_ + column + 1);
    }
    [[nodiscard]] bool is_open(Node node, const Closure& closure) const {
        return costs_[node] != Tiles::wall && closure.zones[zones_[node]] == 0;
    }
    [[nodiscard]] std::uint8_t cost_at(Vec2 point) const;

    void find_costs(const Tiles& tiles);
    void find_zones(const Tiles& tiles, const std::vector<Door>& doors);
    void find_regions();
    void smooth(Vec2 from, const Closure& closure, std::vector<Waypoint>& path) const;

    int block_;
    int columns_;
    int rows_;
    Node stride_;
    std::int64_t size_;   ///< Of a cell, in steps of `Fixed`.
    std::int64_t margin_; ///< Likewise.
    Vec2 origin_;         ///< The corner of cell (0, 0).
    Directions directions_;
    std::uint8_t least_cost_ = UINT8_MAX;
    std::vector<std::uint8_t> costs_;
    std::vector<Zone> zones_;
};

} // namespace reprise::nav::detail
