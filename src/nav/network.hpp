// A map in the form that is searched. Tiles and graphs share what is here: doors, and the regions that tell whether a
// goal can be reached at all.
#pragma once

#include <map>
#include <span>
#include <vector>

#include <reprise/nav/map.hpp>

namespace reprise::nav::detail {

class Search;

using Node = std::uint32_t;
inline constexpr Node no_node = UINT32_MAX;

/// Tiles and links that lie under the same doors have the same zone. Zone 0 lies under none.
using Zone = std::uint32_t;

/// What some closed doors mean for one map.
struct Closure {
    std::vector<std::uint8_t> zones; ///< Not 0 for each that is closed.
    std::vector<space::Box> areas;   ///< Where the centre of an agent cannot be.
    std::uint64_t hash = 0;

    /// Whether the line from `a` to `b` touches a closed door.
    [[nodiscard]] bool blocks(Vec2 a, Vec2 b) const;
};

/// Working memory for `Network::connects`.
struct RegionWalk {
    std::vector<std::uint8_t> seen;
    std::vector<std::uint32_t> queue;
};

[[nodiscard]] bool touches(const space::Box& box, Vec2 a, Vec2 b);
/// The square of the distance, which orders distances exactly.
[[nodiscard]] reprise::detail::Wide squared_distance(Vec2 a, Vec2 b);
[[nodiscard]] bool is_within_limit(Vec2 point);

class Network {
public:
    Network(const Network&) = delete;
    Network& operator=(const Network&) = delete;
    virtual ~Network() = default;

    /// The open node at which a search from `point` begins, or `no_node`.
    [[nodiscard]] virtual Node node_at(Vec2 point, const Closure& closure) const = 0;
    /// The same for a search to `point`.
    [[nodiscard]] virtual Node goal_at(Vec2 point, const Closure& closure) const { return node_at(point, closure); }
    [[nodiscard]] virtual Vec2 position(Node node) const = 0;
    /// Offers the search each node that is one step from `node`.
    virtual void expand(Node node, Search& search) const = 0;
    /// Replaces `path` with the waypoints of a search that has reached its goal.
    virtual void trace(const Search& search, Vec2 from, Vec2 to, std::vector<Waypoint>& path) const = 0;
    /// A search's cost in the world's units.
    [[nodiscard]] virtual Fixed in_units(std::int64_t cost) const = 0;
    /// Whether agents only ever move from a node to its neighbour.
    [[nodiscard]] virtual bool keeps_to_links() const = 0;
    /// The index at which an agent at `place` can join a path that began somewhere else.
    [[nodiscard]] virtual std::optional<std::size_t> join(Vec2 place, std::span<const Waypoint> path,
                                                          const Closure& closure) const;
    [[nodiscard]] virtual bool is_tiles() const = 0;

    [[nodiscard]] std::size_t node_count() const { return region_of_.size(); }
    [[nodiscard]] std::uint64_t hash() const { return hash_; }
    [[nodiscard]] bool has_doors() const { return !doors_.empty(); }
    [[nodiscard]] bool has_door(std::uint64_t id) const { return !doors_named(id).empty(); }

    /// Makes `closure` that of the doors with these ids.
    void close(std::span<const std::uint64_t> ids, Closure& closure) const;
    /// Whether a way leads from one node to the other. Either may be `no_node`.
    [[nodiscard]] bool connects(Node from, Node to, const Closure& closure, RegionWalk& walk) const;

protected:
    /// A step that leaves a region, and is possible while its zone is open.
    struct Exit {
        std::uint32_t from = 0;
        std::uint32_t to = 0;
        Zone zone = 0;
        friend auto operator<=>(const Exit&, const Exit&) = default;
    };

    /// The agent's centre keeps `radius` from a closed door.
    Network(const std::vector<Door>& doors, Fixed radius);

    /// The zone of something in `zone` that also lies under the door with this index in the constructor's list.
    [[nodiscard]] Zone zone_under(Zone zone, std::size_t door);
    void set_exits(std::vector<Exit> exits, std::uint32_t regions);
    void mix(std::uint64_t value) { hash_ = reprise::detail::combine(hash_, value); }
    void mix(Vec2 point);

    /// Within a region every node can be reached from every other, whichever doors are closed, if it is open itself.
    std::vector<std::uint32_t> region_of_;

private:
    struct KnownDoor {
        std::uint64_t id = 0;
        space::Box area;
        std::size_t index = 0;
    };

    [[nodiscard]] std::span<const KnownDoor> doors_named(std::uint64_t id) const;

    std::vector<KnownDoor> doors_; ///< By id.
    std::vector<std::vector<Zone>> zones_of_door_;
    std::vector<std::vector<std::size_t>> doors_of_zone_{{}};
    std::map<std::pair<Zone, std::size_t>, Zone> narrower_zones_;
    std::vector<Exit> exits_; ///< By the region that they leave.
    std::vector<std::uint32_t> first_exit_;
    std::uint64_t hash_ = 0;
};

/// These fail with what is wrong with the map, but do not judge its doors.
[[nodiscard]] Result<std::shared_ptr<const Network>> make_network(const Tiles& tiles, const TileOptions& options);
[[nodiscard]] Result<std::shared_ptr<const Network>> make_network(const Graph& graph, const std::vector<Door>& doors);

} // namespace reprise::nav::detail
