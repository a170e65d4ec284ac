#pragma once

#include <optional>

#include <reprise/space/shapes.hpp>

namespace reprise::space {

/// A half-line, or a segment if it has a `max_distance`.
struct Ray {
    Vec2 origin;
    Vec2 direction;                        ///< Of any length. Zero hits only a shape that contains the origin.
    Fixed max_distance = Fixed::highest(); ///< A hit at exactly this distance counts.

    friend constexpr bool operator==(const Ray&, const Ray&) = default;
};
REPRISE_FIELDS(Ray, origin, direction, max_distance);

/// Where a ray first meets a shape.
struct RayHit {
    Fixed distance; ///< From the origin, whatever the length of the direction.
    Vec2 point;
    Vec2 normal; ///< Out of the shape, with length 1; zero if the ray starts inside. At a box's corner, along x.

    friend constexpr bool operator==(const RayHit&, const RayHit&) = default;
};

/// Where `ray` first meets the shape. Edges count, so no ray slips between two boxes that touch; but a ray that starts
/// on an edge and points away misses. One that starts inside hits at its origin.
[[nodiscard]] std::optional<RayHit> cast(const Ray& ray, const Box& box);
[[nodiscard]] std::optional<RayHit> cast(const Ray& ray, const Circle& circle);
[[nodiscard]] std::optional<RayHit> cast(const Ray& ray, const Shape& shape);

/// Where a moving shape first meets another.
struct Impact {
    Fixed time;  ///< From 0 to 1. The shape moved by `motion * time` does not overlap, unless it did at the start.
    Vec2 normal; ///< From the obstacle toward the moving shape, with length 1.

    friend constexpr bool operator==(const Impact&, const Impact&) = default;
};

/// When `moving` first overlaps `obstacle` on its way along `motion`, however thin the obstacle is. Sliding along it
/// or ending up touching it is not an impact. Shapes that overlap already give time 0 and the normal of `push_out`.
/// If both move, pass the difference of their motions.
[[nodiscard]] std::optional<Impact> sweep(const Box& moving, Vec2 motion, const Box& obstacle);
[[nodiscard]] std::optional<Impact> sweep(const Circle& moving, Vec2 motion, const Circle& obstacle);
[[nodiscard]] std::optional<Impact> sweep(const Circle& moving, Vec2 motion, const Box& obstacle);
[[nodiscard]] std::optional<Impact> sweep(const Box& moving, Vec2 motion, const Circle& obstacle);
[[nodiscard]] std::optional<Impact> sweep(const Shape& moving, Vec2 motion, const Shape& obstacle);

/// `motion` without its part into the surface that has this `normal`. A slanted normal is rounded, so there the result
/// leans out by a few steps of `Fixed` for each unit of its length, and the next sweep does not meet the same surface.
[[nodiscard]] Vec2 slide(Vec2 motion, Vec2 normal);

} // namespace reprise::space
