// Rays and sweeps. Both come down to a point that moves in a straight line toward a box or a circle: a moving shape is
// shrunk to a point, and the obstacle is grown by as much (their Minkowski sum).
//
// A box is met by the slab method. On each axis the point is between the box's two sides for an interval of time, and
// it enters the box at the later of the two starts, provided that the intervals overlap. Times are kept as fractions
// and compared by 128-bit products, so hit or miss is decided exactly, and only the reported time is rounded.
//
// That serves boxes and circles. All other shapes go to `Difference`.
#include <reprise/space/casts.hpp>

#include <reprise/space/overlap.hpp>

#include "space/arithmetic.hpp"
#include "space/difference.hpp"
#include "space/plain_pairs.hpp"
#include "space/ray_caster.hpp"

namespace reprise::space {
namespace {

// A time as the exact fraction gap / speed. With no speed, it never comes.
struct ExactTime {
    std::uint64_t gap = 0;
    std::uint64_t speed = 1;

    friend bool operator<(ExactTime a, ExactTime b) {
        return detail::wide_multiply(a.gap, b.speed) < detail::wide_multiply(b.gap, a.speed);
    }
};

// The time during which a moving point is between two bounds on one axis.
struct SlabInterval {
    ExactTime enter;
    ExactTime leave{1, 0};
    int facing = 0; // The normal of the bound that it comes in by; 0 if it is in from the start.
};

std::optional<SlabInterval> cross_slab(Fixed start, Fixed velocity, Fixed low, Fixed high, Edges edges) {
    if (velocity == 0) {
        const bool within = edges == Edges::hit ? low <= start && start <= high : low < start && start < high;
        return within ? std::optional(SlabInterval{}) : std::nullopt;
    }
    const bool rising = velocity > 0;
    if (rising ? start >= high : start <= low)
        return {};
    const std::uint64_t speed = detail::magnitude(velocity.raw());
    SlabInterval result;
    result.leave = {steps_between(start, rising ? high : low), speed};
    if (rising ? start <= low : start >= high) {
        result.enter = {steps_between(start, rising ? low : high), speed};
        result.facing = -sign(velocity);
    }
    return result;
}

struct BoxEntry {
    ExactTime time;
    Vec2 normal;
};

// Where a point enters `box`. Precondition: it moves, and does not start inside.
std::optional<BoxEntry> enter_box(Vec2 start, Vec2 velocity, const Box& box, Edges edges) {
    const auto x = cross_slab(start.x, velocity.x, box.min.x, box.max.x, edges);
    const auto y = cross_slab(start.y, velocity.y, box.min.y, box.max.y, edges);
    if (!x || !y || (x->facing == 0 && y->facing == 0))
        return {};
    const bool apart = edges == Edges::hit ? x->leave < y->enter || y->leave < x->enter
                                           : !(y->enter < x->leave && x->enter < y->leave);
    if (apart)
        return {};
    if (x->facing == 0 || x->enter < y->enter)
        return BoxEntry{y->enter, {0, y->facing}};
    return BoxEntry{x->enter, {x->facing, 0}};
}

// Where a point that starts outside enters `circle`. The centre is measured along the path and across it. The path
// meets the circle if `across` is within the radius, and enters half a chord before `along`. The usual quadratic
// equation would need fourth powers, which do not fit in 128 bits.
std::optional<RayHit> enter_circle(const RayCaster& path, const Circle& circle, Edges edges) {
    const Vec2 to_center = saturating_subtract(circle.center, path.origin);
    const Vec2 by_x = path.heading.plane_vector(to_center.x);
    const Vec2 by_y = path.heading.plane_vector(to_center.y);
    const Fixed along = saturating_add(by_x.x, by_y.y);
    const Fixed across = saturating_subtract(by_y.x, by_x.y);
    const detail::Wide across_squared = detail::wide_square(across.raw());
    const detail::Wide radius_squared = detail::wide_square(circle.radius.raw());
    if (along <= 0 || across_squared > radius_squared || (across_squared == radius_squared && edges == Edges::miss))
        return {};
    const Fixed half_chord = detail::saturated(detail::wide_sqrt(radius_squared - across_squared));
    const Fixed travelled = max(along - half_chord, 0);
    const Vec2 point = path.point_at(travelled);
    const Vec2 outward = saturating_subtract(point, circle.center);
    return RayHit{travelled, point, outward == Vec2{} ? path.heading.plane_vector(-1) : normalize(outward)};
}

template <class Target>
std::optional<RayHit> cast_within_reach(const Ray& ray, const Target& shape) {
    const auto hit = RayCaster{ray.origin, detail::Heading(ray.direction)}.hit(shape);
    return hit && hit->distance <= ray.max_distance ? hit : std::nullopt;
}

std::optional<Impact> sweep_point(Vec2 start, Vec2 motion, const Box& box) {
    const auto entry = enter_box(start, motion, box, Edges::miss);
    if (!entry || entry->time.gap >= entry->time.speed)
        return {};
    const detail::Wide scaled_gap = detail::wide_multiply(entry->time.gap, Fixed(1).raw());
    return Impact{detail::saturated(detail::wide_divide(scaled_gap, entry->time.speed)), entry->normal};
}

std::optional<Impact> sweep_point(const RayCaster& path, Fixed reach, const Circle& circle) {
    const auto hit = enter_circle(path, circle, Edges::miss);
    if (!hit || hit->distance >= reach)
        return {};
    return Impact{hit->distance / reach, hit->normal};
}

std::optional<Impact> estimate_impact(const Box& moving, Vec2 motion, const Box& obstacle) {
    return sweep_point({}, motion,
                       {saturating_subtract(obstacle.min, moving.max), saturating_subtract(obstacle.max, moving.min)});
}

std::optional<Impact> estimate_impact(const Circle& moving, Vec2 motion, const Circle& obstacle) {
    return sweep_point({moving.center, detail::Heading(motion)}, length(motion),
                       {obstacle.center, saturating_add(moving.radius, obstacle.radius)});
}

// The box, grown by the radius, has round corners. That shape is the union of a wide box, a tall box and four circles,
// and the centre's first impact with any of them counts.
std::optional<Impact> estimate_impact(const Circle& moving, Vec2 motion, const Box& obstacle) {
    std::optional<Impact> first;
    const auto consider = [&](const std::optional<Impact>& impact) {
        if (impact && (!first || impact->time < first->time))
            first = impact;
    };
    consider(sweep_point(moving.center, motion, grown(obstacle, {moving.radius, 0})));
    consider(sweep_point(moving.center, motion, grown(obstacle, {0, moving.radius})));
    if (first) {
        // A corner of the wide or the tall box is no corner of the whole shape, so the normal comes from the obstacle.
        const Vec2 center = moving.center + motion * first->time;
        const Vec2 outward = center - nearest_point(obstacle, center);
        if (outward != Vec2{})
            first->normal = normalize(outward);
    }
    const RayCaster path{moving.center, detail::Heading(motion)};
    const Fixed reach = length(motion);
    for (const Fixed x : {obstacle.min.x, obstacle.max.x})
        for (const Fixed y : {obstacle.min.y, obstacle.max.y})
            consider(sweep_point(path, reach, {{x, y}, moving.radius}));
    return first;
}

std::optional<Impact> estimate_impact(const Box& moving, Vec2 motion, const Circle& obstacle) {
    auto impact = estimate_impact(obstacle, -motion, moving);
    if (impact)
        impact->normal = -impact->normal;
    return impact;
}

// Rounding may leave the estimate a step inside the obstacle, where the shape would be stuck, or miss an impact at the
// very end. So the exact overlap test has the last word: the time is moved back, by doubling amounts, until the shapes
// are apart.
template <class Moving, class Obstacle>
std::optional<Impact> sweep_shapes(const Moving& moving, Vec2 motion, const Obstacle& obstacle) {
    if (!detail::is_sound(moving) || !detail::is_sound(obstacle))
        return {};
    const auto overlap_at = [&](Fixed time) { return plain_overlap(moving.moved(motion * time), obstacle); };
    if (plain_overlap(moving, obstacle))
        return Impact{0, push_out(moving, obstacle)->normal};
    auto impact = estimate_impact(moving, motion, obstacle);
    if (!impact) {
        if (!plain_overlap(moving.moved(motion), obstacle))
            return {};
        impact = Impact{1, push_out(moving.moved(motion), obstacle)->normal};
    }
    for (Fixed back = Fixed::epsilon(); overlap_at(impact->time); back += back)
        impact->time = max(impact->time - back, 0);
    return impact;
}

} // namespace

Vec2 RayCaster::point_at(Fixed distance) const {
    return saturating_add(origin, heading.plane_vector(distance));
}

std::optional<RayHit> RayCaster::hit(const Box& box) const {
    if (!detail::is_sound(box))
        return {};
    if (plain_overlap(box, Box{origin, origin}))
        return RayHit{0, origin, {}};
    const auto entry = enter_box(origin, {heading.scaled.x, heading.scaled.y}, box, Edges::hit);
    if (!entry)
        return {};
    const detail::Wide scaled_gap = detail::wide_multiply(entry->time.gap, heading.length);
    if (scaled_gap >= detail::wide_multiply(entry->time.speed, INT64_MAX))
        return {}; // Further than a Fixed can say.
    const Fixed travelled = detail::saturated(detail::wide_divide(scaled_gap, entry->time.speed));
    return RayHit{travelled, nearest_point(box, point_at(travelled)), entry->normal};
}

std::optional<RayHit> RayCaster::hit(const Circle& circle) const {
    if (!detail::is_sound(circle))
        return {};
    if (plain_overlap(circle, Circle{origin, 0}))
        return RayHit{0, origin, {}};
    return enter_circle(*this, circle, Edges::hit);
}

std::optional<RayHit> RayCaster::hit(const Shape& shape) const {
    if (is_plain(shape))
        return with_plain(shape, [&](const auto& plain) { return hit(plain); });
    return detail::is_sound(shape) ? Difference(origin, shape).hit(*this) : std::nullopt;
}

std::optional<RayHit> cast(const Ray& ray, const Box& box) {
    return cast_within_reach(ray, box);
}

std::optional<RayHit> cast(const Ray& ray, const Circle& circle) {
    return cast_within_reach(ray, circle);
}

std::optional<RayHit> cast(const Ray& ray, const Shape& shape) {
    return cast_within_reach(ray, shape);
}

std::optional<Impact> sweep(const Box& moving, Vec2 motion, const Box& obstacle) {
    return sweep_shapes(moving, motion, obstacle);
}

std::optional<Impact> sweep(const Circle& moving, Vec2 motion, const Circle& obstacle) {
    return sweep_shapes(moving, motion, obstacle);
}

std::optional<Impact> sweep(const Circle& moving, Vec2 motion, const Box& obstacle) {
    return sweep_shapes(moving, motion, obstacle);
}

std::optional<Impact> sweep(const Box& moving, Vec2 motion, const Circle& obstacle) {
    return sweep_shapes(moving, motion, obstacle);
}

std::optional<Impact> sweep(const Shape& moving, Vec2 motion, const Shape& obstacle) {
    if (is_plain(moving) && is_plain(obstacle))
        return with_plain(moving, obstacle, [&](const auto& a, const auto& b) { return sweep(a, motion, b); });
    if (!detail::is_sound(moving) || !detail::is_sound(obstacle))
        return {};
    const Box start = bounds_of(moving);
    if (!touches(merged(start, shifted(start, motion)), bounds_of(obstacle)))
        return {};
    return Difference(moving, obstacle).impact(motion);
}

// Each component of a slanted normal is up to a step off. That moves the result by less than 5 steps for each unit of
// the motion, and truncating the products moves it by less than 4 more.
Vec2 slide(Vec2 motion, Vec2 normal) {
    const std::uint64_t units = (detail::magnitude(motion.x.raw()) >> Fixed::fraction_bits) +
                                (detail::magnitude(motion.y.raw()) >> Fixed::fraction_bits) + 2;
    const bool is_exact = normal.x == 0 || normal.y == 0 || motion == Vec2{};
    const Fixed inward = (is_exact ? 0 : detail::saturated(5 * units + 4)) - dot(motion, normal);
    return inward > 0 ? motion + normal * inward : motion;
}

} // namespace reprise::space
