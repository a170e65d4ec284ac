// A graph in the form that is searched.
#include <algorithm>
#include <iterator>
#include <numeric>
#include <tuple>
#include <utility>

#include "core/internal/format.hpp"
#include "nav/search.hpp"

namespace reprise::nav::detail {
namespace {

using reprise::detail::format;

/// The indices of `keys`, grouped by key and otherwise in order. The group of key `k` begins at `first[k]`.
struct Grouped {
    Grouped(const std::vector<Node>& keys, std::size_t key_count) : first(key_count + 1), indices(keys.size()) {
        for (const Node key : keys)
            ++first[key + 1];
        std::partial_sum(first.begin(), first.end(), first.begin());
        std::vector<std::uint32_t> next = first;
        for (std::uint32_t index = 0; index < keys.size(); ++index)
            indices[next[keys[index]]++] = index;
    }
    [[nodiscard]] std::span<const std::uint32_t> of(Node key) const {
        return std::span(indices).subspan(first[key], first[key + 1] - first[key]);
    }

    std::vector<std::uint32_t> first;
    std::vector<std::uint32_t> indices;
};

std::vector<Node> ends_of(const Graph& graph, int Link::*end) {
    std::vector<Node> ends;
    ends.reserve(graph.links.size());
    for (const Link& link : graph.links)
        ends.push_back(static_cast<Node>(link.*end));
    return ends;
}

Fixed cost_of(const Link& link, const Graph& graph) {
    return link.cost ? *link.cost : distance(graph.nodes[link.from], graph.nodes[link.to]);
}

std::vector<Node> sorted_by_x(const std::vector<Vec2>& points) {
    std::vector<Node> order(points.size());
    std::iota(order.begin(), order.end(), Node{0});
    std::sort(order.begin(), order.end(), [&](Node a, Node b) {
        return std::tie(points[a].x, points[a].y, a) < std::tie(points[b].x, points[b].y, b);
    });
    return order;
}

class GraphNetwork final : public Network {
public:
    GraphNetwork(const Graph& graph, const std::vector<Door>& doors, std::vector<Node> by_x)
        : Network(doors, 0), positions_(graph.nodes), by_x_(std::move(by_x)),
          leaving_(ends_of(graph, &Link::from), graph.nodes.size()), up_(sign(graph.up)) {
        mix(static_cast<std::uint64_t>(up_));
        for (const Vec2 node : positions_)
            mix(node);
        steps_.reserve(graph.links.size());
        for (const Link& link : graph.links)
            add_step(link, cost_of(link, graph), doors);
        find_regions(Grouped(ends_of(graph, &Link::to), positions_.size()));
    }

    [[nodiscard]] Node node_at(Vec2 point, const Closure& closure) const override {
        return nearest(point, closure, other_floor_weight);
    }
    [[nodiscard]] Node goal_at(Vec2 point, const Closure& closure) const override { return nearest(point, closure, 1); }

    [[nodiscard]] Vec2 position(Node node) const override { return positions_[node]; }

    void expand(Node node, Search& search) const override {
        for (const std::uint32_t index : leaving_.of(node))
            if (const Step& step = steps_[index]; search.closure().zones[step.zone] == 0)
                search.offer(step.to, search.cost(node) + step.cost, index, [&] {
                    return (distance(positions_[step.to], positions_[search.goal()]) * least_cost_per_unit_).raw();
                });
    }

    void trace(const Search& search, Vec2, Vec2, std::vector<Waypoint>& path) const override {
        path.clear();
        Node node = search.goal();
        while (search.via(node) != no_node) {
            const Step& step = steps_[search.via(node)];
            path.push_back({positions_[node], step.travel, step.air_jumps});
            node = step.from;
        }
        path.push_back({positions_[node]});
        std::reverse(path.begin(), path.end());
    }

    [[nodiscard]] Fixed in_units(std::int64_t cost) const override { return Fixed::from_raw(cost); }
    [[nodiscard]] bool keeps_to_links() const override { return true; }
    [[nodiscard]] bool is_tiles() const override { return false; }

private:
    /// Seen from the side, a difference in height counts this many times.
    static constexpr int other_floor_weight = 3;

    struct Step {
        Node from = 0;
        Node to = 0;
        std::int64_t cost = 0;
        Zone zone = 0;
        Travel travel = Travel::walk;
        std::uint8_t air_jumps = 0;
    };

    void add_step(const Link& link, Fixed cost, const std::vector<Door>& doors) {
        Step step{static_cast<Node>(link.from), static_cast<Node>(link.to), cost.raw(), 0, link.travel, link.air_jumps};
        for (std::size_t door = 0; door < doors.size(); ++door)
            if (touches(doors[door].area, positions_[step.from], positions_[step.to]))
                step.zone = zone_under(step.zone, door);
        // The estimate must never be too high, even where a link, such as a teleporter, costs less than its length.
        if (const Fixed length = distance(positions_[step.from], positions_[step.to]) + Fixed::epsilon(); cost < length)
            least_cost_per_unit_ = min(least_cost_per_unit_, cost / length);
        mix(std::uint64_t{step.from} << 32 | step.to);
        mix(static_cast<std::uint64_t>(step.cost));
        mix(static_cast<std::uint64_t>(step.travel) << 8 | step.air_jumps);
        steps_.push_back(step);
    }

    // The nearest node, and of equals the lowest. It looks outward along x until no node can be nearer.
    [[nodiscard]] Node nearest(Vec2 point, const Closure& closure, int weight_below) const {
        if (!is_within_limit(point))
            return no_node;
        std::pair best{reprise::detail::Wide{UINT64_MAX, UINT64_MAX}, no_node};
        const auto is_in_range = [&](Node node) {
            if (reprise::detail::wide_square((positions_[node].x - point.x).raw()) > best.first)
                return false;
            Vec2 gap = positions_[node] - point;
            if (up_ != 0)
                gap.y *= sign(gap.y) == up_ ? other_floor_weight : weight_below;
            if (const std::pair found{squared_distance(gap, {}), node};
                found < best && !is_behind_door(node, point, closure))
                best = found;
            return true;
        };
        auto right =
            std::partition_point(by_x_.begin(), by_x_.end(), [&](Node n) { return positions_[n].x < point.x; });
        auto left = std::make_reverse_iterator(right);
        while (left != by_x_.rend() || right != by_x_.end()) {
            if (right != by_x_.end())
                right = is_in_range(*right) ? right + 1 : by_x_.end();
            if (left != by_x_.rend())
                left = is_in_range(*left) ? left + 1 : by_x_.rend();
        }
        return best.second;
    }

    /// A door that the point itself is in hides nothing.
    [[nodiscard]] bool is_behind_door(Node node, Vec2 point, const Closure& closure) const {
        return std::any_of(closure.areas.begin(), closure.areas.end(), [&](const space::Box& area) {
            return touches(area, point, positions_[node]) && space::nearest_point(area, point) != point;
        });
    }

    /// The nodes in the order in which a depth-first search along the links without doors is done with them.
    [[nodiscard]] std::vector<Node> finishing_order() const {
        std::vector<Node> order;
        std::vector<bool> seen(positions_.size());
        std::vector<std::pair<Node, std::size_t>> stack;
        for (Node root = 0; root < positions_.size(); ++root) {
            if (!seen[root])
                stack.emplace_back(root, 0);
            while (!stack.empty()) {
                const auto [node, taken] = stack.back();
                seen[node] = true;
                ++stack.back().second;
                if (taken == leaving_.of(node).size()) {
                    order.push_back(node);
                    stack.pop_back();
                } else if (const Step& step = steps_[leaving_.of(node)[taken]]; step.zone == 0 && !seen[step.to]) {
                    stack.emplace_back(step.to, 0);
                }
            }
        }
        return order;
    }

    // The regions are the strongly connected components, by Kosaraju's algorithm: in reverse finishing order, each node
    // that has no region yet starts one, which gets all such nodes that lead to it.
    void find_regions(const Grouped& entering) {
        region_of_.assign(positions_.size(), no_node);
        std::uint32_t regions = 0;
        std::vector<Node> pending;
        for (std::vector<Node> order = finishing_order(); !order.empty(); order.pop_back()) {
            if (region_of_[order.back()] != no_node)
                continue;
            const std::uint32_t region = region_of_[order.back()] = regions++;
            for (pending.assign(1, order.back()); !pending.empty();) {
                const Node node = pending.back();
                pending.pop_back();
                for (const std::uint32_t index : entering.of(node)) {
                    if (const Step& step = steps_[index]; step.zone == 0 && region_of_[step.from] == no_node) {
                        region_of_[step.from] = region;
                        pending.push_back(step.from);
                    }
                }
            }
        }
        std::vector<Exit> exits;
        for (const Step& step : steps_)
            if (region_of_[step.from] != region_of_[step.to])
                exits.push_back({region_of_[step.from], region_of_[step.to], step.zone});
        set_exits(std::move(exits), regions);
    }

    std::vector<Vec2> positions_;
    std::vector<Node> by_x_;
    Grouped leaving_;
    int up_;
    std::vector<Step> steps_;
    Fixed least_cost_per_unit_ = 1;
};

Result<> check_links(const Graph& graph) {
    // A path leaves each node at most once, so this bounds its cost, and leaves room for the estimate.
    constexpr Fixed most_cost = 1 << 30;
    std::vector<Fixed> dearest(graph.nodes.size());
    Fixed total;
    for (std::size_t index = 0; index < graph.links.size(); ++index) {
        const Link& link = graph.links[index];
        for (const int end : {link.from, link.to})
            if (end < 0 || static_cast<std::size_t>(end) >= graph.nodes.size())
                return fail(format("link {} names node {}, but the graph has {} nodes", index, end, dearest.size()));
        const Fixed cost = cost_of(link, graph);
        if (cost < 0)
            return fail(format("link {} has a negative cost, {}", index, to_string(cost)));
        const Fixed more = max(cost - dearest[link.from], 0);
        if (more > most_cost - total)
            return fail(format("with link {}, a path could cost more than {}", index, to_string(most_cost)));
        total += more;
        dearest[link.from] += more;
    }
    return {};
}

} // namespace

Result<std::shared_ptr<const Network>> make_network(const Graph& graph, const std::vector<Door>& doors) {
    if (graph.nodes.empty() || std::max(graph.nodes.size(), graph.links.size()) > Graph::max_count)
        return fail(format("a graph has from 1 to {} nodes and at most as many links, not {} and {}", Graph::max_count,
                           graph.nodes.size(), graph.links.size()));
    for (std::size_t node = 0; node < graph.nodes.size(); ++node)
        if (!is_within_limit(graph.nodes[node]))
            return fail(
                format("node {} lies beyond the limit of coordinates, {}", node, to_string(space::coordinate_limit)));
    // Searches find nodes by their positions, so they could not tell such nodes apart.
    std::vector<Node> by_x = sorted_by_x(graph.nodes);
    for (std::size_t index = 1; index < by_x.size(); ++index)
        if (graph.nodes[by_x[index - 1]] == graph.nodes[by_x[index]])
            return fail(format("nodes {} and {} are in the same place", by_x[index - 1], by_x[index]));
    REPRISE_TRY(check_links(graph));
    return std::make_shared<const GraphNetwork>(graph, doors, std::move(by_x));
}

} // namespace reprise::nav::detail
