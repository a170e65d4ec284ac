#pragma once

#include <reprise/core/math.hpp>
#include <reprise/space/shapes.hpp>

// GCC stops inlining once a unit has grown by some share, and a call costs more than one of these functions does.
#ifdef __GNUC__
#define REPRISE_SPACE_INLINE [[gnu::always_inline]]
#else
#define REPRISE_SPACE_INLINE
#endif

// Arithmetic that does not wrap, so that huge shapes keep their meaning.
namespace reprise::space {

/// The distance between two numbers, in steps of `Fixed::epsilon()`. Unlike their difference, it cannot overflow.
REPRISE_SPACE_INLINE constexpr std::uint64_t steps_between(Fixed a, Fixed b) {
    return static_cast<std::uint64_t>((max(a, b) - min(a, b)).raw());
}

REPRISE_SPACE_INLINE constexpr Fixed saturating_add(Fixed a, Fixed b) {
    const Fixed sum = a + b;
    if ((sum < a) == (b < 0))
        return sum;
    return b < 0 ? Fixed::lowest() : Fixed::highest();
}

REPRISE_SPACE_INLINE constexpr Fixed saturating_subtract(Fixed a, Fixed b) {
    const Fixed difference = a - b;
    if ((difference > a) == (b < 0))
        return difference;
    return b < 0 ? Fixed::highest() : Fixed::lowest();
}

REPRISE_SPACE_INLINE constexpr Vec2 saturating_add(Vec2 a, Vec2 b) {
    return {saturating_add(a.x, b.x), saturating_add(a.y, b.y)};
}

REPRISE_SPACE_INLINE constexpr Vec2 saturating_subtract(Vec2 a, Vec2 b) {
    return {saturating_subtract(a.x, b.x), saturating_subtract(a.y, b.y)};
}

REPRISE_SPACE_INLINE constexpr Box grown(const Box& box, Vec2 margin) {
    return {saturating_subtract(box.min, margin), saturating_add(box.max, margin)};
}

/// Whether the boxes overlap or share an edge or a corner.
REPRISE_SPACE_INLINE constexpr bool touches(const Box& a, const Box& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

REPRISE_SPACE_INLINE constexpr Box merged(const Box& a, const Box& b) {
    return {{min(a.min.x, b.min.x), min(a.min.y, b.min.y)}, {max(a.max.x, b.max.x), max(a.max.y, b.max.y)}};
}

REPRISE_SPACE_INLINE constexpr Box shifted(const Box& box, Vec2 offset) {
    return {saturating_add(box.min, offset), saturating_add(box.max, offset)};
}

/// `rotate`, for many points: `axis` is the `unit_vector` of the angle.
constexpr Vec2 turned_to(Vec2 point, Vec2 axis) {
    return point * axis.x + perpendicular(point) * axis.y;
}

/// `bounds`, inline.
REPRISE_SPACE_INLINE constexpr Box bounds_of(const Box& box) {
    return box;
}

REPRISE_SPACE_INLINE constexpr Box bounds_of(const Circle& circle) {
    return grown({circle.center, circle.center}, {circle.radius, circle.radius});
}

constexpr Box bounds_of(const Shape& shape) {
    const std::span<const Vec2> points = shape.points();
    if (shape.kind() == ShapeKind::box)
        return {points[0], points[1]};
    Box box{points[0], points[0]};
    for (const Vec2 point : points.subspan(1))
        box = merged(box, {point, point});
    return shape.radius() == 0 ? box : grown(box, {shape.radius(), shape.radius()});
}

} // namespace reprise::space
