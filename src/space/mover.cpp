#include <reprise/space/mover.hpp>

#include <utility>

#include <reprise/space/overlap.hpp>

#include "space/mover_ground.hpp"

// A move has four stages. The body leaves any solid that it was put into. Platforms carry and push it. It makes its own
// motion. Last it feels for its contacts, so they describe where it is, and no move depends on those of the one before.
namespace reprise::space {
namespace stages {
namespace {

MoverContact contact_with(const PartHit& hit) {
    const Obstacle* platform = hit.part.platform;
    if (platform == nullptr)
        return {hit.normal, hit.part.material()};
    return {hit.normal, platform->material, platform->entity, platform->moved};
}

/// Moves the body by `depth` along `normal`, starting in `direction`. It slides along what is in the way, as far as it
/// takes, unless that is nearly square to the push.
void shove(MovingBody& body, Vec2 direction, Vec2 normal, Fixed depth) {
    for (int turn = 0; turn < 4 && dot(direction, normal) > 0.05_fx; ++turn) {
        const std::optional<Stop> stop = body.advance(direction * (depth / dot(direction, normal)));
        if (!stop)
            return;
        depth -= dot(stop->offset, normal);
        direction = Terrain::tangent(stop->normal, normal);
        if (dot(direction, normal) < 0.25_fx)
            return;
    }
}

/// How a body that came from `start` must give way to `platform`. The sweep is relative to the platform, so a fast one
/// does not pass through.
std::optional<Push> push_from(const MovingBody& body, Vec2 start, const Obstacle& platform) {
    const Shape hull = body.hull_at(start + platform.moved);
    const Vec2 motion = body.position - start - platform.moved;
    if (!touches(merged(bounds(hull), bounds(hull).moved(motion)), bounds(platform.shape)))
        return {};
    const bool is_one_way = platform.material.is_one_way();
    if (overlaps(hull, platform.shape)) {
        const bool is_still_in = !is_one_way && overlaps(body.hull_at(body.position), platform.shape);
        return is_still_in ? push_out(body.shape(), platform.shape) : std::nullopt;
    }
    const std::optional<Impact> impact = sweep(hull, motion, platform.shape);
    if (!impact || (is_one_way && !stops_from_its_side(platform.shape, platform.material, impact->normal)))
        return {};
    const Vec2 normal = impact->normal;
    const Fixed depth =
        extent_along(platform.shape, normal, body.position) + extent_along(body.shape(), -normal, body.position);
    return Push{normal * depth, normal};
}

/// Lets platforms carry and push the body, and says whether they crush it. `terrain` is null in a top-down game.
/// Moving platforms are no obstacles meanwhile. They push in turns, and one that still has to in the last turn crushes.
bool follow_platforms(MovingBody& body, const Terrain* terrain) {
    Scene& scene = body.scene;
    if (scene.platforms.empty())
        return false;
    const Vec2 start = body.position;
    scene.view = Scene::Platforms::before_their_move;
    const std::optional<Footing> ground = terrain != nullptr ? terrain->footing(start) : std::nullopt;
    scene.view = Scene::Platforms::only_still;
    if (ground && ground->part.platform != nullptr)
        body.glide(ground->part.platform->moved);

    constexpr int last_turn = 4;
    bool is_crushed = false;
    bool was_pushed = true;
    for (int turn = 0; turn <= last_turn && std::exchange(was_pushed, false); ++turn)
        for (const Obstacle& platform : scene.platforms) {
            const std::optional<Push> push =
                scene.counts(platform.material) ? push_from(body, start, platform) : std::nullopt;
            if (!push)
                continue;
            was_pushed = true;
            // Ground lifts straight up, or a rising slope would shed whoever stands on it.
            const bool lifts = terrain != nullptr && terrain->is_ground(push->normal);
            if (turn < last_turn)
                shove(body, lifts ? terrain->up : push->normal, push->normal, dot(push->offset, push->normal));
            else if (!platform.material.is_one_way())
                is_crushed = true;
        }
    scene.view = Scene::Platforms::after_their_move;
    return is_crushed;
}

void move_top_down(Mover& mover, MovingBody& body, Vec2 last_wall) {
    bool is_cornered = false;
    std::optional<Stop> wall = body.glide(mover.velocity, &is_cornered);
    body.settle();
    for (const Vec2 direction : {direction_of(mover.velocity), direction_of(-last_wall)})
        if (!wall)
            wall = body.touch(body.position, direction);
    if (!wall)
        return;
    mover.wall = contact_with(*wall);
    mover.velocity = is_cornered ? Vec2{} : slide(mover.velocity, wall->normal);
}

/// The own motion of a side-on mover: it walks while it has ground, and flies while it has none.
class SideOnMove {
public:
    SideOnMove(Mover& mover, MovingBody& body, const Terrain& terrain)
        : mover_(mover), body_(body), terrain_(terrain), up_(terrain.up), rise_(dot(mover.velocity, up_)),
          run_(abs(dot(mover.velocity, terrain.right))),
          forward_(dot(mover.velocity, terrain.right) < 0 ? -terrain.right : terrain.right), is_rising_(rise_ > hair) {}

    void run() {
        if (mover_.drop_through)
            start_drop();
        Fixed left = run_;
        if (!land())
            left = fly(forward_ * left + up_ * rise_);
        for (int turn = 0; turn < 8 && ground_ && left > 0; ++turn) {
            left = walk(left);
            if (!ground_)
                left = fly(forward_ * left);
        }
        body_.settle();
        land();
        report();
    }

private:
    enum class Below : std::uint8_t { ground, air, unclear };

    /// Puts the hull into the one-way surface below. From there on that surface lets it pass, with no timer.
    void start_drop() {
        const std::optional<Footing> ground = is_rising_ ? std::nullopt : terrain_.footing(body_.position);
        body_.scene.has_one_ways = false;
        if (!ground || !ground->part.material().is_one_way())
            return;
        body_.advance(ground->offset - up_ * (contact_gap / dot(ground->normal, up_)));
        rise_ += min(dot(contact_with(*ground).velocity, up_), 0); // Or a sinking platform would overtake it.
    }

    void stand_on(const Footing& ground) {
        body_.position += ground.offset;
        if (ground.part.material().is_one_way())
            body_.rest_on(ground.part);
        ground_ = ground;
    }

    bool land() {
        ground_.reset();
        if (const std::optional<Footing> ground = is_rising_ ? std::nullopt : terrain_.footing(body_.position))
            stand_on(*ground);
        return ground_.has_value();
    }

    /// Slides through the air. If it lands, it gives the level distance that is left.
    Fixed fly(Vec2 motion) {
        Vec2 attempt = motion;
        for (int turn = 0, stalls = 0; turn < 16 && stalls < 3; ++turn) {
            const std::optional<Stop> stop = body_.advance(attempt);
            if (!stop)
                break;
            motion -= motion * stop->time;
            if (dot(stop->normal, up_) > 0 && land())
                return dot(motion, forward_);
            is_blocked_ = is_blocked_ || is_in_the_way(stop->normal);
            stalls = rough_length(stop->offset) < skin ? stalls + 1 : 0;
            attempt = deflected(motion, stop->normal);
        }
        return 0;
    }

    [[nodiscard]] bool is_in_the_way(Vec2 normal) const {
        return dot(normal, forward_) < 0 && !terrain_.is_ground(normal);
    }

    /// Pressing against a slope that is too steep gains no height, and does not slow a fall.
    [[nodiscard]] Vec2 deflected(Vec2 motion, Vec2 normal) const {
        if (!is_in_the_way(normal) || dot(normal, up_) <= 0)
            return slide(motion, normal);
        const Fixed rise = dot(motion, up_);
        if (rise <= 0)
            return slide(up_ * rise, normal);
        const Vec2 along = Terrain::tangent(normal, up_);
        return along * (rise / dot(along, up_));
    }

    /// Follows the ground for the distance `left`, in strides so short that the body cannot miss a crest. Gives what is
    /// left when the ground ends.
    Fixed walk(Fixed left) {
        const Fixed longest = max(body_.half_size(forward_), left / 64);
        Fixed stride = longest;
        bool may_lengthen = true;
        for (int turn = 0, stalls = 0; turn < 512 && stalls < 4 && left > 0; ++turn) {
            const Vec2 start = body_.position;
            const Fixed wanted = min(left, stride);
            const std::optional<Stop> stop = body_.advance(Terrain::tangent(ground_->normal, forward_) * wanted);
            const Fixed gone = stop ? wanted * stop->time : wanted;
            stalls = stop && rough_length(stop->offset) < skin ? stalls + 1 : 0;
            if (stop && terrain_.is_ground(stop->normal)) {
                ground_ = Footing{*stop, {}};
                left -= gone;
                continue;
            }
            const Below below = come_down(body_.position - start);
            if (below == Below::unclear) {
                body_.position = start;
                stride = gone / 2;
                may_lengthen = false;
                continue;
            }
            left -= gone;
            if (below == Below::air) {
                ground_.reset();
                return left;
            }
            if (std::exchange(may_lengthen, true))
                stride = min(stride * 2, longest);
            if (!stop)
                continue;
            const Fixed climbed = step_up(min(left, longest), stop->normal);
            if (climbed == 0) {
                is_blocked_ = true;
                break;
            }
            left -= climbed;
            stalls = 0;
        }
        return 0;
    }

    /// After a `stride` along the old slope, comes down by as much as a change of slope or a snap accounts for. Lower
    /// ground may follow a short slope or a sheer drop, which only shorter strides can tell apart.
    Below come_down(Vec2 stride) {
        const Fixed run = abs(dot(stride, forward_));
        const Fixed allowed = terrain_.snap_distance + max(dot(stride, up_), 0);
        const std::optional<Footing> ground = terrain_.footing(body_.position, allowed + terrain_.steepest_rise(run));
        if (!ground)
            return Below::air;
        const Fixed descent = run * max(dot(ground->normal, forward_), 0) / dot(ground->normal, up_);
        if (-dot(ground->offset, up_) > allowed + descent + contact_gap && run > contact_gap)
            return Below::unclear;
        stand_on(*ground);
        return Below::ground;
    }

    /// Tries going up, forward and down again. Gives the distance gained, or 0 if that finds no ground.
    Fixed step_up(Fixed wanted, Vec2 riser) {
        const Fixed height = terrain_.step_height;
        if (height == 0)
            return 0;
        const auto reached = [&](Vec2 from, Vec2 motion) {
            const std::optional<Stop> stop = body_.trace(from, motion);
            return from + (stop ? stop->offset : motion);
        };
        const Vec2 raised = reached(body_.position, up_ * height);
        // A short stride would come down on a riser that leans back, so a second try reaches its top.
        const Fixed lean = body_.radius() == 0 && dot(riser, forward_) < -0.5_fx
                               ? height * max(dot(riser, up_), 0) / -dot(riser, forward_)
                               : Fixed(0);
        for (const Fixed stride : {max(wanted, contact_gap), lean + contact_gap}) {
            const Vec2 ahead = reached(raised, forward_ * stride);
            const Fixed gained = dot(ahead - raised, forward_);
            if (gained < mover_tolerance)
                break;
            const std::optional<Footing> ground = terrain_.footing(ahead, dot(raised - body_.position, up_));
            if (ground &&
                dot(ahead + ground->offset - body_.position, up_) + ground->lift <= height + mover_tolerance) {
                body_.position = ahead;
                stand_on(*ground);
                return gained;
            }
            if (lean <= wanted)
                break;
        }
        return 0;
    }

    void report() {
        const Vec2 place = body_.position;
        bool is_against = false;
        for (const Vec2 side : {forward_, -forward_}) {
            const std::optional<Stop> stop =
                body_.touch(place, ground_ ? Terrain::tangent(ground_->normal, side) : side);
            if (!stop || terrain_.is_ground(stop->normal) || (ground_ && ground_->is_perch && !is_blocked_))
                continue;
            is_against = is_against || side == forward_;
            if (!mover_.wall && !terrain_.is_ceiling(stop->normal))
                mover_.wall = contact_with(*stop);
        }
        if (const std::optional<Stop> stop = body_.touch(place, up_); stop && terrain_.is_ceiling(stop->normal))
            mover_.ceiling = contact_with(*stop);
        if (ground_) {
            mover_.ground = contact_with(*ground_);
            mover_.ledge = terrain_.edge_underfoot(ground_->normal);
        } else if (mover_.ledge_reach > 0) {
            mover_.grab = terrain_.corner_in_reach(mover_.ledge_reach);
        }
        const bool stops_rising = ground_ || (mover_.ceiling && rise_ > 0);
        const bool stops_running = is_blocked_ && is_against;
        if (stops_rising || stops_running || mover_.drop_through)
            mover_.velocity = forward_ * (stops_running ? 0 : run_) + up_ * (stops_rising ? 0 : rise_);
    }

    Mover& mover_;
    MovingBody& body_;
    const Terrain& terrain_;
    Vec2 up_;
    Fixed rise_;
    Fixed run_;
    Vec2 forward_;
    bool is_rising_;
    bool is_blocked_ = false;
    std::optional<Footing> ground_;
};

} // namespace

const char* flaw_in(const Mover& mover) {
    constexpr Fixed thinnest = Fixed::ratio(1, 64);
    const Shape& body = mover.body;
    const Vec2 size = body.points().back() - body.points().front();
    if (body.kind() == ShapeKind::box ? min(size.x, size.y) < thinnest : body.radius() < thinnest / 2)
        return "a Mover's body must be a box, a circle or a capsule, and at least 1/64 thick";
    constexpr Vec2 furthest{Stage::max_coordinate, Stage::max_coordinate};
    if (merged(bounds(body), {-furthest, furthest}) != Box{-furthest, furthest})
        return "a Mover's body must be within Stage::max_coordinate of its position";
    if (mover.max_slope < 0 || mover.max_slope > 1.5_fx)
        return "a Mover's max_slope is in radians, from 0 to 1.5";
    if (mover.step_height < 0 || mover.snap_distance < 0 || mover.ledge_reach < 0)
        return "a Mover's step_height, snap_distance and ledge_reach cannot be negative";
    return nullptr;
}

} // namespace stages

void move(Mover& mover, const Stage& stage, std::span<const Obstacle> platforms) {
    const char* flaw = stages::flaw_in(mover);
    REPRISE_EXPECTS_OR_FAULT(flaw == nullptr, flaw);
    const Vec2 last_wall = mover.wall.normal;
    mover.ground = mover.wall = mover.ceiling = {};
    mover.ledge = mover.grab = {};
    stages::MovingBody body(mover.body, mover.position, {stage, mover.layers.collides_with, platforms});
    if (!body.escape(stages::direction_of(mover.up))) {
        mover.crushed = true;
        mover.velocity = {};
    } else if (mover.up == Vec2{}) {
        body.scene.has_one_ways = !mover.drop_through;
        mover.crushed = stages::follow_platforms(body, nullptr);
        stages::move_top_down(mover, body, last_wall);
    } else {
        const stages::Terrain terrain(mover, body);
        mover.crushed = stages::follow_platforms(body, &terrain);
        stages::SideOnMove(mover, body, terrain).run();
    }
    mover.moved = body.position - mover.position;
    mover.position = body.position;
    mover.drop_through = false;
}

} // namespace reprise::space
