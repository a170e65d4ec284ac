#pragma once

#include <reprise/ecs/components.hpp>
#include <reprise/ecs/group.hpp>
#include <reprise/nav/budget.hpp>
#include <reprise/nav/doors.hpp>
#include <reprise/nav/map.hpp>

namespace reprise::nav {
namespace detail {
class Search;
class FlowBuilder;
} // namespace detail

/// The cheapest way to the nearest of some goals, from everywhere on a map of tiles. Any number of agents share one.
class FlowField {
public:
    /// Works it out at once, with every door open. Goals that never move can so be content; for others, use a `Flow`.
    /// Fails if the map is a graph.
    [[nodiscard]] static Result<FlowField> make(const Map& map, std::span<const Vec2> goals);

    FlowField(FlowField&& other) noexcept;
    FlowField& operator=(FlowField&& other) noexcept;
    ~FlowField();

    /// An agent's motion for one tick, at most `speed` long. It is zero in the middle of a goal's tile, and where no
    /// way leads to a goal.
    [[nodiscard]] Vec2 follow(Vec2 position, Fixed speed) const;
    /// The cost of the way from the tile at `position`, if there is one.
    [[nodiscard]] std::optional<Fixed> cost(Vec2 position) const;
    /// A hash of its map, its goals and the closed doors.
    [[nodiscard]] std::uint64_t content_hash() const;

private:
    friend class detail::FlowBuilder;
    FlowField();

    std::unique_ptr<detail::Search> search_;
};

namespace detail {

/// What decides a field, besides its map. With no goals there is no field.
struct FlowQuestion {
    Vector<Vec2> goals;
    Vector<std::uint64_t> closed;

    static std::string reprise_name() { return "reprise.FlowQuestion"; }
};
REPRISE_FIELDS(FlowQuestion, goals, closed);

/// The fields of all flows. It is a cache: losing it changes no result.
class FlowMemory {
public:
    FlowMemory();
    ~FlowMemory();
    void clear();
    [[nodiscard]] const FlowField* find(Entity flow) const;

private:
    friend class FlowBuilder;
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

} // namespace detail

/// A component that keeps a `FlowField` toward goals that move, through `FlowSystem`. Read the field through `Flows`.
class Flow {
public:
    /// It has no map, so it has no field.
    Flow() = default;
    /// On a map of tiles.
    explicit Flow(Ref<Map> map) : map_(map) {}

    /// Sets the goals. The old field serves until the new one is complete, so they may move on every tick.
    void lead_to(std::span<const Vec2> goals) { goals_.assign(goals); }
    void lead_to(Vec2 goal) { lead_to(std::span(&goal, 1)); }

    /// Its name in files.
    static std::string reprise_name() { return "reprise.Flow"; }

private:
    friend class detail::FlowBuilder;

    Ref<Map> map_;
    Vector<Vec2> goals_;
    detail::FlowQuestion complete_;
    detail::FlowQuestion building_;
    std::uint32_t spent_ = 0; ///< On `building_`.

    friend REPRISE_FIELDS(Flow, map_, goals_, complete_, building_, spent_);
};

/// The system that builds the field of every `Flow`. Those that are being built share the tick's `Budget` equally.
class FlowSystem {
public:
    /// Builds the fields.
    void run() const;
    /// Its name in files.
    static std::string reprise_name() { return "reprise.Flows"; }

private:
    friend class detail::FlowBuilder;

    Group<Entity, Read<Flow>> all_;
    Write<Flow> flows_;
    ReadResource<Budget> budget_;
    ReadResource<ClosedDoors> doors_;
    Scratch<detail::FlowMemory> memory_;
    ReadContent content_;
    Faults faults_;

    friend REPRISE_SYSTEM(FlowSystem, all_, flows_, budget_, doors_, memory_, content_, faults_);
};

/// A system's field: reads the fields of flows. It only reads, so threads can share it.
class Flows {
public:
    /// The field of the entity's `Flow`, for this tick, or null until its first is complete. It is a fault to call this
    /// before `FlowSystem` has run in the tick.
    [[nodiscard]] const FlowField* find(Entity flow) const { return memory_->find(flow); }

private:
    Scratch<const detail::FlowMemory> memory_;

    friend REPRISE_BUNDLE(Flows, memory_);
};

} // namespace reprise::nav
