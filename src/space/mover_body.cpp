#include "space/mover_body.hpp"

#include <reprise/space/overlap.hpp>

namespace reprise::space::stages {
namespace {

Shape without_skin(const Shape& body) {
    const std::span<const Vec2> points = body.points();
    if (body.kind() == ShapeKind::box)
        return widened({points[0], points[1]}, -skin);
    if (body.kind() == ShapeKind::circle)
        return Circle{points[0], body.radius() - skin};
    return Capsule{points[0], points[1], body.radius() - skin};
}

} // namespace

MovingBody::MovingBody(const Shape& shape, Vec2 start, const Scene& surroundings)
    : scene(surroundings), position(start), body_(shape), hull_(without_skin(shape)), centre_(bounds(shape).center()) {}

std::optional<Stop> MovingBody::trace(Vec2 from, Vec2 motion) const {
    const std::optional<PartHit> hit = scene.first_hit(hull_at(from), motion);
    if (!hit)
        return {};
    Stop stop{*hit, {}};
    const Shape body = body_.moved(from);
    const Shape obstacle = hit->part.shape();
    if (const std::optional<Impact> contact = sweep(body, motion, obstacle))
        stop.time = min(stop.time, contact->time);
    stop.offset = motion * stop.time;
    if (rough_length(stop.offset) < hair) // Or a body at rest would creep by the rounding.
        stop = {{0, hit->normal, hit->part}, {}};
    // Against an upright face the gap that rounding leaves is known exactly, and is closed.
    if (hit->normal.x == 0 || hit->normal.y == 0) {
        const Fixed gap =
            -extent_along(body, -hit->normal, from - stop.offset) - extent_along(obstacle, hit->normal, from);
        if (gap > 0 && gap < hair * 16)
            stop.offset -= hit->normal * gap;
    }
    return stop;
}

std::optional<Stop> MovingBody::touch(Vec2 from, Vec2 direction) const {
    // The hull needs a long way to reach a face that is nearly parallel to the direction.
    std::optional<Stop> stop = trace(from, direction * (skin * 128));
    return stop && rough_length(stop->offset) <= contact_gap ? stop : std::nullopt;
}

std::optional<Stop> MovingBody::advance(Vec2 motion) {
    std::optional<Stop> stop = trace(position, motion);
    position += stop ? stop->offset : motion;
    return stop;
}

// Each slide starts from what is left of the first motion, not from the slide before. So the body cannot be turned
// against its intent, and it comes to rest in a corner.
std::optional<Stop> MovingBody::glide(Vec2 motion, bool* is_cornered) {
    std::optional<Stop> last;
    Vec2 attempt = motion;
    for (int turn = 0, stalls = 0; turn < 16; ++turn) {
        const std::optional<Stop> stop = advance(attempt);
        if (!stop)
            break;
        last = stop;
        stalls = rough_length(stop->offset) < skin ? stalls + 1 : 0;
        if (stalls == 3) {
            if (is_cornered != nullptr)
                *is_cornered = true;
            break;
        }
        motion -= motion * stop->time;
        attempt = slide(motion, stop->normal);
    }
    return last;
}

void MovingBody::nudge(Vec2 offset) {
    const std::optional<PartHit> hit = scene.first_hit(hull_at(position), offset);
    position += hit ? offset * hit->time : offset;
}

void MovingBody::rest_on(const Part& part) {
    if (const std::optional<Push> push = push_out(shape(), part.shape()))
        nudge(push->offset);
}

// The deepest part goes first. That is the surface itself, and leaving it clears the edges that are buried below it.
void MovingBody::settle() {
    for (int turn = 0; turn < 4; ++turn) {
        const Shape body = shape();
        Vec2 offset;
        Fixed deepest = -1;
        scene.query(bounds(body), [&](const Part& part) {
            const std::optional<Push> push = part.material().is_one_way() ? std::nullopt : push_out(body, part.shape());
            const Fixed depth = push ? dot(push->offset, push->normal) : Fixed(-1);
            if (depth > deepest && depth <= mover_tolerance) {
                deepest = depth;
                offset = push->offset;
            }
        });
        if (offset == Vec2{})
            return;
        nudge(offset);
    }
}

// Pushing out edge by edge would be misled by buried edges. This tries places in eight directions, ever further away,
// and comes back from the free ones until the body touches. A body whose centre is in the open does not cross a wall.
bool MovingBody::escape(Vec2 up) {
    const Stage& stage = scene.stage;
    if (!stage.overlaps(hull_at(position), scene.mask))
        return true;
    const Scene solids{.stage = stage, .mask = scene.mask, .has_one_ways = false};
    const MovingBody alone(body_, position, solids);
    const Shape heart = feeler_at(centre());
    const bool is_buried = solids.blocks(heart);
    const Vec2 top = up == Vec2{} ? Vec2{0, 1} : up;
    const Vec2 side = -perpendicular(top);
    const Vec2 first = up == Vec2{} ? top : top * 2;
    const Fixed size = rough_length(bounds(body_).size());
    for (Fixed reach = contact_gap; reach <= size * 2; reach += min(reach, size / 8)) {
        std::optional<Vec2> best;
        Fixed shortest = Fixed::highest();
        for (const Vec2 direction : {first, side, -side, -top, top + side, top - side, side - top, -side - top}) {
            Vec2 offset = direction * reach;
            if (solids.blocks(hull_at(position + offset)) || (!is_buried && solids.first_hit(heart, offset)))
                continue;
            if (const std::optional<Stop> back = alone.trace(position + offset, -offset))
                offset += back->offset;
            if (const Fixed cost = length(offset) / (direction == first ? length(first) : 1); cost < shortest) {
                shortest = cost;
                best = offset;
            }
        }
        if (best) {
            position += *best;
            return true;
        }
    }
    return false;
}

} // namespace reprise::space::stages
