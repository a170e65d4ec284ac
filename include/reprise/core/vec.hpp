#pragma once

#include <iosfwd>

#include <reprise/core/fields.hpp>
#include <reprise/core/math.hpp>

namespace reprise {

/// A point or direction in the plane. Angles turn from +x toward +y.
struct Vec2 {
    Fixed x;
    Fixed y;

    /// Equality and arithmetic, component by component, by the rules of `Fixed`.
    friend constexpr bool operator==(const Vec2&, const Vec2&) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator*(Vec2 v, Fixed scale) { return {v.x * scale, v.y * scale}; }
    friend constexpr Vec2 operator*(Fixed scale, Vec2 v) { return v * scale; }
    friend constexpr Vec2 operator/(Vec2 v, Fixed divisor) { return {v.x / divisor, v.y / divisor}; }
    constexpr Vec2 operator-() const { return {-x, -y}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
    constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
    constexpr Vec2& operator*=(Fixed scale) { return *this = *this * scale; }
    constexpr Vec2& operator/=(Fixed divisor) { return *this = *this / divisor; }
};
REPRISE_FIELDS(Vec2, x, y);

/// A point or direction in space.
struct Vec3 {
    Fixed x;
    Fixed y;
    Fixed z;

    /// Equality and arithmetic, component by component, by the rules of `Fixed`.
    friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator*(Vec3 v, Fixed scale) { return {v.x * scale, v.y * scale, v.z * scale}; }
    friend constexpr Vec3 operator*(Fixed scale, Vec3 v) { return v * scale; }
    friend constexpr Vec3 operator/(Vec3 v, Fixed divisor) { return {v.x / divisor, v.y / divisor, v.z / divisor}; }
    constexpr Vec3 operator-() const { return {-x, -y, -z}; }
    constexpr Vec3& operator+=(Vec3 other) { return *this = *this + other; }
    constexpr Vec3& operator-=(Vec3 other) { return *this = *this - other; }
    constexpr Vec3& operator*=(Fixed scale) { return *this = *this * scale; }
    constexpr Vec3& operator/=(Fixed divisor) { return *this = *this / divisor; }
};
REPRISE_FIELDS(Vec3, x, y, z);

/// The dot product. It can overflow, as any product, once the lengths multiply to 2^31.
[[nodiscard]] constexpr Fixed dot(Vec2 a, Vec2 b) {
    return detail::checked_sum(a.x * b.x, a.y * b.y, "a dot product");
}
[[nodiscard]] constexpr Fixed dot(Vec3 a, Vec3 b) {
    return detail::checked_sum(dot(Vec2{a.x, a.y}, Vec2{b.x, b.y}), a.z * b.z, "a dot product");
}

/// The cross product; in the plane its z, which is positive when `b` is a positive turn from `a`.
[[nodiscard]] constexpr Fixed cross(Vec2 a, Vec2 b) {
    return detail::checked_difference(a.x * b.y, a.y * b.x, "a cross product");
}
[[nodiscard]] constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {cross(Vec2{a.y, a.z}, Vec2{b.y, b.z}), cross(Vec2{a.z, a.x}, Vec2{b.z, b.x}),
            cross(Vec2{a.x, a.y}, Vec2{b.x, b.y})};
}

/// Exactly `from` at `t` = 0 and exactly `to` at 1; `t` is not clamped.
[[nodiscard]] constexpr Vec2 lerp(Vec2 from, Vec2 to, Fixed t) {
    return {lerp(from.x, to.x, t), lerp(from.y, to.y, t)};
}
[[nodiscard]] constexpr Vec3 lerp(Vec3 from, Vec3 to, Fixed t) {
    return {lerp(from.x, to.x, t), lerp(from.y, to.y, t), lerp(from.z, to.z, t)};
}

/// The length, rounded down to a step. Nothing overflows on the way; a length beyond `Fixed::highest()` saturates.
[[nodiscard]] Fixed length(Vec2 v);
[[nodiscard]] Fixed length(Vec3 v);

/// The length of `b - a`, which saturates too.
[[nodiscard]] Fixed distance(Vec2 a, Vec2 b);
[[nodiscard]] Fixed distance(Vec3 a, Vec3 b);

/// The same direction with length 1, each component within a step however long or short `v` is. Zero stays zero.
[[nodiscard]] Vec2 normalize(Vec2 v);
[[nodiscard]] Vec3 normalize(Vec3 v);

/// `v`, shortened to `limit` if it is longer. A negative limit counts as 0.
[[nodiscard]] Vec2 clamp_length(Vec2 v, Fixed limit);
[[nodiscard]] Vec3 clamp_length(Vec3 v, Fixed limit);

/// `from` moved by at most `step` toward `to`, and exactly `to` once that is in reach.
[[nodiscard]] Vec2 move_toward(Vec2 from, Vec2 to, Fixed step);
[[nodiscard]] Vec3 move_toward(Vec3 from, Vec3 to, Fixed step);

/// `v` after a positive quarter turn, exactly.
[[nodiscard]] constexpr Vec2 perpendicular(Vec2 v) {
    return {-v.y, v.x};
}

/// `v` turned by `turn` radians.
[[nodiscard]] Vec2 rotate(Vec2 v, Fixed turn);

/// `v` turned by `turn` radians about `axis`, by the right-hand rule. A zero axis leaves it as it is.
[[nodiscard]] Vec3 rotate(Vec3 v, Vec3 axis, Fixed turn);

/// The angle from +x to `v`, in [-pi, pi]; 0 for a zero vector.
[[nodiscard]] Fixed angle(Vec2 v);

/// The vector of length 1 at `turn` radians from +x.
[[nodiscard]] Vec2 unit_vector(Fixed turn);

/// Writes `(x, y)` or `(x, y, z)`.
std::ostream& operator<<(std::ostream& stream, Vec2 v);
std::ostream& operator<<(std::ostream& stream, Vec3 v);

} // namespace reprise

REPRISE_DETAIL_COMPILED_TYPE(reprise::Vec2);
REPRISE_DETAIL_COMPILED_TYPE(reprise::Vec3);
