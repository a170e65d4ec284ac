#include "nav/tile_network.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/internal/format.hpp"
#include "nav/search.hpp"

namespace reprise::nav::detail {
namespace {

// A step costs its length times the sum of the costs of its two nodes. 99 / 70 is within 0.006% of the root of 2.
constexpr std::int64_t straight_step = 70;
constexpr std::int64_t diagonal_step = 99;
constexpr std::int64_t cost_of_one_tile = 2 * straight_step;

std::uint8_t dearer(std::uint8_t a, std::uint8_t b) {
    return a == Tiles::wall || b == Tiles::wall ? Tiles::wall : std::max(a, b);
}

} // namespace

Result<std::shared_ptr<const Network>> make_network(const Tiles& tiles, const TileOptions& options) {
    using reprise::detail::format;
    if (options.radius < 0 || options.radius > space::coordinate_limit)
        return fail(format("the agent's radius cannot be {}", to_string(options.radius)));
    // Decimals such as 0.1 are rounded, so an agent that is meant to fit exactly may be a few steps too wide.
    const std::int64_t width = 2 * options.radius.raw() - Map::max_agent_tiles;
    const std::int64_t block = std::max<std::int64_t>((width + tiles.size().raw() - 1) / tiles.size().raw(), 1);
    if (const int most = std::min({Map::max_agent_tiles, tiles.columns(), tiles.rows()}); block > most)
        return fail(format("the agent is {} tiles wide, and on this map can be at most {}", block, most));
    return std::make_shared<const TileNetwork>(tiles, options, static_cast<int>(block));
}

TileNetwork::TileNetwork(const Tiles& tiles, const TileOptions& options, int block)
    : Network(options.doors, options.radius), block_(block), columns_(tiles.columns() - block + 1),
      rows_(tiles.rows() - block + 1), stride_(static_cast<Node>(columns_ + 2)), size_(tiles.size().raw()),
      directions_(options.directions) {
    const Fixed inset = Fixed::from_raw((block - 1) * size_ / 2);
    origin_ = tiles.origin() + Vec2{inset, inset};
    // Even a point needs some margin, or it would slip between two walls that meet at a corner.
    margin_ = std::clamp((options.radius - inset).raw(), size_ / 256, size_ / 2);
    find_costs(tiles);
    find_zones(tiles, options.doors);
    find_regions();

    mix(origin_);
    mix(Vec2{tiles.size(), options.radius});
    mix(stride_);
    mix(static_cast<std::uint64_t>(directions_));
    mix(hash_bytes({reinterpret_cast<const char*>(costs_.data()), costs_.size()}));
}

// The dearest tile of each block is found along rows first, and then along columns.
void TileNetwork::find_costs(const Tiles& tiles) {
    costs_.assign(std::size_t{stride_} * (rows_ + 2), Tiles::wall);
    std::vector<std::uint8_t> strips(static_cast<std::size_t>(columns_) * tiles.rows(), 1);
    for (int row = 0; row < tiles.rows(); ++row)
        for (int column = 0; column < columns_; ++column)
            for (int offset = 0; offset < block_; ++offset) {
                std::uint8_t& strip = strips[row * columns_ + column];
                strip = dearer(strip, tiles.cost(column + offset, row));
            }
    for (int row = 0; row < rows_; ++row) {
        for (int column = 0; column < columns_; ++column) {
            std::uint8_t cost = 1;
            for (int offset = 0; offset < block_; ++offset)
                cost = dearer(cost, strips[(row + offset) * columns_ + column]);
            costs_[node_in(column, row)] = cost;
            if (cost != Tiles::wall)
                least_cost_ = std::min(least_cost_, cost);
        }
    }
}

void TileNetwork::find_zones(const Tiles& tiles, const std::vector<Door>& doors) {
    zones_.assign(costs_.size(), 0);
    for (std::size_t door = 0; door < doors.size(); ++door) {
        const TileRange under = tiles_under(tiles, doors[door].area);
        if (under.first_row == under.end_row || under.first_column == under.end_column)
            continue;
        for (int row = std::max(under.first_row - block_ + 1, 0); row < std::min(under.end_row, rows_); ++row)
            for (int column = std::max(under.first_column - block_ + 1, 0);
                 column < std::min(under.end_column, columns_); ++column)
                zones_[node_in(column, row)] = zone_under(zones_[node_in(column, row)], door);
    }
}

// A flood fill of each zone. Diagonal steps cut no corner, so they connect nothing that straight steps do not.
void TileNetwork::find_regions() {
    region_of_.assign(costs_.size(), no_node);
    std::uint32_t regions = 0;
    std::vector<Exit> exits;
    std::vector<Node> pending;
    for (Node seed = 0; seed < costs_.size(); ++seed) {
        if (costs_[seed] == Tiles::wall || region_of_[seed] != no_node)
            continue;
        const std::uint32_t region = region_of_[seed] = regions++;
        for (pending.assign(1, seed); !pending.empty();) {
            const Node node = pending.back();
            pending.pop_back();
            for (const Node next : {node - stride_, node - 1, node + 1, node + stride_}) {
                if (costs_[next] == Tiles::wall || region_of_[next] == region)
                    continue;
                if (region_of_[next] != no_node) {
                    exits.push_back({region, region_of_[next], zones_[next]});
                    exits.push_back({region_of_[next], region, zones_[node]});
                } else if (zones_[next] == zones_[node]) {
                    region_of_[next] = region;
                    pending.push_back(next);
                }
            }
        }
    }
    set_exits(std::move(exits), regions);
}

Vec2 TileNetwork::position(Node node) const {
    const auto centre = [&](std::int64_t cell) { return Fixed::from_raw((cell - 1) * size_ + size_ / 2); };
    return origin_ + Vec2{centre(node % stride_), centre(node / stride_)};
}

// A point beside a wall may lie in a cell where the agent has no room, so the nearest open cell close by stands for it.
Node TileNetwork::node_at(Vec2 point, const Closure& closure) const {
    const int reach = block_ + 1;
    const std::int64_t x = (point.x - origin_.x).raw();
    const std::int64_t y = (point.y - origin_.y).raw();
    if (x / size_ < -reach || x / size_ >= columns_ + reach || y / size_ < -reach || y / size_ >= rows_ + reach)
        return no_node;
    const auto column = static_cast<int>(x / size_);
    const auto row = static_cast<int>(y / size_);
    if (x >= 0 && y >= 0 && column < columns_ && row < rows_ && is_open(node_in(column, row), closure))
        return node_in(column, row);

    Node best = no_node;
    for (int other_row = std::max(row - reach, 0); other_row <= std::min(row + reach, rows_ - 1); ++other_row)
        for (int other = std::max(column - reach, 0); other <= std::min(column + reach, columns_ - 1); ++other)
            if (const Node node = node_in(other, other_row);
                is_open(node, closure) &&
                (best == no_node || squared_distance(position(node), point) < squared_distance(position(best), point)))
                best = node;
    return best;
}

void TileNetwork::expand(Node node, Search& search) const {
    const Closure& closure = search.closure();
    const std::int64_t so_far = search.cost(node);
    const std::int64_t to_goal_x = std::int64_t{search.goal() % stride_} - node % stride_;
    const std::int64_t to_goal_y = std::int64_t{search.goal() / stride_} - node / stride_;
    const std::int64_t diagonal = directions_ == Directions::four ? 2 * straight_step : diagonal_step;

    const auto step = [&](int x, int y, std::int64_t length) {
        const auto next = static_cast<Node>(node + std::int64_t{stride_} * y + x);
        if (!is_open(next, closure))
            return false;
        search.offer(next, so_far + length * (costs_[node] + costs_[next]), node, [&] {
            const std::int64_t across = std::abs(to_goal_x - x);
            const std::int64_t along = std::abs(to_goal_y - y);
            return 2 * (straight_step * std::abs(across - along) + diagonal * std::min(across, along)) * least_cost_;
        });
        return true;
    };
    const std::array<bool, 2> sideways{step(-1, 0, straight_step), step(1, 0, straight_step)};
    for (const int y : {-1, 1})
        if (step(0, y, straight_step) && directions_ != Directions::four)
            for (const int x : {-1, 1})
                if (sideways[x > 0 ? 1 : 0])
                    step(x, y, diagonal_step);
}

Fixed TileNetwork::in_units(std::int64_t cost) const {
    if (cost / cost_of_one_tile >= INT64_MAX / size_)
        return Fixed::highest();
    return Fixed::from_raw(reprise::detail::multiply_divide(cost, size_, cost_of_one_tile));
}

// Row by row, it finds the part of the line along which the agent's box reaches into the row, and from that the cells
// which the box overlaps there.
bool TileNetwork::is_clear(Vec2 a, Vec2 b, const Closure& closure, std::uint8_t dearest) const {
    const Vec2 low = (a.y < b.y ? a : b) - origin_;
    const Vec2 high = (a.y < b.y ? b : a) - origin_;
    for (const Vec2 end : {low, high})
        if (end.x.raw() < margin_ || end.x.raw() > columns_ * size_ - margin_ || end.y.raw() < margin_ ||
            end.y.raw() > rows_ * size_ - margin_)
            return false;
    const auto x_at = [&](std::int64_t y) {
        return low.x.raw() +
               reprise::detail::multiply_divide((high.x - low.x).raw(), y - low.y.raw(), (high.y - low.y).raw());
    };
    for (std::int64_t row = (low.y.raw() - margin_) / size_; row * size_ < high.y.raw() + margin_; ++row) {
        const std::int64_t bottom = row * size_ - margin_;
        const std::int64_t top = (row + 1) * size_ + margin_;
        const std::int64_t enters = bottom <= low.y.raw() ? low.x.raw() : x_at(bottom);
        const std::int64_t leaves = top >= high.y.raw() ? high.x.raw() : x_at(top);
        const Node last = node_in((std::max(enters, leaves) + margin_ - 1) / size_, row);
        for (Node node = node_in((std::min(enters, leaves) - margin_) / size_, row); node <= last; ++node)
            if (!is_open(node, closure) || costs_[node] > dearest)
                return false;
    }
    return true;
}

std::uint8_t TileNetwork::cost_at(Vec2 point) const {
    return costs_[node_in((point.x - origin_.x).raw() / size_, (point.y - origin_.y).raw() / size_)];
}

void TileNetwork::trace(const Search& search, Vec2 from, Vec2 to, std::vector<Waypoint>& path) const {
    path.clear();
    for (Node node = search.goal(); node != no_node; node = search.via(node))
        path.push_back({position(node)});
    std::reverse(path.begin(), path.end());
    if (directions_ != Directions::any)
        return;
    if (to != path.back().position && is_clear(path.back().position, to, search.closure()))
        path.push_back({to});
    smooth(from, search.closure(), path);
}

// From each waypoint that is kept, it looks for a later one in a straight line, by doubling the stride and then halving
// it. A shortcut replaces only nodes of one cost and crosses no dearer node, so it is never worse than what it
// replaces.
void TileNetwork::smooth(Vec2 from, const Closure& closure, std::vector<Waypoint>& path) const {
    std::size_t kept = 0;
    std::size_t run_end = 0;
    // The agent is in the first node's cell already. If it had to visit the centre, then one that searches on every
    // tick would never leave.
    std::size_t reached = path.size() > 1 && is_clear(from, path[1].position, closure) ? 1 : 0;
    std::uint8_t cost = cost_at(path.front().position);
    for (Vec2 anchor = from; reached < path.size(); ++reached) {
        while (run_end + 1 < path.size() && cost_at(path[run_end + 1].position) == cost)
            ++run_end;
        const auto leaps = [&](std::size_t stride) {
            if (reached + stride > run_end || !is_clear(anchor, path[reached + stride].position, closure, cost))
                return false;
            reached += stride;
            return true;
        };
        if (reached < run_end && !leaps(run_end - reached)) {
            std::size_t stride = 1;
            while (leaps(stride))
                stride *= 2;
            while ((stride /= 2) != 0)
                leaps(stride);
        }
        anchor = path[reached].position;
        path[kept++] = path[reached];
        cost = cost_at(anchor);
        run_end = std::max(run_end, reached);
    }
    path.resize(kept);
}

// The agent has moved for a few ticks at most, so only the first waypoints are worth a look.
std::optional<std::size_t> TileNetwork::join(Vec2 place, std::span<const Waypoint> path, const Closure& closure) const {
    if (keeps_to_links())
        return Network::join(place, path, closure);
    for (std::size_t index = std::min<std::size_t>(path.size(), 4); index-- > 0;)
        if (is_clear(place, path[index].position, closure, index == 0 ? UINT8_MAX : cost_at(path[index].position)))
            return index;
    return std::nullopt;
}

} // namespace reprise::nav::detail
