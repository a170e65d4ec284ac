#pragma once

#include <optional>

#include <reprise/space/shapes.hpp>

namespace reprise::space {

/// Whether the shapes share more than their edges: touching is not overlapping. It is exact.
[[nodiscard]] constexpr bool overlaps(const Box& a, const Box& b) {
    return detail::is_sound(a) && detail::is_sound(b) && a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y &&
           b.min.y < a.max.y;
}
[[nodiscard]] bool overlaps(const Circle& a, const Circle& b);
[[nodiscard]] bool overlaps(const Circle& a, const Box& b);
[[nodiscard]] inline bool overlaps(const Box& a, const Circle& b) {
    return overlaps(b, a);
}
[[nodiscard]] bool overlaps(const Shape& a, const Shape& b);

/// Whether `point` is inside the shape and not on its edge. It is exact.
[[nodiscard]] constexpr bool contains(const Box& box, Vec2 point) {
    return overlaps(box, Box{point, point});
}
[[nodiscard]] inline bool contains(const Circle& circle, Vec2 point) {
    return overlaps(circle, Circle{point, 0});
}
[[nodiscard]] inline bool contains(const Shape& shape, Vec2 point) {
    return overlaps(shape, Circle{point, 0});
}

/// The shortest move that ends an overlap.
struct Push {
    Vec2 offset; ///< After this move the shapes touch, or are a few steps of `Fixed` apart.
    Vec2 normal; ///< Its direction, with length 1.

    friend constexpr bool operator==(const Push&, const Push&) = default;
};

/// How to move `a` out of `b`; nothing if they do not overlap.
/// Of equally short moves it takes the first of +x, -x, +y, -y, so shapes with the same centre separate along +x.
/// Among slanted ones it takes that nearest to the x axis.
[[nodiscard]] std::optional<Push> push_out(const Box& a, const Box& b);
[[nodiscard]] std::optional<Push> push_out(const Circle& a, const Circle& b);
[[nodiscard]] std::optional<Push> push_out(const Circle& a, const Box& b);
[[nodiscard]] std::optional<Push> push_out(const Box& a, const Circle& b);
[[nodiscard]] std::optional<Push> push_out(const Shape& a, const Shape& b);

} // namespace reprise::space
