#pragma once

#include <vector>

#include <reprise/space/grid.hpp>
#include <reprise/space/hits.hpp>

// What `HitSystem` keeps between ticks, and its working memory within one.
namespace reprise::detail {

/// Where a shape was at the end of a tick.
struct ShapeTrail {
    Entity entity{};
    Entity owner{};
    Vec2 position{}; ///< The owner's.
    Vec2 offset{};
    Fixed degrees{};
    bool mirrored = false;

    friend constexpr bool operator==(const ShapeTrail&, const ShapeTrail&) = default;
    static std::string reprise_name() { return "reprise.ShapeTrail"; }
};
REPRISE_FIELDS(ShapeTrail, entity, owner, position, offset, degrees, mirrored);

/// A group of shapes has hit a target.
struct HitRecord {
    Entity attacker{};
    std::int32_t group = 0;
    Entity target{};
    Tick clock = 0; ///< The attacker's, at that hit.

    friend constexpr bool operator==(const HitRecord&, const HitRecord&) = default;
    static std::string reprise_name() { return "reprise.HitRecord"; }
};
REPRISE_FIELDS(HitRecord, attacker, group, target, clock);

/// A shape on its way through a tick.
struct MovingShape {
    const space::Shape* shape = nullptr;
    ShapeTrail before;
    ShapeTrail now;
};

struct HitCandidate {
    space::HitLanded hit;
    std::int32_t group = 0;
    std::int32_t hit_priority = 0;
    std::int32_t hurt_priority = 0;
};

struct HitWork {
    std::vector<MovingShape> hits;
    std::vector<MovingShape> hurts;
    std::vector<ShapeTrail> trails;
    std::vector<std::pair<Entity, std::int32_t>> groups;
    std::vector<HitRecord> records;
    std::vector<HitCandidate> candidates;
    space::Grid grid;
    std::vector<space::Grid::Id> nearby;

    /// `HitSystem` empties each member before it uses it.
    static void clear() {}
};

} // namespace reprise::detail
