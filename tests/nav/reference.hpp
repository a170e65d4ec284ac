// Random maps, and slow answers about them that share no code with the module.
#pragma once

#include <map>
#include <set>

#include <gmock/gmock.h>

#include <reprise/core/random.hpp>
#include <reprise/nav.hpp>
#include <reprise/space/overlap.hpp>

#include "support/scripted.hpp"

namespace reprise::nav::reference {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

inline constexpr Ref<Map> level("level");

template <class... Parts>
Content content_with(const Parts&... parts) {
    Content content;
    must(Map::add_to(content, "level", parts...));
    return content;
}

template <class T>
std::string error_of(const Result<T>& result) {
    return result ? "no error" : result.error().text();
}

struct Arc {
    int from = 0;
    int to = 0;
    std::int64_t cost = 0;
};

/// The cost to each node that can be reached.
inline std::map<int, std::int64_t> dijkstra(const std::vector<Arc>& arcs, const std::vector<int>& sources) {
    std::multimap<int, Arc> leaving;
    for (const Arc& arc : arcs)
        leaving.emplace(arc.from, arc);
    std::map<int, std::int64_t> settled;
    std::set<std::pair<std::int64_t, int>> open;
    for (const int source : sources)
        open.emplace(0, source);
    while (!open.empty()) {
        const auto [cost, node] = *open.begin();
        open.erase(open.begin());
        if (settled.emplace(node, cost).second)
            for (auto [arc, end] = leaving.equal_range(node); arc != end; ++arc)
                open.emplace(cost + arc->second.cost, arc->second.to);
    }
    return settled;
}

/// Tiles with walls, swamps and two doors. A node is named by the lowest tile that the agent stands on.
struct RandomLevel {
    static constexpr int side = 14;

    RandomLevel(RandomGenerator& random, Directions directions)
        : block(random.between(1, 2)),
          tiles(must(Tiles::make(side, side, random.between(1, 24) * 0.25_fx, {random.between(-40, 40), -7.5_fx}))) {
        const int kinds = random.between(0, 1) * 8;
        for (int row = 0; row < side; ++row) {
            for (int column = 0; column < side; ++column) {
                const int cost = random.chance(0.3_fx) ? 2 + random.between(0, kinds) * 30 : 2;
                tiles.set(column, row, random.chance(0.3_fx / (block * block)) ? 0 : static_cast<std::uint8_t>(cost));
            }
        }
        options = {tiles.size() * (4 * block - random.between(0, 3)) / 8, directions};
        for (const char* name : {"east", "west"}) {
            const int column = random.between(0, side - 1);
            const int row = random.between(0, side - 1);
            options.doors.push_back({name, {tiles.box(column, row).min, tiles.box(column + 1, row + 7).max}});
        }
    }

    /// Makes walls of the tiles under a door.
    void shut(const Door& door) {
        for (int row = 0; row < side; ++row)
            for (int column = 0; column < side; ++column)
                if (space::overlaps(door.area, tiles.box(column, row)))
                    tiles.set(column, row, Tiles::wall);
    }

    [[nodiscard]] int cost(int column, int row) const {
        int dearest = 0;
        for (int tile = 0; tile < block * block; ++tile) {
            const int own = tiles.cost(column + tile % block, row + tile / block);
            if (own == Tiles::wall)
                return 0;
            dearest = std::max(dearest, own);
        }
        return dearest;
    }
    [[nodiscard]] Vec2 position(int node) const {
        return tiles.box(node % side, node / side).min + Vec2{block, block} * tiles.size() / 2;
    }
    [[nodiscard]] int node_at(Vec2 place) const {
        const Vec2 cell = (place - position(0)) / tiles.size();
        return round(cell.y).to_int() * side + round(cell.x).to_int();
    }
    [[nodiscard]] int open_node(RandomGenerator& random) const {
        for (;;)
            if (const int node = random.between(0, side * side - 1); cost(node % side, node / side) != 0)
                return node;
    }

    /// Costs are in 140ths of a tile.
    [[nodiscard]] std::vector<Arc> arcs() const {
        std::vector<Arc> all;
        for (int node = 0; node < side * side; ++node) {
            const int x = node % side;
            const int y = node / side;
            for (int way = 0; way < 9 && cost(x, y) != 0; ++way) {
                const int to_x = x + way % 3 - 1;
                const int to_y = y + way / 3 - 1;
                const bool is_diagonal = to_x != x && to_y != y;
                if (way != 4 && cost(to_x, to_y) != 0 &&
                    (!is_diagonal ||
                     (options.directions != Directions::four && cost(to_x, y) != 0 && cost(x, to_y) != 0)))
                    all.push_back(
                        {node, to_y * side + to_x, (is_diagonal ? 99 : 70) * (cost(x, y) + cost(to_x, to_y))});
            }
        }
        return all;
    }
    [[nodiscard]] Fixed in_units(std::int64_t total) const { return tiles.size() * total / 140; }

    /// Whether the agent's box, but for rounding, is clear of every wall here.
    [[nodiscard]] bool has_room(Vec2 place) const {
        const Fixed reach = options.radius - Fixed::from_raw(256);
        const auto tile_of = [&](Vec2 point) { return (point - tiles.origin()) / tiles.size(); };
        const Vec2 low = tile_of(place - Vec2{reach, reach});
        const Vec2 high = tile_of(place + Vec2{reach, reach});
        for (int row = floor(low.y).to_int(); row <= high.y; ++row)
            for (int column = floor(low.x).to_int(); column <= high.x; ++column)
                if (tiles.cost(column, row) == Tiles::wall)
                    return false;
        return true;
    }

    int block;
    Tiles tiles;
    TileOptions options;
};

struct Hands {
    Entities entities;
    Write<Seeker> seekers;
    Write<Flow> flows;
    WriteResource<Budget> budget;
    Doors doors;
};
REPRISE_BUNDLE(Hands, entities, seekers, flows, budget, doors);

/// A world in which a test asks for paths.
struct Bureau : test_support::ScriptedWorld<Hands, System> {
    explicit Bureau(const Content& content, int budget = 2000) : ScriptedWorld({.content = content, .history = 8}) {
        tick([&](Hands& hands) { hands.budget->paths = budget; });
    }

    [[nodiscard]] static Seeker asking(Vec2 from, Vec2 to) {
        Seeker made(level);
        made.go_to(to);
        made.follow(from, 0);
        return made;
    }
    /// Takes one tick, in which the search begins if it is the first in line.
    Entity ask(Vec2 from, Vec2 to) {
        Entity made;
        tick([&](Hands& hands) { made = hands.entities.create(asking(from, to)); });
        return made;
    }
    /// Gives the number of further ticks that the answer took.
    int await(Entity entity) {
        int ticks = 0;
        for (; seeker(entity).trip() == Trip::searching && ticks < 5000; ++ticks)
            tick(nullptr);
        return ticks;
    }
    [[nodiscard]] const Seeker& seeker(Entity entity) const { return *world.find<Seeker>(entity); }
    [[nodiscard]] std::vector<Waypoint> path(Entity entity) const {
        return {seeker(entity).path().begin(), seeker(entity).path().end()};
    }
};

/// The cost of a path through these nodes, or -1 if it takes a step that does not exist.
inline std::int64_t cost_along(const std::vector<int>& nodes, const std::vector<Arc>& arcs) {
    std::int64_t total = 0;
    for (std::size_t index = 1; index < nodes.size(); ++index) {
        std::int64_t cheapest = INT64_MAX;
        for (const Arc& arc : arcs)
            if (arc.from == nodes[index - 1] && arc.to == nodes[index])
                cheapest = std::min(cheapest, arc.cost);
        if (cheapest == INT64_MAX)
            return -1;
        total += cheapest;
    }
    return total;
}

/// A corridor that winds to and fro, from (0.5, 0.5) to the opposite corner.
inline Tiles serpentine(int side) {
    Tiles tiles = must(Tiles::make(side, side));
    for (int row = 1; row < side - 1; row += 2)
        tiles.fill({{row % 4 == 1 ? 0 : 1, row}, {row % 4 == 1 ? side - 1 : side, row + 1}}, Tiles::wall);
    return tiles;
}

} // namespace reprise::nav::reference
