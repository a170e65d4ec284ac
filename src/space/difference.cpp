// One algorithm for every pair of shapes. Each shape is a convex polygon, segment or point with a radius round it, and
// so is the Minkowski difference of two: its edges are those of both, merged in the order of their directions. The
// shapes overlap if the origin is inside it, the push-out is the way from there to its outline, and a sweep or a ray is
// a line from the origin.
//
// Its corners are sums of coordinates, so they are exact. Which side of an edge a point is on is the sign of a 128-bit
// product, and distances are compared as 256-bit squares. So overlap, and hit or miss, are decided without tolerances
// or iteration, and only the reported numbers are rounded. Parallel edges are joined and rounding treats both signs
// alike, so results depend only on the difference as a figure: moving, mirroring or swapping the shapes changes no bit.
#include "space/difference.hpp"

#include <algorithm>
#include <tuple>

#include "space/arithmetic.hpp"
#include "space/exact.hpp"
#include "space/free_time.hpp"

namespace reprise::space {
namespace {

using detail::Wide;

constexpr std::uint64_t whole_time = std::uint64_t{1} << Fixed::fraction_bits;

// A shape's corners in the order of a `Polygon`'s. `room` holds them if the shape does not.
std::span<const Vec2> corners_of(const Shape& shape, std::array<Vec2, 4>& room) {
    const std::span<const Vec2> points = shape.points();
    if (shape.kind() == ShapeKind::polygon || shape.kind() == ShapeKind::circle)
        return points;
    Vec2 low = points[0];
    Vec2 high = points[1];
    if (shape.kind() == ShapeKind::box) {
        // A box may stand for half of the world. Nothing within the limit can tell that it was cut off here.
        constexpr Vec2 reach{2 * coordinate_limit, 2 * coordinate_limit};
        low = nearest_point({-reach, reach}, low);
        high = nearest_point({-reach, reach}, high);
        if (low.x != high.x && low.y != high.y)
            return room = {low, {high.x, low.y}, high, {low.x, high.y}};
    } else if (points_down(high - low)) {
        std::swap(low, high);
    }
    room = {low, high};
    return {room.data(), low == high ? 1U : 2U};
}

// Goes once round an outline.
struct EdgeWalk {
    std::span<const Vec2> outline;
    const Vec2* corner;
    const Vec2* next = nullptr;
    Vec2 edge;
    std::size_t left; // Edges, with this one.

    EdgeWalk(std::span<const Vec2> corners, std::size_t start)
        : outline(corners), corner(&corners[start]), left(corners.size() > 1 ? corners.size() : 0) {
        look_ahead();
    }

    REPRISE_SPACE_INLINE constexpr void look_ahead() {
        next = corner == &outline.back() ? outline.data() : corner + 1;
        edge = *next - *corner;
    }

    REPRISE_SPACE_INLINE constexpr void advance() {
        corner = next;
        --left;
        look_ahead();
    }
};

Vec2 unit(Vec2 direction) {
    const Vec2 signs{sign(direction.x), sign(direction.y)};
    if (direction.x == 0 || direction.y == 0)
        return signs;
    const Vec2 rounded = detail::Heading(direction).plane_vector(1);
    return {rounded.x != 0 ? rounded.x : signs.x * Fixed::epsilon(),
            rounded.y != 0 ? rounded.y : signs.y * Fixed::epsilon()};
}

// The vector of `size` steps along `heading`, with its components rounded away from zero so that it is never short.
Vec2 at_least(const detail::Heading& heading, std::uint64_t size) {
    const auto share = [&](Fixed component) {
        const Wide product = detail::wide_multiply(detail::magnitude(component.raw()), size);
        const std::uint64_t steps = detail::wide_divide(product + Wide{0, heading.length - 1}, heading.length);
        return Fixed::from_raw(detail::with_sign(steps, component < 0));
    };
    return {share(heading.scaled.x), share(heading.scaled.y)};
}

Vec2 scaled_of(const detail::Heading& heading) {
    return {heading.scaled.x, heading.scaled.y};
}

// The order of normals in a tie. For upright ones it is +x, -x, +y, -y, as for boxes.
bool is_preferred(Vec2 a, Vec2 b) {
    return std::tuple(abs(a.x), a.x, a.y) > std::tuple(abs(b.x), b.x, b.y);
}

// Edges that are almost parallel can have the same normal once it is rounded.
bool is_preferred(const Push& a, const Push& b) {
    return a.normal != b.normal ? is_preferred(a.normal, b.normal) : is_preferred(a.offset, b.offset);
}

// The normal at a corner between two faces. If they are mirror images, neither may win.
Vec2 corner_normal(Vec2 a, Vec2 b) {
    if (a.x == -b.x && a.y == b.y)
        return {0, sign(a.y)};
    if (a.y == -b.y && a.x == b.x)
        return {sign(a.x), 0};
    return is_preferred(a, b) ? a : b;
}

// The square of `radius` times the length of `direction`. A cross product with `direction` is a distance times that
// length, so its square can be compared with this.
Wider squared_reach(Fixed radius, Vec2 direction) {
    return wider_product(exact_product(radius, radius), exact_dot(direction, direction));
}

} // namespace

Vec2 outward_normal(Vec2 edge) {
    return unit(-perpendicular(edge));
}

// The moving shape is turned through half a turn, which makes its highest corner the lowest. Both outlines are then
// walked from their lowest corners, always along the edge that has turned less.
Difference::Difference(const Shape& moving, const Shape& obstacle)
    : radius_(saturating_add(moving.radius(), obstacle.radius())) {
    std::array<Vec2, 4> moving_room;
    std::array<Vec2, 4> obstacle_room;
    const std::span<const Vec2> a = corners_of(moving, moving_room);
    const std::span<const Vec2> b = corners_of(obstacle, obstacle_room);
    std::size_t highest = 0;
    while (highest + 1 < a.size() && !points_down(a[highest + 1] - a[highest]))
        ++highest;
    EdgeWalk first(a, highest);
    EdgeWalk second(b, 0);
    std::size_t count = 0;
    do {
        corners_[count++] = *second.corner - *first.corner;
        // The first's edges are not negated, since that changes only the sign of the product and the half.
        const int first_half = first.left == 0 ? 2 : points_down(first.edge) ? 0 : 1;
        const int second_half = second.left == 0 ? 2 : points_down(second.edge) ? 1 : 0;
        const int order =
            first_half != second_half ? first_half - second_half : sign_of(exact_cross(first.edge, second.edge));
        if (order <= 0 && first.left != 0)
            first.advance();
        if (order >= 0 && second.left != 0)
            second.advance();
    } while (first.left + second.left != 0);
    count_ = count;
    corners_[count_] = corners_[0];
}

Difference::Difference(Vec2 point, const Shape& obstacle) : radius_(obstacle.radius()) {
    const std::span<const Vec2> points = obstacle.points();
    std::transform(points.begin(), points.end(), corners_.begin(), [&](Vec2 corner) { return corner - point; });
    count_ = points.size() == 2 && points[0] == points[1] ? 1 : points.size();
    corners_[count_] = corners_[0];
}

// The part of the polygon, without its radius, that is nearest to `point`; nothing if the point is in or on it.
std::optional<Difference::Feature> Difference::nearest(Vec2 point) const {
    bool is_past_last = !is_negative(exact_dot(edge(count_ - 1), point - corners_[0]));
    for (std::size_t index = 0; index < count_; ++index) {
        const Vec2 along = edge(index);
        const Vec2 from_start = point - corners_[index];
        const bool is_past_start = sign_of(exact_dot(along, from_start)) > 0;
        if (!is_past_start && is_past_last)
            return from_start != Vec2{} ? std::optional(Feature{index, false}) : std::nullopt;
        is_past_last = !is_negative(exact_dot(along, from_start - along));
        if (is_past_start && !is_past_last && is_negative(exact_cross(along, from_start)))
            return Feature{index, true};
    }
    return {};
}

bool Difference::is_within_radius(Feature feature, Vec2 point) const {
    const Vec2 apart = point - corners_[feature.index];
    return feature.is_edge ? !is_outside(feature.index, point)
                           : exact_dot(apart, apart) < exact_product(radius_, radius_);
}

// Whether `point` is at least the radius outside the line of an edge, and so clear of the whole difference.
bool Difference::is_outside(std::size_t index, Vec2 point) const {
    const Wide side = exact_cross(point - corners_[index], edge(index));
    return !is_negative(side) && (radius_ == 0 || wider_square(side) >= squared_reach(radius_, edge(index)));
}

// Whether a move from the origin, whose nearest feature this is, starts by coming closer. If not, it never does.
bool Difference::approaches(Feature feature, Vec2 direction) const {
    return sign_of(feature.is_edge ? exact_cross(edge(feature.index), direction)
                                   : exact_dot(corners_[feature.index], direction)) > 0;
}

bool Difference::contains(Vec2 offset) const {
    if (radius_ != 0) {
        const auto feature = nearest(offset);
        return !feature || is_within_radius(*feature, offset);
    }
    for (std::size_t index = 0; index < count_; ++index)
        if (!is_negative(exact_cross(offset - corners_[index], edge(index))))
            return false;
    return true;
}

bool Difference::blocks(Vec2 offset) const {
    if (!is_flat())
        return contains(offset);
    const auto entry = enter_sharp(offset);
    return entry && !entry->is_graze && sign_of(entry->gap) > 0 && entry->gap <= entry->speed;
}

Push Difference::push_across(std::size_t index) const {
    const detail::Heading outward(-perpendicular(edge(index)));
    const Wide depth =
        exact_dot(scaled_of(outward), corners_[index]) + detail::wide_multiply(radius_.raw(), outward.length);
    // The length of a slanted edge is rounded, which the second of these two steps makes up for.
    const bool is_upright = outward.scaled.x == 0 || outward.scaled.y == 0;
    const std::uint64_t steps = is_negative(depth) ? 0 : detail::wide_divide(depth, outward.length);
    return {at_least(outward, steps + (is_upright ? 0 : 2)), outward_normal(edge(index))};
}

Push Difference::push() const {
    const std::optional<Feature> feature = radius_ != 0 ? nearest({}) : std::nullopt;
    if (feature && feature->is_edge)
        return push_across(feature->index);
    if (feature || count_ == 1) {
        const Vec2 corner = corners_[feature ? feature->index : 0];
        const Vec2 away = feature ? -corner : Vec2{1, 0};
        return {corner + at_least(detail::Heading(away), detail::magnitude(radius_.raw())), unit(away)};
    }
    std::size_t best = 0;
    std::uint64_t least = UINT64_MAX;
    for (std::size_t index = 0; index < count_; ++index) {
        const detail::Heading along(edge(index));
        if (along.length == 0) // Only coordinates that wrapped give this.
            return {{}, {1, 0}};
        const std::uint64_t depth = detail::wide_divide(exact_cross(corners_[index], scaled_of(along)), along.length);
        if (depth < least || (depth == least && is_preferred(push_across(index), push_across(best)))) {
            least = depth;
            best = index;
        }
    }
    return push_across(best);
}

// Along the edges that face a line, the corners go from its left to its right. It enters by the edge that has an end on
// each side. A line that only touches the polygon is a graze. The time may be negative.
std::optional<Difference::Entry> Difference::enter_sharp(Vec2 direction) const {
    std::array<int, most_corners + 1> sides; // NOLINT(*-member-init)
    int leftmost = 0;
    int rightmost = 0;
    for (std::size_t index = 0; index < count_; ++index) {
        sides[index] = sign_of(exact_cross(direction, corners_[index]));
        leftmost = std::max(leftmost, sides[index]);
        rightmost = std::min(rightmost, sides[index]);
    }
    sides[count_] = sides[0];
    const bool is_graze = leftmost == 0 || rightmost == 0;
    for (std::size_t index = 0; index < count_; ++index) {
        if (sides[index] > sides[index + 1] && (sides[index + 1] < 0 || is_graze))
            return Entry{{index, true},
                         exact_cross(edge(index), corners_[index]),
                         exact_cross(edge(index), direction),
                         sides[index] == 0 && !is_graze,
                         is_graze};
    }
    return {};
}

// With a radius, the outline that faces a line is arcs and edges in turn, again from its left to its right. This walks
// along them until the line is passed. Times that are rounded are rounded up, so a touch at the very end stays one.
std::optional<Difference::Entry> Difference::enter_round(Vec2 direction, Edges edges) const {
    std::array<Wide, most_corners + 1> sides;
    for (std::size_t index = 0; index < count_; ++index)
        sides[index] = exact_cross(direction, corners_[index]);
    sides[count_] = sides[0];
    const auto is_left_of = [&](std::size_t a, std::size_t b) { return is_negative(sides[b] - sides[a]); };
    std::size_t leftmost = 0;
    std::size_t rightmost = 0;
    for (std::size_t index = 1; index < count_; ++index) {
        // Of two that tie, the nearer counts.
        const bool is_tied_and_nearer =
            sides[index] == sides[leftmost] && is_negative(exact_dot(direction, corners_[index] - corners_[leftmost]));
        leftmost = is_left_of(index, leftmost) || is_tied_and_nearer ? index : leftmost;
        rightmost = is_left_of(rightmost, index) ? index : rightmost;
    }
    if (is_negative(sides[leftmost]) || !is_negative(sides[rightmost])) {
        const auto order = wider_square(sides[is_negative(sides[leftmost]) ? leftmost : rightmost]) <=>
                           squared_reach(radius_, direction);
        if (std::is_gt(order) || (std::is_eq(order) && edges == Edges::miss))
            return {};
    }
    // The radius moves no corner further across the line than this, which spares most edges their square root.
    const Wide sway = exact_product(radius_, abs(direction.x)) + exact_product(radius_, abs(direction.y));
    std::size_t index = leftmost;
    for (std::size_t walked = 0; walked < count_ && is_left_of(index, index + 1); ++walked, index = after(index)) {
        if (!is_negative(sides[index + 1]) && sides[index + 1] > sway)
            continue;
        if (is_negative(sides[index]) && size_of(sides[index]) > sway)
            break;
        const detail::Heading along(edge(index));
        const Wide forward = exact_dot(direction, scaled_of(along));
        const Wider shift = wider_product(size_of(forward), {0, detail::magnitude(radius_.raw())});
        // The side of a corner once it is moved out along the edge's normal: that of `side - radius * forward /
        // length`.
        const auto moved_side = [&](Wide side) {
            if (sign_of(side) != sign_of(forward))
                return sign_of(side) > sign_of(forward) ? 1 : -1;
            const Wider stretched = wider_product(size_of(side), {0, along.length});
            return stretched == shift ? 0 : stretched > shift ? sign_of(side) : -sign_of(side);
        };
        if (moved_side(sides[index]) < 0)
            break;
        if (moved_side(sides[index + 1]) <= 0)
            return Entry{{index, true},
                         exact_cross(scaled_of(along), corners_[index]) -
                             detail::wide_multiply(radius_.raw(), along.length),
                         exact_cross(scaled_of(along), direction)};
    }
    return enter_arc(index, direction);
}

Difference::Entry Difference::enter_arc(std::size_t index, Vec2 direction) const {
    const Wider reach = squared_reach(radius_, direction);
    const Wider across = wider_square(exact_cross(direction, corners_[index]));
    const Wide half_chord = across < reach ? wider_sqrt(reach - across) : Wide{};
    return {{index, false}, exact_dot(direction, corners_[index]) - half_chord, exact_dot(direction, direction)};
}

// Precondition: the entry is by an edge.
Vec2 Difference::normal_of(const Entry& entry) const {
    const Vec2 normal = outward_normal(edge(entry.feature.index));
    return entry.is_at_corner ? corner_normal(outward_normal(edge(before(entry.feature.index))), normal) : normal;
}

// The normal of an impact is always that of a line with the whole difference on one side and the stopping place on the
// other. That is what lets `slide` promise a free way on.
std::optional<Impact> Difference::impact(Vec2 motion) const {
    return radius_ == 0 ? sharp_impact(motion) : round_impact(motion);
}

std::optional<Impact> Difference::sharp_impact(Vec2 motion) const {
    const auto entry = enter_sharp(motion);
    if (!entry || entry->is_graze || is_negative(entry->gap))
        return contains({}) ? std::optional(Impact{0, push().normal}) : std::nullopt;
    // Something that stopped on a line without thickness could leave it on either side, so it stops just before.
    if (is_flat() ? entry->gap == Wide{} || entry->gap > entry->speed : entry->gap >= entry->speed)
        return {};
    Fixed time = detail::saturated(std::min(scaled_ratio(whole_time, entry->gap, entry->speed), whole_time));
    const auto is_in_front = [&](Vec2 stop) {
        return is_outside(entry->feature.index, stop) &&
               (!entry->is_at_corner || is_outside(before(entry->feature.index), stop));
    };
    if (!is_flat() && is_in_front(motion * time))
        return Impact{time, normal_of(*entry)};
    time = last_free_time(time, motion, [&](Vec2 offset) { return blocks(offset); });
    const Vec2 stop = motion * time;
    if (is_flat() || is_in_front(stop))
        return Impact{time, normal_of(*entry)};
    // Truncation has put it round a corner.
    std::optional<Vec2> normal;
    for (std::size_t index = 0; index < count_; ++index) {
        if (!is_outside(index, stop))
            continue;
        const Vec2 face = outward_normal(edge(index));
        const int order = normal ? sign_of(exact_dot(*normal - face, motion)) : 1;
        if (order > 0 || (order == 0 && is_preferred(face, *normal)))
            normal = face;
    }
    return Impact{time, normal.value_or(normal_of(*entry))};
}

std::optional<Impact> Difference::round_impact(Vec2 motion) const {
    const auto start = nearest({});
    if (!start || is_within_radius(*start, {}))
        return Impact{0, push().normal};
    const auto entry = approaches(*start, motion) ? enter_round(motion, Edges::miss) : std::nullopt;
    if (!entry)
        return {};
    const std::uint64_t steps = is_negative(entry->gap) ? 0 : scaled_ratio(whole_time, entry->gap, entry->speed);
    if (steps >= whole_time && !contains(motion))
        return {};
    Fixed time = detail::saturated(std::min(steps, whole_time));
    if (entry->feature.is_edge && is_outside(entry->feature.index, motion * time))
        return Impact{time, normal_of(*entry)};
    time = last_free_time(time, motion, [&](Vec2 offset) { return contains(offset); });
    const Vec2 stop = motion * time;
    const Feature feature = nearest(stop).value_or(*start);
    return Impact{time, feature.is_edge ? outward_normal(edge(feature.index)) : unit(stop - corners_[feature.index])};
}

// A ray along a segment, or through a point, meets no edge.
std::optional<RayHit> Difference::hit_end_on(const RayCaster& ray) const {
    const Vec2 direction = scaled_of(ray.heading);
    const Vec2 end = corners_[is_negative(exact_dot(direction, edge(0))) ? 1 : 0];
    const Wide along = exact_dot(direction, end);
    if (exact_cross(direction, end) != Wide{} || sign_of(along) <= 0)
        return {};
    return RayHit{detail::saturated(detail::wide_divide(along, ray.heading.length)), ray.origin + end,
                  unit(-direction)};
}

std::optional<RayHit> Difference::hit(const RayCaster& ray) const {
    const Vec2 direction = scaled_of(ray.heading);
    const RayHit from_inside{0, ray.origin, {}};
    if (direction == Vec2{})
        return contains({}) ? std::optional(from_inside) : std::nullopt;
    const auto entry = radius_ == 0 ? enter_sharp(direction) : enter_round(direction, Edges::hit);
    if (!entry)
        return is_flat() ? hit_end_on(ray) : std::nullopt;
    if (radius_ != 0) {
        const auto start = nearest({});
        if (!start || is_within_radius(*start, {}))
            return from_inside;
        if (!approaches(*start, direction))
            return {};
    } else if (is_negative(entry->gap)) {
        return contains({}) ? std::optional(from_inside) : std::nullopt;
    } else if (entry->gap == Wide{} && (entry->is_graze || is_flat())) {
        return {}; // It leaves from the outline.
    }
    const std::uint64_t steps =
        is_negative(entry->gap) ? 0 : scaled_ratio(ray.heading.length, entry->gap, entry->speed);
    if (steps > INT64_MAX)
        return {};
    const Fixed travelled = detail::saturated(steps);
    const Vec2 point = ray.point_at(travelled);
    if (entry->feature.is_edge)
        return RayHit{travelled, point, normal_of(*entry)};
    const Vec2 outward = point - ray.origin - corners_[entry->feature.index];
    return RayHit{travelled, point, unit(outward != Vec2{} ? outward : -direction)};
}

} // namespace reprise::space
