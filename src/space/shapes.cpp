#include <reprise/space/shapes.hpp>

#include "core/internal/fault_scope.hpp"
#include "core/internal/format.hpp"
#include "space/arithmetic.hpp"
#include "space/point_text.hpp"

namespace reprise::space {
namespace {

std::string inside_out_text(Vec2 low, Vec2 high) {
    return detail::format(
        "the box from {} to {} is inside out: its first corner must have the lower x and the lower y; "
        "Box::between takes corners in any order",
        point_text(low), point_text(high));
}

std::string negative_radius_text(Vec2 center, Fixed radius) {
    return detail::format("the shape at {} has the negative radius {}", point_text(center), to_string(radius));
}

} // namespace

// The corners are the centre plus or minus two rounded vectors, so opposite sides stay exactly parallel.
void Shape::hold(const RotatedBox& box) {
    if (box.half_size.x < 0 || box.half_size.y < 0)
        return hold(Box::around(box.center, box.half_size));
    const Vec2 axis = unit_vector(box.angle);
    const Vec2 across = axis * min(box.half_size.x, 2 * coordinate_limit);
    const Vec2 up = perpendicular(axis) * min(box.half_size.y, 2 * coordinate_limit);
    const std::array corners{-across - up, across - up, across + up, up - across};
    if (axis.x == 0 || axis.y == 0)
        return hold(Box::between(corners[0], corners[2]).moved(box.center));
    hold(Polygon::hull(corners).moved(box.center));
}

Shape Shape::moved(Vec2 offset) const {
    Shape result = *this;
    for (std::size_t index = 0; index < points().size(); ++index)
        result.points_[index] += offset;
    return result;
}

Shape Shape::mirrored() const {
    return visit([](const auto& held) { return Shape(held.mirrored()); });
}

Shape Shape::rotated(Fixed angle) const {
    if (angle == 0 || empty())
        return *this;
    if (kind_ == ShapeKind::polygon)
        return polygon().rotated(angle);
    const Vec2 axis = unit_vector(angle);
    Shape result = *this;
    for (std::size_t index = 0; index < points().size(); ++index)
        result.points_[index] = turned_to(points_[index], axis);
    if (kind_ != ShapeKind::box)
        return result;
    if (axis.x == 0 || axis.y == 0)
        return Box::between(result.points_[0], result.points_[1]);
    constexpr Vec2 reach{2 * coordinate_limit, 2 * coordinate_limit};
    const Vec2 low = nearest_point({-reach, reach}, points_[0]);
    const Vec2 high = nearest_point({-reach, reach}, points_[1]);
    return Polygon::hull(std::array{turned_to(low, axis), turned_to({high.x, low.y}, axis), turned_to(high, axis),
                                    turned_to({low.x, high.y}, axis)});
}

Result<Shape> Shape::from(const StoredShape& parts) {
    const std::vector<Enumerator>& kinds = type_of<ShapeKind>().enumerators;
    const auto index = static_cast<std::size_t>(parts.kind);
    if (index >= kinds.size())
        return fail(detail::format("there is no kind of shape with the number {}", index));
    if (parts.radius != 0 && parts.kind != ShapeKind::circle && parts.kind != ShapeKind::capsule)
        return fail(detail::format("a {} has no radius", kinds[index].name));
    if (parts.kind == ShapeKind::polygon)
        return Polygon::restored(parts.points).map([](const Polygon& corners) { return Shape(corners); });
    const bool is_circle = parts.kind == ShapeKind::circle;
    if (parts.points.size() != (is_circle ? 1 : 2))
        return fail(detail::format("a {} takes {}, not {}", kinds[index].name, is_circle ? "1 point" : "2 points",
                                   parts.points.size()));
    if (is_circle)
        return Shape(Circle{parts.points[0], parts.radius});
    Shape shape;
    shape.hold(parts.kind, parts.points[0], parts.points[1], parts.radius);
    return shape;
}

StoredShape Shape::to_stored(const Content&) const {
    return {kind_, {points().begin(), points().end()}, radius_};
}

Result<Shape> Shape::from_stored(const StoredShape& stored, const Content&) {
    return from(stored);
}

Box bounds(const Circle& circle) {
    return bounds_of(circle);
}

Vec2 nearest_point(const Box& box, Vec2 point) {
    return {clamp(point.x, box.min.x, box.max.x), clamp(point.y, box.min.y, box.max.y)};
}

Result<> reprise_validate(const Shape& shape) {
    const std::span<const Vec2> points = shape.points();
    if (shape.empty())
        return fail(shape.kind() == ShapeKind::box ? inside_out_text(points[0], points[1])
                                                   : negative_radius_text(points[0], shape.radius()));
    if (shape.kind() == ShapeKind::polygon && points.size() < 3)
        return fail("a polygon needs three points that are not in one line");
    return {};
}

} // namespace reprise::space

namespace reprise::detail {

space::Box shape_bounds(const space::Shape& shape) {
    return space::bounds_of(shape);
}

void report_inside_out(Vec2 low, Vec2 high) {
    if (FaultSink* sink = current_fault_sink())
        sink->fault(space::inside_out_text(low, high));
}

void report_negative_radius(Vec2 center, Fixed radius) {
    if (FaultSink* sink = current_fault_sink())
        sink->fault(space::negative_radius_text(center, radius));
}

} // namespace reprise::detail

// shapes.hpp declares these as compiled, so that games need not instantiate them.
template const reprise::Type& reprise::type_of<reprise::space::Box>();
template const reprise::Type& reprise::type_of<reprise::space::Circle>();
template const reprise::Type& reprise::type_of<reprise::space::Segment>();
template const reprise::Type& reprise::type_of<reprise::space::Capsule>();
template const reprise::Type& reprise::type_of<reprise::space::RotatedBox>();
template const reprise::Type& reprise::type_of<reprise::space::Polygon>();
template const reprise::Type& reprise::type_of<reprise::space::Shape>();
