#pragma once

#include <reprise/ecs/entity.hpp>
#include <reprise/nav/map.hpp>
#include <reprise/state/vector.hpp>

namespace reprise::nav {
namespace detail {
class Searches;
}

/// How a seeker's trip stands.
enum class Trip : std::uint8_t {
    none,
    searching, ///< It has a goal, and waits for a path.
    moving,
    arrived,
    no_path,
};
REPRISE_ENUM(Trip, none, searching, moving, arrived, no_path);

/// What a side-on character tells its seeker.
struct Footing {
    bool on_ground = false;
    bool rising = false;
};

/// What a side-on character should do on this tick.
struct Steering {
    Fixed x;           ///< How far to go sideways. Limit it to the character's speed.
    bool jump = false; ///< From the ground, or again in the air.
    bool drop = false; ///< Through the platform that it stands on.
};

namespace detail {

/// Where a seeker is in the line for a search. It is `wanted` until the game has told where the search begins.
enum class SearchTurn : std::uint8_t { none, wanted, asked, queued, running };
REPRISE_ENUM(SearchTurn, none, wanted, asked, queued, running);

} // namespace detail

/// A component that finds its way to a goal, through `nav::System`. It moves nothing: the game calls `follow` or
/// `steer` on each tick, and moves the entity as that says.
class Seeker {
public:
    /// It has no map, so it finds no path.
    Seeker() = default;
    /// `offset` is where the map's (0, 0) lies in the world, so that one map can serve many rooms.
    explicit Seeker(Ref<Map> map, Vec2 offset = {}) : map_(map), offset_(offset) {}

    /// Sets the goal. The trip ends there, or as soon as the goal is no further than `within`. A seeker that is under
    /// way keeps to its path until it has a new one, so a goal may move on every tick.
    void go_to(Vec2 goal, Fixed within = 0);
    /// Forgets the goal and the path.
    void stop();
    /// Forgets the path, and searches again. Call it when something else has moved the entity far off its way.
    void replan();

    /// For top-down movement: takes the entity's position, and gives its motion for this tick, which is at most `speed`
    /// long. That is zero if there is nowhere to go yet.
    Vec2 follow(Vec2 position, Fixed speed);
    /// The same for side-on movement. It searches again by itself if the character lands off its path.
    Steering steer(Vec2 position, Footing footing);

    /// How the trip stands.
    [[nodiscard]] Trip trip() const { return trip_; }
    /// Whether it is searching or moving.
    [[nodiscard]] bool is_under_way() const { return trip_ == Trip::searching || trip_ == Trip::moving; }
    /// The waypoints that are still ahead.
    [[nodiscard]] std::span<const Waypoint> path() const;
    /// The latest goal.
    [[nodiscard]] Vec2 goal() const { return goal_; }
    /// How often `go_to` has been called, which tells whether an order has been taken, or replaced by another.
    [[nodiscard]] std::uint32_t orders() const { return orders_; }
    /// What it was made with.
    [[nodiscard]] Ref<Map> map() const { return map_; }
    [[nodiscard]] Vec2 offset() const { return offset_; }

    /// Its name in files.
    static std::string reprise_name() { return "reprise.Seeker"; }

private:
    friend class detail::Searches;

    void end(Trip outcome);
    void keep_waypoints(std::size_t count);
    void settle();
    void land(Vec2 before);
    void pass_walks(Vec2 before);

    detail::SearchTurn turn_ = detail::SearchTurn::none;
    Trip trip_ = Trip::none;
    bool in_air_ = false;
    std::uint8_t air_jumps_ = 0; ///< Made since it left the ground.
    Tick queued_at_ = 0;
    std::uint32_t orders_ = 0;
    std::uint32_t next_ = 0; ///< The waypoint that it heads for.
    Ref<Map> map_;
    Vec2 offset_;
    Vec2 position_; ///< Where the entity is after its latest step.
    Vec2 goal_;
    Fixed within_;
    Vector<Waypoint> path_;

    friend REPRISE_FIELDS(Seeker, turn_, trip_, in_air_, air_jumps_, queued_at_, orders_, next_, map_, offset_,
                          position_, goal_, within_, path_);
};

} // namespace reprise::nav
