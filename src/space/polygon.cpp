// A polygon's corners are kept in one form: strictly convex, anticlockwise, and starting with the lowest. Equal figures
// are then equal values, and the tests need not search for a start. Only differences of corners are looked at, so a
// polygon keeps that form wherever it is moved.
#include <reprise/space/shapes.hpp>

#include <algorithm>
#include <optional>

#include "core/internal/format.hpp"
#include "space/arithmetic.hpp"
#include "space/exact.hpp"
#include "space/point_text.hpp"

namespace reprise::space {
namespace {

bool is_lower(Vec2 a, Vec2 b) {
    return points_down(a - b);
}

bool is_within(Vec2 point, Fixed reach) {
    return touches({{-reach, -reach}, {reach, reach}}, {point, point});
}

// Calls `visit(point, in, out)` for each point of a closed outline that differs from the next, with the edges at it.
template <class Visit>
void visit_turns(std::span<const Vec2> outline, const Visit& visit) {
    const auto edge_from = [&](std::size_t index) { return outline[(index + 1) % outline.size()] - outline[index]; };
    Vec2 in;
    for (std::size_t index = outline.size(); index > 0 && in == Vec2{}; --index)
        in = edge_from(index - 1);
    for (std::size_t index = 0; index < outline.size(); ++index) {
        if (const Vec2 out = edge_from(index); out != Vec2{}) {
            visit(outline[index], in, out);
            in = out;
        }
    }
}

struct Corners {
    std::array<Vec2, Polygon::max_points> points;
    std::size_t count = 0;
};

// An outline is convex if it always turns the same way, and goes round only once. The right way is that at its lowest
// point, which is a corner of the hull.
Result<Corners> convex_corners(std::span<const Vec2> outline) {
    const auto lowest = std::min_element(outline.begin(), outline.end(), is_lower);
    int way = 0;
    bool has_turn = false;
    visit_turns(outline, [&](Vec2 point, Vec2 in, Vec2 out) {
        const int turn = sign_of(exact_cross(in, out));
        has_turn = has_turn || turn != 0;
        way = point == *lowest ? turn : way;
    });
    if (!has_turn)
        return fail("a polygon needs three points that are not in one line");
    Corners corners;
    std::optional<Vec2> dent;
    std::size_t half_turns = 0;
    visit_turns(outline, [&](Vec2 point, Vec2 in, Vec2 out) {
        const int turn = sign_of(exact_cross(in, out));
        if (!dent && (turn == 0 ? is_negative(exact_dot(in, out)) : turn == -way))
            dent = point;
        if (turn != 0 && corners.count++ < Polygon::max_points)
            corners.points[corners.count - 1] = point;
        half_turns += points_down(in) != points_down(out) ? 1 : 0;
    });
    if (dent)
        return fail(detail::format("the polygon is not convex at {}; split it into convex parts", point_text(*dent)));
    if (half_turns != 2)
        return fail("the polygon's outline crosses itself; list its points in order round it");
    if (corners.count > Polygon::max_points)
        return fail(detail::format("a polygon has at most {} corners, not {}; split it into smaller parts",
                                   Polygon::max_points, corners.count));
    return corners;
}

} // namespace

// Gift wrapping: from the lowest point, go on to the one that has all others on its left, and of several in a line the
// furthest. Precondition: there are 1 to `max_points` points.
Polygon Polygon::hull(std::span<const Vec2> cloud) {
    Polygon polygon;
    std::size_t count = 0;
    Vec2 corner = *std::min_element(cloud.begin(), cloud.end(), is_lower);
    do {
        polygon.points_[count++] = corner;
        Vec2 edge;
        for (const Vec2 point : cloud) {
            const Vec2 other = point - corner;
            const int turn = sign_of(exact_cross(edge, other));
            if (turn < 0 || (turn == 0 && exact_dot(other, other) > exact_dot(edge, edge)))
                edge = other;
        }
        corner += edge;
    } while (corner != polygon.points_[0] && count < cloud.size());
    polygon.count_ = static_cast<std::int32_t>(count);
    return polygon;
}

Result<Polygon> Polygon::from(std::span<const Vec2> outline) {
    for (const Vec2 point : outline)
        if (!is_within(point, coordinate_limit))
            return fail(detail::format("the polygon's point {} is beyond the limit of {}", point_text(point),
                                       to_string(coordinate_limit)));
    return convex_corners(outline).map([](const Corners& found) { return hull({found.points.data(), found.count}); });
}

// This takes all that a game can make: also a polygon that was moved past the limit, or that rounding has made flat.
Result<Polygon> Polygon::restored(std::span<const Vec2> outline) {
    for (const Vec2 point : outline)
        if (!is_within(point - outline[0], 6 * coordinate_limit))
            return fail(detail::format("the polygon's point {} is too far from its first", point_text(point)));
    if (outline.size() == 1 || outline.size() == 2)
        return hull(outline);
    return convex_corners(outline).map([](const Corners& found) { return hull({found.points.data(), found.count}); });
}

Polygon Polygon::moved(Vec2 offset) const {
    Polygon result = *this;
    for (std::size_t index = 0; index < points().size(); ++index)
        result.points_[index] += offset;
    return result;
}

Polygon Polygon::mirrored() const {
    Polygon result = *this;
    const std::span<Vec2> corners(result.points_.data(), points().size());
    for (Vec2& corner : corners)
        corner.x = -corner.x;
    std::reverse(corners.begin(), corners.end());
    std::rotate(corners.begin(), std::min_element(corners.begin(), corners.end(), is_lower), corners.end());
    return result;
}

// Rounding can flatten or dent a corner that is almost straight, so the result is the hull of the turned points.
Polygon Polygon::rotated(Fixed angle) const {
    const Vec2 axis = unit_vector(angle);
    std::array<Vec2, max_points> turned;
    std::transform(points().begin(), points().end(), turned.begin(),
                   [&](Vec2 point) { return turned_to(point, axis); });
    return hull({turned.data(), points().size()});
}

StoredPolygon Polygon::to_stored(const Content&) const {
    return {{points().begin(), points().end()}};
}

Result<Polygon> Polygon::from_stored(const StoredPolygon& stored, const Content&) {
    return restored(stored.points);
}

} // namespace reprise::space
