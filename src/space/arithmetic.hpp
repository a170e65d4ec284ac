#pragma once

#include <reprise/core/math.hpp>
#include <reprise/space/shapes.hpp>

// Arithmetic that does not wrap, so that huge shapes keep their meaning.
namespace reprise::space {

/// The distance between two numbers, in steps of `Fixed::epsilon()`. Unlike their difference, it cannot overflow.
constexpr std::uint64_t steps_between(Fixed a, Fixed b) {
    return static_cast<std::uint64_t>((max(a, b) - min(a, b)).raw());
}

constexpr Fixed saturating_add(Fixed a, Fixed b) {
    const Fixed sum = a + b;
    if ((sum < a) == (b < 0))
        return sum;
    return b < 0 ? Fixed::lowest() : Fixed::highest();
}

constexpr Fixed saturating_subtract(Fixed a, Fixed b) {
    const Fixed difference = a - b;
    if ((difference > a) == (b < 0))
        return difference;
    return b < 0 ? Fixed::highest() : Fixed::lowest();
}

constexpr Vec2 saturating_add(Vec2 a, Vec2 b) {
    return {saturating_add(a.x, b.x), saturating_add(a.y, b.y)};
}

constexpr Vec2 saturating_subtract(Vec2 a, Vec2 b) {
    return {saturating_subtract(a.x, b.x), saturating_subtract(a.y, b.y)};
}

constexpr Box grown(const Box& box, Vec2 margin) {
    return {saturating_subtract(box.min, margin), saturating_add(box.max, margin)};
}

/// `bounds`, inline and for either shape.
constexpr Box bounds_of(const Box& box) {
    return box;
}

constexpr Box bounds_of(const Circle& circle) {
    return grown({circle.center, circle.center}, {circle.radius, circle.radius});
}

} // namespace reprise::space
