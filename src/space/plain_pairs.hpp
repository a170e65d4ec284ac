#pragma once

#include <reprise/space/shapes.hpp>

// Boxes and circles have code of their own, which is faster. A `Shape` that holds one goes there too, so that a result
// never depends on how a shape is held.
namespace reprise::space {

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
