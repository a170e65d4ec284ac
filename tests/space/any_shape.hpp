#pragma once

#include <ostream>

#include <reprise/core/value.hpp>

#include "space/sample_shapes.hpp"

namespace reprise::space {

inline void PrintTo(const Shape& shape, std::ostream* stream) {
    *stream << to_text(type_of<ShapeKind>(), std::array{shape.kind()}.data());
    for (const Vec2 point : shape.points())
        *stream << ' ' << point;
    *stream << " radius " << shape.radius();
}

} // namespace reprise::space

namespace reprise::samples {

/// Box, circle, segment, capsule, rotated box and polygon.
inline constexpr int shape_sorts = 6;

/// A shape of one sort round the origin. On a lattice it often has no size, or sides that are parallel to another's.
template <class AnyPoint>
space::Shape shape_of_sort(int sort, RandomGenerator& random, const AnyPoint& any_point) {
    const Vec2 a = any_point();
    const Vec2 b = any_point();
    const Fixed radius = abs(any_point().x);
    switch (sort) {
    case 0: return space::Box::between(a, b);
    case 1: return space::Circle{a, radius};
    case 2: return space::Segment{a, b};
    case 3: return space::Capsule{a, b, radius};
    case 4: return space::RotatedBox{a / 2, {abs(b.x) / 2, abs(b.y) / 2}, radians(15 * random.between(-12, 12))};
    default: break;
    }
    // Points are put into the outline wherever it stays convex.
    std::vector<Vec2> outline{a, b};
    space::Shape shape = space::Segment{a, b};
    for (int tries = random.between(2, 14); tries > 0; --tries) {
        const auto added = outline.insert(outline.begin() + random.between(0, int(outline.size())), any_point());
        if (const auto polygon = space::Polygon::from(outline))
            shape = *polygon;
        else
            outline.erase(added);
    }
    return shape;
}

inline space::Shape any_shape(RandomGenerator& random, Fixed reach, Fixed size) {
    const int sort = random.between(0, shape_sorts - 1);
    const space::Shape shape = shape_of_sort(sort, random, [&] { return point_within(random, size); });
    return shape.moved(point_within(random, reach));
}

} // namespace reprise::samples
