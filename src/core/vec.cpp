#include <reprise/core/vec.hpp>

#include <ostream>

#include <reprise/core/math.hpp>

#include "core/heading.hpp"

namespace reprise {

Fixed length(Vec2 v) {
    return length(Vec3{v.x, v.y, 0});
}

Fixed length(Vec3 v) {
    return detail::saturated(detail::raw_length(v));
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

Vec2 rotate(Vec2 v, Fixed turn) {
    return v * cos(turn) + perpendicular(v) * sin(turn);
}

Vec3 rotate(Vec3 v, Vec3 axis, Fixed turn) {
    if (axis == Vec3{})
        return v;
    axis = normalize(axis);
    const Vec3 along = axis * dot(axis, v);
    return along + (v - along) * cos(turn) + cross(axis, v) * sin(turn);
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
