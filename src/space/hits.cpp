#include <reprise/space/hit_system.hpp>

#include <algorithm>
#include <tuple>

#include <reprise/ecs/world.hpp>

// A tick has four steps. Each shape is placed on its owner, and paired with where it was a tick ago. The records of
// groups that have ended are dropped. A grid of the hurt shapes' whole ways gives the few that a hit shape's way comes
// near, and each such pair is swept by its relative motion. Last, the best contact of each attacker, group and target
// becomes a hit. Every list is sorted by handles, so the order of tables and rows decides nothing.
namespace reprise::space {
namespace {

using detail::HitCandidate;
using detail::HitRecord;
using detail::MovingShape;
using detail::ShapeTrail;

/// A sweep cannot turn a shape, so a turn is cut into pieces of at most this angle.
constexpr Fixed degrees_per_sweep = 5;

/// Places a shape on the nearest of the entity and its ancestors that has a pose or a mover. Without one, the trail
/// has no owner.
template <class Part, class FindPose, class FindMover>
ShapeTrail trail_of(Entity entity, const Part& part, const ReadEntities& entities, const FindPose& find_pose,
                    const FindMover& find_mover) {
    for (Entity owner = entity; owner; owner = entities.parent(owner)) {
        const Pose* pose = find_pose(owner);
        const Mover* mover = find_mover(owner);
        if (pose != nullptr || mover != nullptr)
            return {entity,
                    owner,
                    mover != nullptr ? mover->position : pose->position,
                    part.offset,
                    part.degrees % 360,
                    pose != nullptr && pose->mirrored};
    }
    return {};
}

Vec2 origin_of(const ShapeTrail& trail) {
    return trail.position + Vec2{trail.mirrored ? -trail.offset.x : trail.offset.x, trail.offset.y};
}

Shape placed_at(const Shape& shape, Fixed degrees, bool mirrored, Vec2 origin) {
    const Shape turned = degrees != 0 ? shape.rotated(radians(degrees)) : shape;
    return (mirrored ? turned.mirrored() : turned).moved(origin);
}

/// A shape that counts as having been where it is for the whole tick. To mark that, its `before` names no entity.
MovingShape without_past(const Shape& shape, const ShapeTrail& now) {
    MovingShape still{&shape, now, now};
    still.before.entity = {};
    return still;
}

/// How far it turned during the tick, by the shorter way round.
Fixed turn_of(const MovingShape& moving) {
    const Fixed turn = (moving.now.degrees - moving.before.degrees) % 360;
    return turn > 180 ? turn - 360 : turn < -180 ? turn + 360 : turn;
}

Vec2 origin_at(const MovingShape& moving, Fixed time) {
    return lerp(origin_of(moving.before), origin_of(moving.now), time);
}

/// The shape as it is turned at the time `turned`, and placed at the time `time`.
Shape shape_at(const MovingShape& moving, Fixed turned, Fixed time) {
    return placed_at(*moving.shape, moving.now.degrees - turn_of(moving) * (1 - turned), moving.now.mirrored,
                     origin_at(moving, time));
}

/// A box round the whole way of a shape. It has a margin, so that it has an area even if the shape has none.
Box way_of(const MovingShape& moving) {
    Box around = bounds(placed_at(*moving.shape, moving.now.degrees, moving.now.mirrored, {}));
    if (turn_of(moving) != 0) {
        const Fixed reach = length(Vec2{max(-around.min.x, around.max.x), max(-around.min.y, around.max.y)});
        around = Box::around({}, {reach, reach});
    }
    const Box way = Box::between(origin_of(moving.before), origin_of(moving.now));
    constexpr Vec2 margin{Fixed::ratio(1, 1024), Fixed::ratio(1, 1024)};
    return {around.min + way.min - margin, around.max + way.max + margin};
}

/// When and where the two first overlap within the tick.
std::optional<HitLanded> first_contact(const MovingShape& hit, const MovingShape& hurt) {
    const int pieces = std::max(ceil((abs(turn_of(hit)) + abs(turn_of(hurt))) / degrees_per_sweep).to_int(), 1);
    for (int piece = 0; piece < pieces; ++piece) {
        const Fixed start = Fixed::ratio(piece, pieces);
        const Fixed end = Fixed::ratio(piece + 1, pieces);
        const Vec2 motion =
            origin_at(hit, end) - origin_at(hit, start) - (origin_at(hurt, end) - origin_at(hurt, start));
        const std::optional<Impact> impact = sweep(shape_at(hit, end, start), motion, shape_at(hurt, end, start));
        if (!impact)
            continue;
        const Fixed time = lerp(start, end, impact->time);
        const Box a = bounds(shape_at(hit, end, time));
        const Box b = bounds(shape_at(hurt, end, time));
        const Box shared = Box::between({max(a.min.x, b.min.x), max(a.min.y, b.min.y)},
                                        {min(a.max.x, b.max.x), min(a.max.y, b.max.y)});
        return HitLanded{hit.now.owner, hurt.now.owner, hit.now.entity, hurt.now.entity, shared.center(), time};
    }
    return {};
}

/// Writes only what differs, so that shapes at rest are neither journalled nor hashed again.
template <class T>
void keep_changes(const Local<Vector<T>>& kept, const std::vector<T>& values) {
    if (kept.read().size() != values.size())
        kept->resize(values.size());
    for (std::size_t index = 0; index < values.size(); ++index)
        if (kept.read()[index] != values[index])
            (*kept)[index] = values[index];
}

auto key_of(const HitRecord& record) {
    return std::tuple(record.attacker, record.group, record.target);
}

auto key_of(const HitCandidate& candidate) {
    return std::tuple(candidate.hit.attacker, candidate.group, candidate.hit.target);
}

HitRecord* find_record(std::span<HitRecord> records, const HitCandidate& candidate) {
    const auto found = std::partition_point(
        records.begin(), records.end(), [&](const HitRecord& record) { return key_of(record) < key_of(candidate); });
    return found != records.end() && key_of(*found) == key_of(candidate) ? &*found : nullptr;
}

template <class Part>
std::optional<Shape> placed_in(const World& world, Entity entity, const Part& part) {
    const ShapeTrail trail = trail_of(
        entity, part, world.entities(), [&](Entity owner) { return world.find<Pose>(owner); },
        [&](Entity owner) { return world.find<Mover>(owner); });
    if (!trail.owner)
        return {};
    return placed_at(part.shape, trail.degrees, trail.mirrored, origin_of(trail));
}

} // namespace

std::optional<Shape> placed(const World& world, Entity entity, const HitShape& hit) {
    return placed_in(world, entity, hit);
}

std::optional<Shape> placed(const World& world, Entity entity, const HurtShape& hurt) {
    return placed_in(world, entity, hurt);
}

void HitSystem::run() const {
    gather(attacks_, hit_trails_, work_->hits);
    gather(targets_, hurt_trails_, work_->hurts);
    for (const auto [entity, pose] : posed_)
        if (pose.teleported)
            poses_[entity].teleported = false;
    forget_ended_groups();
    find_candidates();
    land_best();
}

template <class Shapes>
void HitSystem::gather(const Shapes& shapes, const Local<Vector<ShapeTrail>>& trails,
                       std::vector<MovingShape>& moving) const {
    const Vector<ShapeTrail>& earlier = trails.read();
    const auto find_pose = [&](Entity owner) { return poses_.read().find(owner); };
    moving.clear();
    for (const auto [entity, part] : shapes) {
        const ShapeTrail now =
            trail_of(entity, part, entities_, find_pose, [&](Entity owner) { return movers_.find(owner); });
        if (!now.owner) {
            faults_.report("entity " + to_string(entity) +
                           " has a hit or hurt shape, but neither it nor an ancestor has a Pose or a Mover");
            continue;
        }
        // A shape that is new, has jumped, or has changed sides with its owner's turn, passed through nothing.
        const ShapeTrail* found = std::partition_point(
            earlier.begin(), earlier.end(), [&](const ShapeTrail& trail) { return trail.entity < now.entity; });
        const Mover* mover = movers_.find(now.owner);
        if (found == earlier.end() || found->entity != now.entity || found->owner != now.owner ||
            found->mirrored != now.mirrored || (mover == nullptr && find_pose(now.owner)->teleported)) {
            moving.push_back(without_past(part.shape, now));
            continue;
        }
        ShapeTrail before = *found;
        if (mover != nullptr && before.position != now.position)
            before.position = now.position - mover->moved; // This leaves out a jump that the game has made.
        moving.push_back({&part.shape, before, now});
    }
    std::sort(moving.begin(), moving.end(), [](const auto& a, const auto& b) { return a.now.entity < b.now.entity; });
    work_->trails.clear();
    for (const MovingShape& one : moving)
        work_->trails.push_back(one.now);
    keep_changes(trails, work_->trails);
}

void HitSystem::forget_ended_groups() const {
    detail::HitWork& work = *work_;
    work.groups.clear();
    for (const MovingShape& hit : work.hits)
        work.groups.emplace_back(hit.now.owner, hit_shapes_[hit.now.entity].group);
    std::sort(work.groups.begin(), work.groups.end());
    work.records.clear();
    for (const HitRecord& record : records_.read())
        if (entities_.alive(record.target) &&
            std::binary_search(work.groups.begin(), work.groups.end(), std::pair(record.attacker, record.group)))
            work.records.push_back(record);
}

void HitSystem::find_candidates() const {
    detail::HitWork& work = *work_;
    work.candidates.clear();
    if (work.hits.empty() || work.hurts.empty())
        return;
    work.grid.clear();
    Fixed typical_size;
    for (std::size_t index = 0; index < work.hurts.size(); ++index) {
        const Box way = way_of(work.hurts[index]);
        work.grid.insert(index, way, hurt_shapes_[work.hurts[index].now.entity].layers);
        typical_size += max(way.size().x, way.size().y) / static_cast<int>(work.hurts.size());
    }
    work.grid.set_cell_size(clamp(typical_size, Fixed::ratio(1, 1024), coordinate_limit));
    work.grid.build();

    for (const MovingShape& hit : work.hits) {
        if (entities_.frozen(hit.now.owner))
            continue;
        const HitShape& attack = hit_shapes_[hit.now.entity];
        work.grid.query(way_of(hit), work.nearby, attack.layers.collides_with);
        for (const Grid::Id index : work.nearby) {
            const MovingShape& hurt = work.hurts[static_cast<std::size_t>(index)];
            const HurtShape& body = hurt_shapes_[hurt.now.entity];
            if (hurt.now.owner == hit.now.owner || hurt.now.owner == attack.spares ||
                !can_collide(attack.layers, body.layers))
                continue;
            HitCandidate candidate{{hit.now.owner, hurt.now.owner}, attack.group, attack.priority, body.priority};
            if (const HitRecord* record = find_record(work.records, candidate);
                record != nullptr &&
                (attack.repeat <= 0 || std::int64_t{entities_.clock(hit.now.owner)} - record->clock < attack.repeat))
                continue;
            // An attack that has only just come must not strike where its target was earlier in the tick.
            if (const std::optional<HitLanded> contact =
                    first_contact(hit, hit.before.entity ? hurt : without_past(*hurt.shape, hurt.now))) {
                candidate.hit = *contact;
                work.candidates.push_back(candidate);
            }
        }
    }
}

void HitSystem::land_best() const {
    std::vector<HitCandidate>& candidates = work_->candidates;
    std::sort(candidates.begin(), candidates.end(), [](const HitCandidate& a, const HitCandidate& b) {
        return std::tuple(key_of(a), b.hurt_priority, b.hit_priority, a.hit.time, a.hit.hit_shape, a.hit.hurt_shape) <
               std::tuple(key_of(b), a.hurt_priority, a.hit_priority, b.hit.time, b.hit.hit_shape, b.hit.hurt_shape);
    });
    const auto is_same_hit = [](const HitCandidate& a, const HitCandidate& b) { return key_of(a) == key_of(b); };
    candidates.erase(std::unique(candidates.begin(), candidates.end(), is_same_hit), candidates.end());

    std::vector<HitRecord>& records = work_->records;
    const std::size_t known = records.size();
    for (const HitCandidate& candidate : candidates) {
        const HitLanded& hit = candidate.hit;
        if (HitRecord* record = find_record(std::span(records).first(known), candidate))
            record->clock = entities_.clock(hit.attacker);
        else
            records.push_back({hit.attacker, candidate.group, hit.target, entities_.clock(hit.attacker)});
    }
    std::sort(records.begin(), records.end(), [](const HitRecord& a, const HitRecord& b) {
        return std::pair(key_of(a), a.clock) < std::pair(key_of(b), b.clock);
    });
    keep_changes(records_, records);

    std::sort(candidates.begin(), candidates.end(), [](const HitCandidate& a, const HitCandidate& b) {
        return std::pair(a.hit.time, key_of(a)) < std::pair(b.hit.time, key_of(b));
    });
    for (const HitCandidate& candidate : candidates)
        landed_.emit(candidate.hit);
}

} // namespace reprise::space
