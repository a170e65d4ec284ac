#pragma once

#include <reprise/space/shapes.hpp>

#include "space/arithmetic.hpp"

// Boxes and circles have code of their own, which is faster. A `Shape` that holds one goes there too, so that a result
// never depends on how a shape is held.
namespace reprise::space {

/// Whether two points are less than `reach` steps apart, exactly.
REPRISE_SPACE_INLINE constexpr bool nearer_than(Vec2 a, Vec2 b, std::uint64_t reach) {
    const std::uint64_t x = steps_between(a.x, b.x);
    const std::uint64_t y = steps_between(a.y, b.y);
    // Subtracting, because the sum of two squares need not fit in 128 bits.
    return x < reach && detail::wide_multiply(y, y) < detail::wide_multiply(reach, reach) - detail::wide_multiply(x, x);
}

/// `overlaps` without its faults, so that a call which tests the same shapes again and again checks them once.
REPRISE_SPACE_INLINE constexpr bool plain_overlap(const Box& a, const Box& b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y && !a.empty() && !b.empty();
}

REPRISE_SPACE_INLINE constexpr bool plain_overlap(const Circle& a, const Circle& b) {
    return !a.empty() && !b.empty() && nearer_than(a.center, b.center, steps_between(-a.radius, b.radius));
}

REPRISE_SPACE_INLINE constexpr bool plain_overlap(const Circle& a, const Box& b) {
    const Vec2 nearest{clamp(a.center.x, b.min.x, b.max.x), clamp(a.center.y, b.min.y, b.max.y)};
    return !a.empty() && !b.empty() &&
           (plain_overlap(b, Box{a.center, a.center}) || plain_overlap(a, Circle{nearest, 0}));
}

REPRISE_SPACE_INLINE constexpr bool plain_overlap(const Box& a, const Circle& b) {
    return plain_overlap(b, a);
}

constexpr bool is_plain(const Shape& shape) {
    return shape.kind() == ShapeKind::box || shape.kind() == ShapeKind::circle;
}

/// Calls `function` with the box or circle. Precondition: the shape `is_plain`.
template <class Function>
auto with_plain(const Shape& shape, const Function& function) {
    const std::span<const Vec2> points = shape.points();
    return shape.kind() == ShapeKind::box ? function(Box{points[0], points[1]})
                                          : function(Circle{points[0], shape.radius()});
}

template <class Function>
auto with_plain(const Shape& a, const Shape& b, const Function& function) {
    return with_plain(a, [&](const auto& first) {
        return with_plain(b, [&](const auto& second) { return function(first, second); });
    });
}

} // namespace reprise::space
