#pragma once

#include <optional>
#include <vector>

#include <reprise/core/vec.hpp>

namespace reprise::nav {

/// How a character gets from one place to the next.
enum class Travel : std::uint8_t {
    walk,
    jump,
    fall, ///< It walks off an edge.
    drop, ///< It drops through a one-way platform.
};
REPRISE_ENUM(Travel, walk, jump, fall, drop);

/// A way from one node of a `Graph` to another, in that direction only.
struct Link {
    int from = 0;
    int to = 0;
    Travel travel = Travel::walk;
    std::optional<Fixed> cost;  ///< By default the distance between the nodes.
    std::uint8_t air_jumps = 0; ///< How often the character jumps again on the way, each time as it begins to fall.
};

/// Places and the links between them, from which a `Map` is made.
struct Graph {
    /// The most nodes, and the most links, in a map.
    static constexpr std::size_t max_count = std::size_t{1} << 22;

    std::vector<Vec2> nodes;
    std::vector<Link> links;
    /// For a game seen from the side, 1 if y points up and -1 if it points down. A search then begins at a node on the
    /// character's own floor, and ends at one beneath its goal, in preference to nearer ones.
    int up = 0;

    /// Adds a node, and gives its number.
    int add(Vec2 position) {
        nodes.push_back(position);
        return static_cast<int>(nodes.size()) - 1;
    }
    /// Adds a walk in each direction.
    void join(int a, int b, std::optional<Fixed> cost = {}) {
        links.push_back({a, b, Travel::walk, cost});
        links.push_back({b, a, Travel::walk, cost});
    }
};

} // namespace reprise::nav
