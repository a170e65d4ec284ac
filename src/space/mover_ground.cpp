#include "space/mover_ground.hpp"

namespace reprise::space::stages {
namespace {

/// How far to each side of a corner the ground is felt for. A narrower crack is no ledge.
constexpr Fixed beside_corner = skin * 8;

/// Calls `visit` with each corner in `area`, some of them twice.
template <class Visit>
void each_corner(const Scene& scene, const Box& area, const Visit& visit) {
    scene.query(area, [&](const Part& part) {
        const Shape shape = part.shape();
        const auto offer = [&](Vec2 point) {
            if (shape.radius() == 0 && touches(area, {point, point}))
                visit(point);
        };
        const std::span<const Vec2> points = shape.points();
        for (const Vec2 point : points)
            offer(point);
        if (shape.kind() == ShapeKind::box) {
            offer({points[0].x, points[1].y});
            offer({points[1].x, points[0].y});
        }
    });
}

} // namespace

Terrain::Terrain(const Mover& mover, const MovingBody& body)
    : up(direction_of(mover.up)), right(-perpendicular(up)), step_height(mover.step_height),
      snap_distance(max(mover.snap_distance, mover.step_height)), body_(body),
      flatness_(cos(mover.max_slope) - hair * 16), steepness_(tan(mover.max_slope)) {}

std::optional<Footing> Terrain::footing(Vec2 from, Fixed drop) const {
    std::optional<Stop> stop = body_.trace(from, -up * (drop + skin * 128));
    if (!stop || -dot(stop->offset, up) > drop + contact_gap)
        return {};
    const Vec2 normal = stop->normal;
    const Fixed lift = body_.radius() * (1 - dot(normal, up));
    if (is_ground(normal))
        return Footing{*stop, lift};
    const Vec2 place = from + stop->offset;
    if (is_on_step(place, normal, lift))
        return Footing{{{stop->time, up, stop->part}, stop->offset}, lift, true};

    // It is too steep, but the body stands if it cannot slide: at the foot of the slope, or wedged between two.
    std::optional<Stop> below = body_.touch(place, tangent(normal, -up));
    if (!below)
        return {};
    below->offset += stop->offset;
    if (is_ground(below->normal))
        return Footing{*below, body_.radius() * (1 - dot(below->normal, up))};
    if (sign(dot(below->normal, right)) == sign(dot(normal, right)))
        return {};
    return Footing{{{stop->time, up, stop->part}, stop->offset}, lift};
}

/// The ground from a little above `point` to `depth` below it.
std::optional<PartHit> Terrain::feel_ground(Vec2 point, Fixed depth) const {
    const Fixed above = beside_corner + steepest_rise(beside_corner);
    const std::optional<PartHit> hit = body_.scene.first_hit(feeler_at(point + up * above), -up * (above * 2 + depth));
    return hit && is_ground(hit->normal) ? hit : std::nullopt;
}

// A round body meets the corner of a step at a steep angle. It stands there if there is ground just beyond the corner,
// and also under its foot; without that it is a ledge, and the body rolls off.
bool Terrain::is_on_step(Vec2 place, Vec2 normal, Fixed lift) const {
    if (body_.radius() == 0 || step_height == 0 || lift > step_height + skin)
        return false;
    const Vec2 centre = body_.centre() + (place - body_.position);
    const Shape body = body_.shape().moved(place - body_.position);
    const Vec2 first = body.points().front();
    const Vec2 last = body.points().back();
    const Vec2 corner = (dot(last - first, normal) < 0 ? last : first) - normal * body_.radius();
    const Vec2 beyond = corner - right * (beside_corner * sign(dot(normal, right)));
    return feel_ground(beyond, 0) && feel_ground(centre - up * body_.half_size(up), step_height + body_.radius());
}

Ledge Terrain::ledge_at(Vec2 corner, Vec2 outward, Fixed depth) const {
    const Vec2 aside = outward * beside_corner;
    if (feel_ground(corner + aside, depth))
        return {};
    const std::optional<PartHit> top = feel_ground(corner - aside, 0);
    const Vec2 above = corner + up * (beside_corner + steepest_rise(beside_corner));
    if (!top || body_.scene.blocks(feeler_at(above + aside)) || body_.scene.blocks(feeler_at(above - aside)) ||
        body_.scene.first_hit(feeler_at(above - aside), aside * 2))
        return {};
    return {corner, outward, top->part.material(),
            top->part.platform != nullptr ? top->part.platform->entity : Entity{}};
}

Ledge Terrain::edge_underfoot(Vec2 normal) const {
    const Vec2 centre = body_.centre();
    const Fixed width = body_.half_size(right) + skin;
    const Fixed below = body_.half_size(-normal);
    const Box body = bounds(body_.shape());
    Ledge found;
    Fixed nearest = width;
    const auto try_corner = [&](Vec2 corner) {
        const Fixed across = abs(dot(corner - centre, right));
        if (across >= nearest || abs(dot(corner - centre, normal) + below) > contact_gap)
            return;
        for (const Vec2 outward : {right, -right})
            if (const Ledge ledge = ledge_at(corner, outward, snap_distance)) {
                found = ledge;
                nearest = across;
            }
    };
    each_corner(body_.scene, widened(body, contact_gap + (normal == up ? 0 : steepest_rise(width * 2))), try_corner);
    return found;
}

Ledge Terrain::corner_in_reach(Fixed reach) const {
    const Vec2 centre = body_.centre();
    const Fixed width = body_.half_size(right) + reach;
    const Fixed height = body_.half_size(up);
    Ledge found;
    Fixed nearest = Fixed::highest();
    const auto try_corner = [&](Vec2 corner) {
        const Fixed across = dot(corner - centre, right);
        const Fixed rise = dot(corner - centre, up);
        if (across == 0 || abs(across) > width || rise < 0 || rise > height + reach)
            return;
        const Fixed away = distance(corner, centre + up * height);
        const Vec2 outward = right * -sign(across);
        const Ledge ledge = away < nearest ? ledge_at(corner, outward, max(snap_distance, height)) : Ledge{};
        if (ledge && !ledge.material.is_one_way() &&
            !body_.scene.first_hit(feeler_at(centre), corner + (outward + up) * beside_corner - centre)) {
            found = ledge;
            nearest = away;
        }
    };
    each_corner(body_.scene, widened({centre, centre}, width + height + reach), try_corner);
    return found;
}

} // namespace reprise::space::stages
