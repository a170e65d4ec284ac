#pragma once

#include <array>
#include <optional>

#include <reprise/space/casts.hpp>
#include <reprise/space/overlap.hpp>

#include "space/ray_caster.hpp"

namespace reprise::space {

/// The normal of a polygon's edge, with length 1. A component is zero only if it truly is.
[[nodiscard]] Vec2 outward_normal(Vec2 edge);

/// The Minkowski difference of two shapes that are not empty: the moves of the first that bring it into the second.
/// It is a convex polygon, which may be a segment or a point, with a radius round it.
class Difference {
public:
    Difference(const Shape& moving, const Shape& obstacle);
    /// Precondition: `obstacle` is not a box.
    Difference(Vec2 point, const Shape& obstacle);

    /// Whether the shapes overlap after a move by `offset`.
    [[nodiscard]] bool contains(Vec2 offset) const;
    /// As `contains`, and also whether that move reaches or crosses a difference without thickness.
    [[nodiscard]] bool blocks(Vec2 offset) const;
    /// Precondition: it contains the origin.
    [[nodiscard]] Push push() const;
    [[nodiscard]] std::optional<Impact> impact(Vec2 motion) const;
    [[nodiscard]] std::optional<RayHit> hit(const RayCaster& ray) const;

private:
    static constexpr std::size_t most_corners = 2 * Polygon::max_points;

    // A corner, or the edge that starts at it.
    struct Feature {
        std::size_t index = 0;
        bool is_edge = false;
    };

    // Where a line from the origin enters, at the time gap / speed.
    struct Entry {
        Feature feature;
        detail::Wide gap;
        detail::Wide speed;
        bool is_at_corner = false; // It passes exactly through the start of the edge, and the edge before faces it too.
        bool is_graze = false;
    };

    [[nodiscard]] Vec2 edge(std::size_t index) const { return corners_[index + 1] - corners_[index]; }
    [[nodiscard]] std::size_t before(std::size_t index) const { return (index == 0 ? count_ : index) - 1; }
    [[nodiscard]] std::size_t after(std::size_t index) const { return index + 1 == count_ ? 0 : index + 1; }
    [[nodiscard]] bool is_flat() const { return count_ < 3 && radius_ == 0; }
    [[nodiscard]] std::optional<Feature> nearest(Vec2 point) const;
    [[nodiscard]] bool is_within_radius(Feature feature, Vec2 point) const;
    [[nodiscard]] bool is_outside(std::size_t index, Vec2 point) const;
    [[nodiscard]] bool approaches(Feature feature, Vec2 direction) const;
    [[nodiscard]] Push push_across(std::size_t index) const;
    [[nodiscard]] std::optional<Entry> enter_sharp(Vec2 direction) const;
    [[nodiscard]] std::optional<Entry> enter_round(Vec2 direction, Edges edges) const;
    [[nodiscard]] Entry enter_arc(std::size_t index, Vec2 direction) const;
    [[nodiscard]] Vec2 normal_of(const Entry& entry) const;
    [[nodiscard]] std::optional<Impact> sharp_impact(Vec2 motion) const;
    [[nodiscard]] std::optional<Impact> round_impact(Vec2 motion) const;
    [[nodiscard]] std::optional<RayHit> hit_end_on(const RayCaster& ray) const;

    std::array<Vec2, most_corners + 1> corners_; // Anticlockwise, and then the first again.
    std::size_t count_ = 0;
    Fixed radius_;
};

} // namespace reprise::space
