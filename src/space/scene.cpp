#include "space/scene.hpp"

#include <reprise/space/overlap.hpp>

namespace reprise::space::stages {
namespace {

/// Gathers the hits that come first, within rounding, and finds the normal of the surface that they form.
///
/// At a seam a shape meets several edges at once, and a corner that lands exactly on a corner can get the normal of an
/// edge that is buried. The true normal is that of a line which has the shape on one side and all those edges on the
/// other. So each candidate is scored by how far the edges reach past the shape along it, and the lowest score wins.
class EarliestHits {
public:
    explicit EarliestHits(Vec2 motion) : motion_(motion) {}

    void add(const PartHit& hit) {
        if (count_ == 0)
            window_ = hair / max(rough_length(motion_), hair) + Fixed::from_raw(32);
        else if (hit.time > hits_[0].time + window_)
            return;
        std::size_t place = std::min(count_, hits_.size() - 1);
        if (count_ == hits_.size() && hit.time >= hits_[place].time)
            return;
        count_ = place + 1;
        for (; place > 0 && hit.time < hits_[place - 1].time; --place)
            hits_[place] = hits_[place - 1];
        hits_[place] = hit;
        while (hits_[count_ - 1].time > hits_[0].time + window_)
            --count_;
    }

    [[nodiscard]] std::optional<PartHit> resolve(const Shape& shape) const {
        if (count_ < 2)
            return count_ == 0 ? std::nullopt : std::optional(hits_[0]);
        const Shape arrived = shape.moved(motion_ * hits_[0].time);
        const std::span<const PartHit> tied(hits_.data(), count_);
        PartHit best;
        Fixed lowest = Fixed::highest();
        const auto consider = [&](Vec2 normal, const Part& part, Fixed to_beat) {
            const Vec2 origin = arrived.points()[0];
            Fixed reach = Fixed::lowest();
            for (const PartHit& hit : tied)
                reach = max(reach, extent_along(hit.part.shape(), normal, origin));
            reach += extent_along(arrived, -normal, origin);
            if (reach < to_beat) {
                lowest = reach;
                best = {hits_[0].time, normal, part};
            }
            return lowest <= separated;
        };
        for (const PartHit& hit : tied)
            if (consider(hit.normal, hit.part, lowest))
                return best;
        // On a slope every one of the hits may have the normal of a side of the shape itself.
        for (const PartHit& hit : tied)
            if (const Stage::Edge* edge = hit.part.edge; edge != nullptr && edge->radius == 0)
                if (const Vec2 normal = facing(edge->from, edge->to, -motion_); dot(normal, motion_) < 0)
                    if (consider(normal, hit.part, separated))
                        break;
        return best;
    }

private:
    static constexpr Fixed separated = hair * 64;

    Vec2 motion_;
    Fixed window_;
    std::array<PartHit, 8> hits_{};
    std::size_t count_ = 0;
};

/// A round shape that is partly through a one-way surface meets the end of its next link, which must not lift it.
bool is_passing_joint(const Scene& scene, const Shape& arrived, const Stage::Edge& edge, Vec2 normal) {
    const Fixed tilt = dot(direction_of(edge.to - edge.from), normal);
    if (arrived.radius() == 0 || abs(tilt) < hair)
        return false;
    const Vec2 joint = tilt > 0 ? edge.to : edge.from;
    bool passing = false;
    scene.query(widened({joint, joint}, mover_tolerance), [&](const Part& part) {
        if (part.edge == &edge || !part.material().is_one_way())
            return;
        const std::optional<Push> push = push_out(arrived, part.shape());
        passing = passing || (push && rough_length(push->offset) > hair);
    });
    return passing;
}

} // namespace

Fixed extent_along(const Shape& shape, Vec2 direction, Vec2 origin) {
    const std::span<const Vec2> points = shape.points();
    if (shape.kind() == ShapeKind::box)
        return dot(Vec2{points[direction.x < 0 ? 0 : 1].x, points[direction.y < 0 ? 0 : 1].y} - origin, direction);
    Fixed furthest = Fixed::lowest();
    for (const Vec2 point : points)
        furthest = max(furthest, dot(point - origin, direction));
    return furthest + shape.radius();
}

// A face stops things however steep it is. A corner does so only within about 45 degrees, so that a round body which
// jumps past the end of a platform is not pushed aside.
bool stops_from_its_side(const Shape& surface, const Material& material, Vec2 normal) {
    const Fixed agreement = dot(normal, direction_of(material.one_way));
    if (agreement >= 0.7_fx)
        return true;
    return agreement > 0.01_fx && surface.kind() == ShapeKind::segment &&
           abs(dot(direction_of(surface.points()[1] - surface.points()[0]), normal)) < 0.001_fx;
}

std::optional<PartHit> Scene::first_hit(const Shape& shape, Vec2 motion) const {
    if (motion == Vec2{})
        return {};
    const Box start = widened(bounds(shape), hair);
    const Box covered = merged(start, start.moved(motion));
    // Most of the box round a long diagonal motion is far from its path.
    const bool is_long = min(abs(motion.x), abs(motion.y)) / 4 > rough_length(start.size());
    const auto is_on_path = [&](const Box& box) {
        return touches(box, covered) && (!is_long || sweep(start, motion, box));
    };
    EarliestHits hits(motion);
    search(is_on_path, [&](const Part& part) {
        const Shape obstacle = part.shape();
        const std::optional<Impact> impact = sweep(shape, motion, obstacle);
        if (!impact)
            return;
        const bool is_one_way = part.material().is_one_way();
        if (impact->time == 0 && overlaps(shape, obstacle) &&
            (is_one_way || part.platform != nullptr || dot(motion, impact->normal) >= 0))
            return;
        if (is_one_way && (!stops_from_its_side(obstacle, part.material(), impact->normal) ||
                           (part.edge != nullptr &&
                            is_passing_joint(*this, shape.moved(motion * impact->time), *part.edge, impact->normal))))
            return;
        hits.add({impact->time, impact->normal, part});
    });
    return hits.resolve(shape);
}

bool Scene::blocks(const Shape& shape) const {
    const Box area = bounds(shape);
    for (const Obstacle& platform : platforms)
        if (counts(platform.material) && !platform.material.is_one_way() && touches(bounds(platform.shape), area) &&
            overlaps(shape, platform.shape))
            return true;
    return stage.overlaps(shape, mask);
}

} // namespace reprise::space::stages
