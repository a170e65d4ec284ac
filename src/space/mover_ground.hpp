#pragma once

#include "space/mover_body.hpp"

namespace reprise::space::stages {

/// What a body stands on.
struct Footing : Stop {
    Fixed lift;            ///< How far above a round body's foot it touches.
    bool is_perch = false; ///< A round body is on the corner of a step.
};

/// What a side-on mover takes for ground, and where that ground ends.
class Terrain {
public:
    Terrain(const Mover& mover, const MovingBody& body);

    const Vec2 up;
    const Vec2 right;
    const Fixed step_height;
    const Fixed snap_distance; ///< At least `step_height`.

    [[nodiscard]] bool is_ground(Vec2 normal) const { return dot(normal, up) >= flatness_; }
    [[nodiscard]] bool is_ceiling(Vec2 normal) const { return is_ground(-normal); }
    /// How far the steepest ground rises over a level `run`.
    [[nodiscard]] Fixed steepest_rise(Fixed run) const { return run * steepness_; }
    /// The direction along a surface that goes the same way as `forward`.
    [[nodiscard]] static Vec2 tangent(Vec2 normal, Vec2 forward) {
        return cross(normal, forward) < 0 ? -perpendicular(normal) : perpendicular(normal);
    }

    /// The ground that the body would come to from `from` within `drop`.
    [[nodiscard]] std::optional<Footing> footing(Vec2 from, Fixed drop = 0) const;
    /// The edge under a body that stands on ground with this normal.
    [[nodiscard]] Ledge edge_underfoot(Vec2 normal) const;
    /// The corner that a body in the air can grab.
    [[nodiscard]] Ledge corner_in_reach(Fixed reach) const;

private:
    [[nodiscard]] std::optional<PartHit> feel_ground(Vec2 point, Fixed depth) const;
    [[nodiscard]] bool is_on_step(Vec2 place, Vec2 normal, Fixed lift) const;
    [[nodiscard]] Ledge ledge_at(Vec2 corner, Vec2 outward, Fixed depth) const;

    const MovingBody& body_;
    Fixed flatness_;  ///< The cosine of the steepest slope.
    Fixed steepness_; ///< Its tangent.
};

} // namespace reprise::space::stages
