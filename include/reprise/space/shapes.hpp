#pragma once

#include <reprise/core/fields.hpp>
#include <reprise/core/vec.hpp>

namespace reprise::space {

/// Results have their stated accuracy while no coordinate, radius or component of a motion is larger than this.
/// Beyond it `overlaps` and `contains` stay exact, and the other functions stay safe and deterministic.
inline constexpr Fixed coordinate_limit = 1 << 28;

/// A box with sides along the axes. With `min` above `max` on an axis it is empty, and overlaps nothing.
struct Box {
    Vec2 min;
    Vec2 max;

    /// The box that reaches `half_size` to each side of `center`.
    [[nodiscard]] static constexpr Box around(Vec2 center, Vec2 half_size) {
        return {center - half_size, center + half_size};
    }

    /// The box with these opposite corners, in any order.
    [[nodiscard]] static constexpr Box between(Vec2 a, Vec2 b) {
        return {{a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y}, {a.x < b.x ? b.x : a.x, a.y < b.y ? b.y : a.y}};
    }

    /// Whether it holds no point at all. A box of size zero holds one.
    [[nodiscard]] constexpr bool empty() const { return min.x > max.x || min.y > max.y; }
    /// Width and height.
    [[nodiscard]] constexpr Vec2 size() const { return max - min; }
    /// The middle.
    [[nodiscard]] constexpr Vec2 center() const { return min + size() / 2; }
    /// The same box, moved by `offset`.
    [[nodiscard]] constexpr Box moved(Vec2 offset) const { return {min + offset, max + offset}; }
    /// Its mirror image about x = 0, as for a character who faces the other way.
    [[nodiscard]] constexpr Box mirrored() const { return {{-max.x, min.y}, {-min.x, max.y}}; }

    friend constexpr bool operator==(const Box&, const Box&) = default;
};
REPRISE_FIELDS(Box, min, max);

/// A disc. With a negative radius it is empty, and overlaps nothing.
struct Circle {
    Vec2 center;
    Fixed radius;

    /// Whether it holds no point at all. A circle of radius zero holds one.
    [[nodiscard]] constexpr bool empty() const { return radius < 0; }
    /// The same circle, moved by `offset`.
    [[nodiscard]] constexpr Circle moved(Vec2 offset) const { return {center + offset, radius}; }

    friend constexpr bool operator==(const Circle&, const Circle&) = default;
};
REPRISE_FIELDS(Circle, center, radius);

/// The smallest box that holds the circle, cut off at the ends of `Fixed`'s range.
[[nodiscard]] Box bounds(const Circle& circle);

/// The point of `box` that is nearest to `point`.
[[nodiscard]] Vec2 nearest_point(const Box& box, Vec2 point);

} // namespace reprise::space

REPRISE_DETAIL_COMPILED_TYPE(reprise::space::Box);
REPRISE_DETAIL_COMPILED_TYPE(reprise::space::Circle);
