#pragma once

#include <reprise/core/content.hpp>
#include <reprise/nav/graph.hpp>
#include <reprise/nav/tiles.hpp>

namespace reprise::nav {
namespace detail {
class Network;
}

/// An area that can be closed in play, through `Doors`. All areas of one name open and close together, in all maps.
struct Door {
    std::string name;
    space::Box area;
};

/// The directions in which an agent moves over tiles. It never cuts the corner of a wall.
enum class Directions : std::uint8_t {
    four,
    eight,
    any, ///< The search takes eight, and the path is then smoothed into straight lines.
};

/// Who moves over a tile map, and how.
struct TileOptions {
    Fixed radius; ///< The agent's centre stays this far from walls on both axes, which suits a box or a circle.
    Directions directions = Directions::any;
    std::vector<Door> doors;
};

/// A place on a path, and how to get there from the place before it.
struct Waypoint {
    Vec2 position;
    Travel travel = Travel::walk;
    std::uint8_t air_jumps = 0; ///< See `Link`.

    friend constexpr bool operator==(const Waypoint&, const Waypoint&) = default;
    static std::string reprise_name() { return "reprise.Waypoint"; }
};
REPRISE_FIELDS(Waypoint, position, travel, air_jumps);

/// What a search has found.
struct Path {
    std::vector<Waypoint> waypoints; ///< At least one.
    Fixed cost;                      ///< From its first node to its last, before smoothing.
};

/// Content that can be searched: tiles for one size of agent, or a graph. Copies share their data.
class Map {
public:
    /// The widest agent, in tiles.
    static constexpr int max_agent_tiles = 64;

    /// Makes a map and adds it to `content`, or fails with what is wrong with it.
    static Result<Ref<Map>> add_to(Content& content, std::string_view name, const Tiles& tiles,
                                   const TileOptions& options = {});
    static Result<Ref<Map>> add_to(Content& content, std::string_view name, const Graph& graph,
                                   const std::vector<Door>& doors = {});

    /// Searches at once, with every door open and no budget, and gives nothing if there is no path. It allocates, so it
    /// is for tools and the application. In a world, use a `Seeker`.
    [[nodiscard]] std::optional<Path> find_path(Vec2 from, Vec2 to) const;
    /// Whether `find_path` would find one. It does not search.
    [[nodiscard]] bool connects(Vec2 from, Vec2 to) const;
    /// A hash of all that decides its paths.
    [[nodiscard]] std::uint64_t content_hash() const;

    // The rest is no promise to users.
    explicit Map(std::shared_ptr<const detail::Network> network) : network_(std::move(network)) {}
    [[nodiscard]] const std::shared_ptr<const detail::Network>& network() const { return network_; }

private:
    std::shared_ptr<const detail::Network> network_;
};

} // namespace reprise::nav
