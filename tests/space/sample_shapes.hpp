#pragma once

#include <algorithm>
#include <cmath>
#include <variant>

#include <reprise/space.hpp>

#include "core/sample_numbers.hpp"

namespace reprise::samples {

using BoxOrCircle = std::variant<space::Box, space::Circle>;

/// Half the time on a coarse lattice, where shapes touch, tie and have no size.
inline Vec2 point_within(RandomGenerator& random, Fixed reach) {
    if (random.below(2) == 0)
        return Vec2{random.between(-4, 4), random.between(-4, 4)} * (reach / 4);
    return {random.between(-reach, reach), random.between(-reach, reach)};
}

inline BoxOrCircle shape_within(RandomGenerator& random, Fixed reach, Fixed size) {
    const Vec2 center = point_within(random, reach);
    const Vec2 corner = point_within(random, size);
    const space::Box box = space::Box::between(center - corner, center + corner);
    return random.below(2) == 0 ? BoxOrCircle(box) : BoxOrCircle(space::Circle{center, box.size().x / 2});
}

/// Huge, tiny, empty or at the end of the range.
inline BoxOrCircle wild_shape(RandomGenerator& random) {
    const space::Box box{{any_fixed(random), any_fixed(random)}, {any_fixed(random), any_fixed(random)}};
    if (random.below(3) == 0)
        return space::Circle{box.min, box.max.x};
    return random.below(4) == 0 ? box : space::Box::between(box.min, box.max);
}

/// Either kind of shape as a box with a rim, for a model in floating point.
inline std::pair<space::Box, Fixed> box_and_rim(const BoxOrCircle& shape) {
    if (const auto* circle = std::get_if<space::Circle>(&shape))
        return {{circle->center, circle->center}, circle->radius};
    return {std::get<space::Box>(shape), 0};
}

/// The gap between two shapes once the first has moved by `motion * time`; negative by the depth of an overlap.
inline long double gap(const BoxOrCircle& first, const BoxOrCircle& second, Vec2 motion = {}, long double time = 0) {
    const auto [a, a_rim] = box_and_rim(first);
    const auto [b, b_rim] = box_and_rim(second);
    const long double dx = real(motion.x) * time;
    const long double dy = real(motion.y) * time;
    const long double x = std::max(real(a.min.x - b.max.x) + dx, real(b.min.x - a.max.x) - dx);
    const long double y = std::max(real(a.min.y - b.max.y) + dy, real(b.min.y - a.max.y) - dy);
    return (x > 0 && y > 0 ? std::hypot(x, y) : std::max(x, y)) - real(a_rim + b_rim);
}

/// The least gap from time 0 to `end`, by ternary search: the gap is convex in time.
inline long double least_gap(const BoxOrCircle& first, const BoxOrCircle& second, Vec2 motion, long double end) {
    long double start = 0;
    for (int round = 0; round < 110; ++round) {
        const long double third = (end - start) / 3;
        if (gap(first, second, motion, start + third) < gap(first, second, motion, end - third))
            end -= third;
        else
            start += third;
    }
    return gap(first, second, motion, start);
}

/// What rounding may cost in position.
inline constexpr long double slack = 8 * 0x1p-32L;

/// Sizes from the tiny to those that reach the coordinate limit.
inline Fixed scale_for(int round) {
    return round % 3 == 0 ? 4_fx : round % 3 == 1 ? 0.001_fx : space::coordinate_limit / 4;
}

} // namespace reprise::samples
