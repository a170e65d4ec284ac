#pragma once

#include <optional>

#include <reprise/space/shapes.hpp>

namespace reprise::space {

/// Whether the shapes share more than their edges: touching is not overlapping. Exact for all values.
[[nodiscard]] constexpr bool overlaps(const Box& a, const Box& b) {
    return a.min.x < b.max.x && b.min.x < a.max.x && a.min.y < b.max.y && b.min.y < a.max.y && !a.empty() && !b.empty();
}
[[nodiscard]] bool overlaps(const Circle& a, const Circle& b);
[[nodiscard]] bool overlaps(const Circle& a, const Box& b);
[[nodiscard]] inline bool overlaps(const Box& a, const Circle& b) {
    return overlaps(b, a);
}

/// Whether `point` is inside the shape and not on its edge. Exact for all values.
[[nodiscard]] constexpr bool contains(const Box& box, Vec2 point) {
    return overlaps(box, Box{point, point});
}
[[nodiscard]] inline bool contains(const Circle& circle, Vec2 point) {
    return overlaps(circle, Circle{point, 0});
}

/// The shortest move that ends an overlap.
struct Push {
    Vec2 offset; ///< After this move the shapes touch, or are a few steps of `Fixed` apart.
    Vec2 normal; ///< Its direction, with length 1.

    friend constexpr bool operator==(const Push&, const Push&) = default;
};

/// How to move `a` out of `b`; nothing if they do not overlap.
/// Of equally short moves it takes the first of +x, -x, +y, -y, so shapes with the same centre separate along +x.
[[nodiscard]] std::optional<Push> push_out(const Box& a, const Box& b);
[[nodiscard]] std::optional<Push> push_out(const Circle& a, const Circle& b);
[[nodiscard]] std::optional<Push> push_out(const Circle& a, const Box& b);
[[nodiscard]] std::optional<Push> push_out(const Box& a, const Circle& b);

} // namespace reprise::space
