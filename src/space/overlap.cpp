#include <reprise/space/overlap.hpp>

#include <algorithm>
#include <array>

#include "core/internal/heading.hpp"
#include "space/arithmetic.hpp"
#include "space/difference.hpp"
#include "space/plain_pairs.hpp"

namespace reprise::space {
namespace {

// Tries all four directions, and takes the first of the shortest.
Push push_along_an_axis(const Box& a, const Box& b) {
    constexpr std::array<Vec2, 4> normals{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    const std::array depths{steps_between(a.min.x, b.max.x), steps_between(a.max.x, b.min.x),
                            steps_between(a.min.y, b.max.y), steps_between(a.max.y, b.min.y)};
    const auto side = static_cast<std::size_t>(std::min_element(depths.begin(), depths.end()) - depths.begin());
    return {normals[side] * detail::saturated(depths[side]), normals[side]};
}

// Moves `point` straight away from `from` until it is `reach` off.
Push push_away(Vec2 point, Vec2 from, Fixed reach) {
    const Vec2 apart = saturating_subtract(point, from);
    const detail::Heading heading(apart == Vec2{} ? Vec2{1, 0} : apart);
    Vec2 target = heading.plane_vector(reach);
    if (nearer_than(target, {}, detail::magnitude(reach.raw()))) // Truncation left it just short.
        target += Vec2{sign(apart.x), sign(apart.y)} * Fixed::epsilon();
    return {target - apart, heading.plane_vector(1)};
}

} // namespace

bool overlaps(const Circle& a, const Circle& b) {
    return detail::is_sound(a) && detail::is_sound(b) &&
           nearer_than(a.center, b.center, steps_between(-a.radius, b.radius));
}

bool overlaps(const Circle& a, const Box& b) {
    return detail::is_sound(a) && detail::is_sound(b) && plain_overlap(a, b);
}

bool overlaps(const Shape& a, const Shape& b) {
    if (is_plain(a) && is_plain(b))
        return with_plain(a, b, [](const auto& first, const auto& second) { return overlaps(first, second); });
    return detail::is_sound(a) && detail::is_sound(b) && touches(bounds_of(a), bounds_of(b)) &&
           Difference(a, b).contains({});
}

std::optional<Push> push_out(const Box& a, const Box& b) {
    if (!detail::is_sound(a) || !detail::is_sound(b) || !plain_overlap(a, b))
        return {};
    return push_along_an_axis(a, b);
}

std::optional<Push> push_out(const Circle& a, const Circle& b) {
    if (!detail::is_sound(a) || !detail::is_sound(b) || !plain_overlap(a, b))
        return {};
    return push_away(a.center, b.center, saturating_add(a.radius, b.radius));
}

std::optional<Push> push_out(const Circle& a, const Box& b) {
    if (!detail::is_sound(a) || !detail::is_sound(b) || !plain_overlap(a, b))
        return {};
    const Vec2 nearest = nearest_point(b, a.center);
    return nearest == a.center ? push_along_an_axis(bounds(a), b) : push_away(a.center, nearest, a.radius);
}

std::optional<Push> push_out(const Box& a, const Circle& b) {
    if (!detail::is_sound(a) || !detail::is_sound(b) || !plain_overlap(a, b))
        return {};
    const Vec2 nearest = nearest_point(a, b.center);
    return nearest == b.center ? push_along_an_axis(a, bounds(b)) : push_away(nearest, b.center, b.radius);
}

std::optional<Push> push_out(const Shape& a, const Shape& b) {
    if (is_plain(a) && is_plain(b))
        return with_plain(a, b, [](const auto& first, const auto& second) { return push_out(first, second); });
    if (!detail::is_sound(a) || !detail::is_sound(b) || !touches(bounds_of(a), bounds_of(b)))
        return {};
    const Difference difference(a, b);
    return difference.contains({}) ? std::optional(difference.push()) : std::nullopt;
}

} // namespace reprise::space
