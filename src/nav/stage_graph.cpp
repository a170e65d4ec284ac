// Makes the graph of a side-on stage by playing it with the mover.
//
// Nodes stand in columns, half a body's width apart, on every surface that has room. Walking joins them into floors.
// A flight between two floors begins or ends at the end of one, unless it goes straight through a one-way platform. So
// for each end of a floor and each other floor in range, the nearest nodes are tried until the mover gets across. The
// arcs of a jump in empty space rule out most pairs beforehand.
#include <reprise/nav/stage.hpp>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "core/internal/format.hpp"

namespace reprise::nav {
namespace {

using reprise::detail::format;

constexpr int longest_flight = 1200; // In ticks.
constexpr Fixed same_place = 4 * space::mover_tolerance;
/// Links through a one-way platform are this many columns apart.
constexpr int columns_between_ladders = 4;
/// Of the floors below an edge, those that have more than this many others over them are not tried.
constexpr int floors_tried_below = 3;

/// One way to fly.
struct Manner {
    Travel travel = Travel::jump;
    std::uint8_t air_jumps = 0;
    std::vector<Fixed> reach; ///< By tick: the greatest height that is still to come, in empty space.
};

class GraphMaker {
public:
    GraphMaker(const space::Stage& stage, const Jumper& jumper)
        : stage_(stage), jumper_(jumper), body_(space::bounds(jumper.mover.body)), spacing_(body_.size().x / 2),
          up_(sign(jumper.mover.up.y)) {
        graph_.up = up_;
    }

    Result<Graph> make() {
        REPRISE_TRY(place_nodes());
        link_walks();
        const Manner drop = manner(Travel::drop, 0);
        std::vector<Manner> manners{manner(Travel::fall, 0)};
        for (int air_jumps = 0; air_jumps <= jumper_.air_jumps && jumper_.jump_speed > 0; ++air_jumps)
            manners.push_back(manner(Travel::jump, static_cast<std::uint8_t>(air_jumps)));
        for (int node = 0; node < static_cast<int>(spots_.size()); ++node) {
            const Spot& spot = spots_[node];
            for (const int side : {-1, 1})
                if (spot.walks_to(side) < 0)
                    link_end(node, side, manners);
            const bool is_end = spot.left < 0 || spot.right < 0;
            if (spot.is_one_way && (is_end || spot.column % columns_between_ladders == 0))
                link_through(node, drop, manners);
        }
        return std::move(graph_);
    }

private:
    struct Spot {
        std::int64_t column = 0;
        bool is_one_way = false;
        int left = -1;
        int right = -1;
        int floor = 0;

        [[nodiscard]] int walks_to(int side) const { return side < 0 ? left : right; }
    };
    /// Pairs of nodes between the same two floors, the nearest first.
    using Pairs = std::vector<std::pair<int, int>>;

    [[nodiscard]] Fixed height(int node) const { return graph_.nodes[node].y * up_; }
    [[nodiscard]] Fixed middle_of(std::int64_t column) const { return Fixed::from_raw(column * spacing_.raw()); }
    [[nodiscard]] Fixed x_of(std::int64_t column) const { return middle_of(column) - body_.center().x; }
    [[nodiscard]] std::int64_t column_left_of(Fixed x) const {
        return x.raw() / spacing_.raw() - (x.raw() % spacing_.raw() < 0 ? 1 : 0);
    }

    [[nodiscard]] int node_at(std::int64_t column, Vec2 position) const {
        if (const auto found = columns_.find(column); found != columns_.end())
            for (const int node : found->second)
                if (abs(graph_.nodes[node].y - position.y) <= 2 * same_place)
                    return node;
        return -1;
    }

    [[nodiscard]] space::Mover mover_at(Vec2 position) const {
        space::Mover mover = jumper_.mover;
        mover.position = position;
        mover.velocity = {};
        mover.ground = {.normal = mover.up};
        return mover;
    }

    Result<> place_nodes() {
        const space::Mover& mover = jumper_.mover;
        const std::vector<space::Surface> surfaces =
            stage_.surfaces(mover.max_slope, mover.up, mover.layers.collides_with);
        std::int64_t count = 0;
        for (const space::Surface& surface : surfaces)
            count += abs(surface.to.x - surface.from.x).raw() / spacing_.raw() + 1;
        if (count > static_cast<std::int64_t>(Graph::max_count) / 4)
            return fail(format("the stage has room for {} nodes, which is too many for one graph", count));
        for (const space::Surface& surface : surfaces) {
            const space::Box span = space::Box::between(surface.from, surface.to);
            std::int64_t first = column_left_of(span.min.x - Fixed::epsilon()) + 1;
            std::int64_t last = column_left_of(span.max.x);
            if (first > last)
                first = last = column_left_of(span.center().x + spacing_ / 2);
            for (std::int64_t column = first; column <= last; ++column)
                place_node(surface, column);
        }
        if (spots_.empty())
            return fail("the stage has no ground where this body can stand");
        for (auto& [column, nodes] : columns_)
            std::sort(nodes.begin(), nodes.end(), [&](int a, int b) { return height(a) > height(b); });
        return {};
    }

    /// Lowers the body onto the surface. At a step, or at the foot of a slope, it has to begin higher up.
    void place_node(const space::Surface& surface, std::int64_t column) {
        const space::LayerMask mask = jumper_.mover.layers.collides_with;
        const Fixed slope = -surface.normal.x / surface.normal.y;
        const Fixed ground = surface.from.y + (middle_of(column) - surface.from.x) * slope;
        const Fixed most_extra = max(spacing_ * tan(jumper_.mover.max_slope), jumper_.mover.step_height);
        for (int quarters = 0; quarters <= 4; ++quarters) {
            const Fixed lift = abs(slope) * spacing_ + most_extra * quarters / 4;
            const Vec2 raised{x_of(column), ground + lift * up_ - (up_ > 0 ? body_.min.y : body_.max.y)};
            // The body may fit exactly, but a sweep must begin above a one-way surface.
            const Vec2 start = raised + Vec2{0, surface.material.is_one_way() || lift > 0 ? same_place * up_ : 0};
            if (stage_.overlaps(jumper_.mover.body.moved(start), mask))
                continue;
            const Vec2 down{0, -(lift + spacing_) * up_};
            const auto hit = stage_.sweep(jumper_.mover.body.moved(start), down, mask);
            space::Mover mover = mover_at(hit ? start + down * hit->time : start);
            space::move(mover, stage_);
            if (mover.ground && abs(mover.position.x - start.x) <= same_place && node_at(column, mover.position) < 0) {
                columns_[column].push_back(graph_.add({start.x, mover.position.y}));
                spots_.push_back({column, mover.ground.material.is_one_way()});
            }
            return;
        }
    }

    /// The next node that the mover reaches on foot, or -1. It looks a few columns far, to cross a narrow gap.
    [[nodiscard]] int walk(int node, int side) const {
        space::Mover mover = mover_at(graph_.nodes[node]);
        for (int columns = 1; columns <= 4; ++columns) {
            const std::int64_t column = spots_[node].column + side * columns;
            while (abs(x_of(column) - mover.position.x) > same_place) {
                // A slow character takes longer steps here, which saves time and ends in the same place.
                const Fixed step = min(abs(x_of(column) - mover.position.x), max(jumper_.run_speed, spacing_ / 2));
                mover.velocity = Vec2{step * side, 0};
                space::move(mover, stage_);
                if (!mover.ground || mover.moved.x * side < step / 32)
                    return -1;
            }
            // What is left over on a slope would show as a difference in height.
            const Vec2 normal = mover.ground.normal;
            const Fixed rest = (mover.position.x - x_of(column)) * normal.x / normal.y;
            if (const int next = node_at(column, mover.position + Vec2{0, rest}); next >= 0)
                return next;
        }
        return -1;
    }

    void link_walks() {
        int floors = 0;
        for (const auto& [column, nodes] : columns_) {
            for (const int node : nodes) {
                Spot& spot = spots_[node];
                spot.left = walk(node, -1);
                spot.right = walk(node, 1);
                spot.floor = spot.left >= 0 && spots_[spot.left].right == node ? spots_[spot.left].floor : floors++;
                for (const int next : {spot.left, spot.right})
                    if (next >= 0)
                        graph_.links.push_back({node, next});
            }
        }
    }

    [[nodiscard]] Manner manner(Travel travel, std::uint8_t air_jumps) const {
        Manner made{travel, air_jumps, {Fixed(0)}};
        Fixed speed = travel == Travel::jump ? jumper_.jump_speed : 0;
        for (int tick = 0; tick < longest_flight && made.reach.back() >= -stage_.bounds().size().y; ++tick) {
            if (speed <= 0 && air_jumps > 0) {
                speed = jumper_.air_jump_speed;
                --air_jumps;
            }
            speed = max(speed - jumper_.gravity, -jumper_.fall_speed);
            made.reach.push_back(made.reach.back() + speed);
        }
        for (std::size_t tick = made.reach.size() - 1; tick-- > 0;)
            made.reach[tick] = max(made.reach[tick], made.reach[tick + 1]);
        return made;
    }

    /// How far sideways a flight in empty space gets before it sinks below `rise`; negative if it is never that high.
    [[nodiscard]] Fixed range(const Manner& way, Fixed rise) const {
        const auto ticks =
            std::partition_point(way.reach.begin(), way.reach.end(), [&](Fixed at) { return at >= rise; }) -
            way.reach.begin();
        const Fixed run_up = way.travel == Travel::fall ? 2 * spacing_ : 0;
        return ticks == 0 ? -1 : run_up + jumper_.run_speed + jumper_.air_speed * (ticks - 1);
    }

    /// Flies as `Seeker::steer` would. Gives the number of ticks if the mover lands on the node, and otherwise 0.
    [[nodiscard]] int fly(int from, int to, const Manner& way) const {
        const Vec2 target = graph_.nodes[to];
        space::Mover mover = mover_at(graph_.nodes[from]);
        int air_jumps = way.air_jumps;
        for (int tick = 1; tick <= longest_flight; ++tick) {
            const Footing before = Jumper::footing(mover);
            const bool jumps_again = !before.on_ground && !before.rising && air_jumps > 0;
            air_jumps -= jumps_again ? 1 : 0;
            jumper_.apply({target.x - mover.position.x, jumps_again || (before.on_ground && way.travel == Travel::jump),
                           before.on_ground && way.travel == Travel::drop},
                          mover);
            space::move(mover, stage_);
            if (mover.ground && !before.on_ground)
                return distance(mover.position, target) <= 2 * same_place ? tick : 0;
            const bool is_below = (target.y - mover.position.y) * up_ > 2 * same_place;
            const bool is_spent = !Jumper::footing(mover).rising && air_jumps == 0;
            if (mover.ground ? way.travel != Travel::fall || abs(mover.moved.x) < same_place
                             : is_below && (is_spent || mover.ceiling))
                return 0;
        }
        return 0;
    }

    /// Links one of the pairs, in the first manner that works. Far pairs are tried more sparsely than near ones.
    void link_one(const Pairs& pairs, std::span<const Manner> manners) {
        for (const Manner& way : manners) {
            Pairs in_range;
            for (const auto& [from, to] : pairs)
                if (abs(graph_.nodes[to].x - graph_.nodes[from].x) <= range(way, height(to) - height(from)))
                    in_range.emplace_back(from, to);
            for (std::size_t index = 0; index < in_range.size(); index += 1 + index / 3) {
                const auto [from, to] = in_range[index];
                if (flights_.contains({from, to}))
                    return;
                if (const int ticks = fly(from, to, way); ticks != 0) {
                    // It costs the distance that could have been run in that time, and more than any walk there.
                    const Fixed cost = max(jumper_.run_speed * ticks, distance(graph_.nodes[from], graph_.nodes[to]));
                    graph_.links.push_back({from, to, way.travel, cost + spacing_, way.air_jumps});
                    flights_.emplace(from, to);
                    return;
                }
            }
        }
    }

    /// Links the end of a floor to the floors beyond it: down to each, and up from each.
    void link_end(int end, int side, std::span<const Manner> manners) {
        const Spot& spot = spots_[end];
        const Fixed highest = manners.back().reach.front();
        const Fixed farthest = max(range(manners.front(), Fixed::lowest()), range(manners.back(), Fixed::lowest()));
        std::map<int, Pairs> down;
        std::map<int, Pairs> up;
        const std::int64_t columns = std::min(farthest, stage_.bounds().size().x).raw() / spacing_.raw() + 1;
        for (std::int64_t offset = 1; offset <= columns; ++offset) {
            const auto found = columns_.find(spot.column + side * offset);
            if (found == columns_.end())
                continue;
            int below = 0;
            for (const int other : found->second) {
                const Fixed depth = height(end) - height(other);
                if (depth < -same_place || spots_[other].floor == spot.floor)
                    continue;
                if (depth <= highest)
                    up[spots_[other].floor].emplace_back(other, end);
                if (++below <= floors_tried_below)
                    down[spots_[other].floor].emplace_back(end, other);
            }
        }
        for (const auto& [floor, pairs] : down)
            link_one(pairs, manners);
        for (const auto& [floor, pairs] : up)
            link_one(pairs, manners.subspan(1));
    }

    /// Links a node on a one-way platform to the node beneath it, both ways.
    void link_through(int node, const Manner& drop, std::span<const Manner> manners) {
        const std::vector<int>& column = columns_.at(spots_[node].column);
        if (const auto below = std::find(column.begin(), column.end(), node) + 1; below != column.end()) {
            link_one({{node, *below}}, {&drop, 1});
            link_one({{*below, node}}, manners.subspan(1));
        }
    }

    const space::Stage& stage_;
    const Jumper& jumper_;
    space::Box body_;
    Fixed spacing_;
    int up_;
    Graph graph_;
    std::vector<Spot> spots_;                          ///< By node.
    std::map<std::int64_t, std::vector<int>> columns_; ///< Their nodes, from the top down.
    std::set<std::pair<int, int>> flights_;
};

} // namespace

Footing Jumper::footing(const space::Mover& moved) {
    return {static_cast<bool>(moved.ground), dot(moved.velocity, moved.up) > 0};
}

void Jumper::apply(const Steering& steering, space::Mover& moved) const {
    const int up = sign(moved.up.y);
    const Fixed speed = moved.ground ? run_speed : air_speed;
    const Fixed rise = steering.jump ? (moved.ground ? jump_speed : air_jump_speed) : moved.velocity.y * up;
    moved.velocity = {clamp(steering.x, -speed, speed), max(rise - gravity, -fall_speed) * up};
    moved.drop_through = steering.drop;
}

Result<Graph> graph_of(const space::Stage& stage, const Jumper& jumper) {
    constexpr int fastest = 1 << 16;
    for (const auto& [name, value, may_be_zero] :
         {std::tuple("run_speed", jumper.run_speed, false), std::tuple("air_speed", jumper.air_speed, false),
          std::tuple("jump_speed", jumper.jump_speed, true), std::tuple("gravity", jumper.gravity, false),
          std::tuple("air_jump_speed", jumper.air_jump_speed, jumper.air_jumps == 0),
          std::tuple("fall_speed", min(jumper.fall_speed, fastest), false)})
        if (value < 0 || (value == 0 && !may_be_zero) || value > fastest)
            return fail(
                format("a Jumper's {} must be above 0 and at most {}, not {}", name, fastest, to_string(value)));
    if (jumper.mover.up.x != 0 || jumper.mover.up.y == 0)
        return fail("a Jumper's mover needs an `up` that points along y");
    if (space::bounds(jumper.mover.body).size().x < Fixed::ratio(1, 16))
        return fail("a Jumper's body must be at least 1/16 wide");
    return GraphMaker(stage, jumper).make();
}

} // namespace reprise::nav
