#include "nav/network.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <reprise/space/casts.hpp>

namespace reprise::nav::detail {

bool touches(const space::Box& box, Vec2 a, Vec2 b) {
    const space::Box around = space::Box::between(a, b);
    if (around.max.x < box.min.x || around.min.x > box.max.x || around.max.y < box.min.y || around.min.y > box.max.y)
        return false;
    return space::cast(space::Ray{a, b - a, distance(a, b) + Fixed::epsilon()}, box).has_value();
}

reprise::detail::Wide squared_distance(Vec2 a, Vec2 b) {
    return reprise::detail::wide_square((a.x - b.x).raw()) + reprise::detail::wide_square((a.y - b.y).raw());
}

bool is_within_limit(Vec2 point) {
    constexpr Fixed limit = space::coordinate_limit;
    return point.x >= -limit && point.x <= limit && point.y >= -limit && point.y <= limit;
}

bool Closure::blocks(Vec2 a, Vec2 b) const {
    return std::any_of(areas.begin(), areas.end(), [&](const space::Box& area) { return touches(area, a, b); });
}

Network::Network(const std::vector<Door>& doors, Fixed radius) : zones_of_door_(doors.size()) {
    const Vec2 margin{radius, radius};
    for (const Door& door : doors) {
        doors_.push_back({name_id(door.name), {door.area.min - margin, door.area.max + margin}, doors_.size()});
        mix(doors_.back().id);
        mix(doors_.back().area.min);
        mix(doors_.back().area.max);
    }
    std::stable_sort(doors_.begin(), doors_.end(), [](const KnownDoor& a, const KnownDoor& b) { return a.id < b.id; });
}

void Network::mix(Vec2 point) {
    mix(static_cast<std::uint64_t>(point.x.raw()));
    mix(static_cast<std::uint64_t>(point.y.raw()));
}

Zone Network::zone_under(Zone zone, std::size_t door) {
    const auto [found, is_new] = narrower_zones_.try_emplace({zone, door}, static_cast<Zone>(doors_of_zone_.size()));
    if (is_new) {
        std::vector<std::size_t> doors = doors_of_zone_[zone];
        doors.push_back(door);
        for (const std::size_t above : doors)
            zones_of_door_[above].push_back(found->second);
        doors_of_zone_.push_back(std::move(doors));
    }
    return found->second;
}

void Network::set_exits(std::vector<Exit> exits, std::uint32_t regions) {
    std::sort(exits.begin(), exits.end());
    exits_.assign(exits.begin(), std::unique(exits.begin(), exits.end()));
    first_exit_.assign(std::size_t{regions} + 1, 0);
    for (const Exit& exit : exits_)
        ++first_exit_[exit.from + 1];
    std::partial_sum(first_exit_.begin(), first_exit_.end(), first_exit_.begin());
}

std::span<const Network::KnownDoor> Network::doors_named(std::uint64_t id) const {
    const auto first = std::partition_point(doors_.begin(), doors_.end(), [&](auto& door) { return door.id < id; });
    return {first, std::partition_point(first, doors_.end(), [&](auto& door) { return door.id == id; })};
}

void Network::close(std::span<const std::uint64_t> ids, Closure& closure) const {
    closure.zones.assign(doors_of_zone_.size(), 0);
    closure.areas.clear();
    closure.areas.reserve(doors_.size());
    closure.hash = 0;
    for (const std::uint64_t id : ids) {
        for (const KnownDoor& door : doors_named(id)) {
            for (const Zone zone : zones_of_door_[door.index])
                closure.zones[zone] = 1;
            closure.areas.push_back(door.area);
            closure.hash = reprise::detail::combine(closure.hash, id);
        }
    }
}

// A breadth-first search over regions. A map has few of them: one for each island, room between doors, and ledge that
// cannot be climbed back to.
bool Network::connects(Node from, Node to, const Closure& closure, RegionWalk& walk) const {
    if (from == no_node || to == no_node)
        return false;
    const std::uint32_t goal = region_of_[to];
    walk.seen.resize(std::max(walk.seen.size(), first_exit_.size()));
    walk.queue.reserve(first_exit_.size());
    walk.queue.assign(1, region_of_[from]);
    walk.seen[region_of_[from]] = 1;
    for (std::size_t next = 0; next < walk.queue.size() && walk.seen[goal] == 0; ++next) {
        const std::uint32_t region = walk.queue[next];
        for (std::uint32_t index = first_exit_[region]; index < first_exit_[region + 1]; ++index) {
            const Exit& exit = exits_[index];
            if (closure.zones[exit.zone] == 0 && std::exchange(walk.seen[exit.to], std::uint8_t{1}) == 0)
                walk.queue.push_back(exit.to);
        }
    }
    const bool found = walk.seen[goal] != 0;
    for (const std::uint32_t region : walk.queue)
        walk.seen[region] = 0;
    return found;
}

std::optional<std::size_t> Network::join(Vec2 place, std::span<const Waypoint> path, const Closure& closure) const {
    if (const Node node = node_at(place, closure); node != no_node)
        for (std::size_t index = 0; index < path.size(); ++index)
            if (path[index].position == position(node))
                return index;
    return std::nullopt;
}

} // namespace reprise::nav::detail
