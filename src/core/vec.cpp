#include <reprise/core/vec.hpp>

#include <ostream>

#include <reprise/core/math.hpp>

#include "core/internal/heading.hpp"

namespace reprise {
namespace {

bool are_too_far_to_subtract(Vec3 from, Vec3 to) {
    return detail::difference_overflows(to.x.raw(), from.x.raw()) ||
           detail::difference_overflows(to.y.raw(), from.y.raw()) ||
           detail::difference_overflows(to.z.raw(), from.z.raw());
}

Vec2 rotation_sum(Vec2 a, Vec2 b) {
    return {detail::checked_sum(a.x, b.x, "rotate"), detail::checked_sum(a.y, b.y, "rotate")};
}

Vec3 rotation_sum(Vec3 a, Vec3 b) {
    const Vec2 plane = rotation_sum(Vec2{a.x, a.y}, Vec2{b.x, b.y});
    return {plane.x, plane.y, detail::checked_sum(a.z, b.z, "rotate")};
}

} // namespace

Fixed length(Vec2 v) {
    return length(Vec3{v.x, v.y, 0});
}

Fixed length(Vec3 v) {
    return detail::saturated(detail::raw_length(v));
}

Fixed distance(Vec2 a, Vec2 b) {
    return distance(Vec3{a.x, a.y, 0}, Vec3{b.x, b.y, 0});
}

Fixed distance(Vec3 a, Vec3 b) {
    return are_too_far_to_subtract(a, b) ? Fixed::highest() : length(b - a);
}

Vec2 normalize(Vec2 v) {
    if (v.x == 0 || v.y == 0)
        return {sign(v.x), sign(v.y)};
    return detail::Heading(v).plane_vector(1);
}

Vec3 normalize(Vec3 v) {
    return detail::Heading(v).vector(1);
}

Vec2 clamp_length(Vec2 v, Fixed limit) {
    const Vec3 clamped = clamp_length(Vec3{v.x, v.y, 0}, limit);
    return {clamped.x, clamped.y};
}

Vec3 clamp_length(Vec3 v, Fixed limit) {
    limit = max(limit, 0);
    return detail::raw_length(v) <= detail::magnitude(limit.raw()) ? v : detail::Heading(v).vector(limit);
}

Vec2 move_toward(Vec2 from, Vec2 to, Fixed step) {
    const Vec3 moved = move_toward(Vec3{from.x, from.y, 0}, Vec3{to.x, to.y, 0}, step);
    return {moved.x, moved.y};
}

Vec3 move_toward(Vec3 from, Vec3 to, Fixed step) {
    // If `to - from` overflows, no step can reach `to`. Half of each fits, and gives the same direction.
    if (are_too_far_to_subtract(from, to))
        return from + detail::Heading(to / 2 - from / 2).vector(max(step, 0));
    return from + clamp_length(to - from, step);
}

Vec2 rotate(Vec2 v, Fixed turn) {
    return rotation_sum(v * cos(turn), perpendicular(v) * sin(turn));
}

Vec3 rotate(Vec3 v, Vec3 axis, Fixed turn) {
    if (axis == Vec3{})
        return v;
    axis = normalize(axis);
    const Vec3 along = axis * dot(axis, v);
    return rotation_sum(rotation_sum(along, rotation_sum(v, -along) * cos(turn)), cross(axis, v) * sin(turn));
}

Fixed angle(Vec2 v) {
    return atan2(v.y, v.x);
}

Vec2 unit_vector(Fixed turn) {
    return {cos(turn), sin(turn)};
}

std::ostream& operator<<(std::ostream& stream, Vec2 v) {
    return stream << '(' << v.x << ", " << v.y << ')';
}

std::ostream& operator<<(std::ostream& stream, Vec3 v) {
    return stream << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}

} // namespace reprise
