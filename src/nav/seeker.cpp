// Following a path. system.cpp has the other half of a seeker: getting one.
#include <reprise/nav/seeker.hpp>

#include <algorithm>
#include <utility>

namespace reprise::nav {
namespace {

/// On a slope each step covers only a part of what is left, so a character would never get there exactly.
constexpr Fixed close_enough = Fixed::ratio(1, 128);

bool is_between(Fixed value, Fixed a, Fixed b) {
    return value >= min(a, b) - close_enough && value <= max(a, b) + close_enough;
}

bool is_same_direction(Vec2 a, Vec2 b) {
    return distance(normalize(a), normalize(b)) <= Fixed::from_raw(16);
}

} // namespace

using detail::SearchTurn;

void Seeker::go_to(Vec2 goal, Fixed within) {
    ++orders_;
    within_ = within;
    if (is_under_way() && goal == goal_)
        return;
    goal_ = goal;
    if (!is_under_way())
        trip_ = Trip::searching;
    // One that is in line keeps its place, or a goal that moves on every tick would never be served.
    if (turn_ == SearchTurn::none)
        turn_ = SearchTurn::wanted;
}

void Seeker::stop() {
    end(Trip::none);
}

void Seeker::replan() {
    if (!is_under_way())
        return;
    if (turn_ != SearchTurn::queued)
        turn_ = SearchTurn::wanted;
    keep_waypoints(0);
}

std::span<const Waypoint> Seeker::path() const {
    return std::span(path_).subspan(std::min<std::size_t>(next_, path_.size()));
}

void Seeker::end(Trip outcome) {
    trip_ = outcome;
    turn_ = SearchTurn::none;
    path_.clear();
    next_ = 0;
}

/// Cuts the path short, for a seeker that will search again.
void Seeker::keep_waypoints(std::size_t count) {
    if (count < path().size())
        path_.resize(next_ + count);
    trip_ = path().empty() ? Trip::searching : Trip::moving;
}

/// Now that the position is known, it ends a trip that is over, or asks for the search that is wanted.
void Seeker::settle() {
    if ((path().empty() && turn_ == SearchTurn::none) || position_ == goal_ ||
        (within_ > 0 && distance(position_, goal_) <= within_))
        return end(Trip::arrived);
    if (path().empty())
        trip_ = Trip::searching;
    if (turn_ == SearchTurn::wanted)
        turn_ = SearchTurn::asked;
}

Vec2 Seeker::follow(Vec2 position, Fixed speed) {
    if (!is_under_way())
        return {};
    position_ = position;
    // The motion is one straight line, so it passes waypoints in a row but stops at a corner.
    for (; !path().empty(); ++next_) {
        const Vec2 waypoint = path().front().position;
        if (position_ != position && !is_same_direction(position_ - position, waypoint - position))
            break;
        position_ = move_toward(position, waypoint, speed);
        if (position_ != waypoint)
            break;
    }
    settle();
    return position_ - position;
}

Steering Seeker::steer(Vec2 position, Footing footing) {
    const Vec2 before = std::exchange(position_, position);
    const bool has_landed = std::exchange(in_air_, !footing.on_ground) && footing.on_ground;
    if (footing.on_ground)
        air_jumps_ = 0;
    // In the air a character can neither stop nor change its plan.
    if (footing.on_ground && is_under_way()) {
        if (has_landed)
            land(before);
        pass_walks(has_landed ? position : before);
        settle();
    }
    const std::span<const Waypoint> ahead = path();
    if (ahead.empty())
        return {};

    // It heads for the end of a straight walk, so that it does not slow down at each waypoint.
    std::size_t last = 0;
    while (last + 1 < ahead.size() && ahead[last].travel == Travel::walk && ahead[last + 1].travel == Travel::walk &&
           sign(ahead[last + 1].position.x - ahead[last].position.x) == sign(ahead[0].position.x - position.x))
        ++last;
    Steering steering{ahead[last].position.x - position.x};
    if (footing.on_ground) {
        steering.jump = ahead[0].travel == Travel::jump;
        steering.drop = ahead[0].travel == Travel::drop;
    } else if (!footing.rising && air_jumps_ < ahead[0].air_jumps) {
        steering.jump = true;
        ++air_jumps_;
    }
    return steering;
}

void Seeker::land(Vec2 before) {
    if (!path().empty() && distance(position_, path().front().position) <= distance(position_, before) + close_enough)
        path_[next_] = {path().front().position}; // It walks the rest.
    else
        replan();
}

void Seeker::pass_walks(Vec2 before) {
    // A new path begins at the nearest node, which may lie just behind.
    if (const auto ahead = path(); next_ == 0 && ahead.size() > 1 && ahead[0].travel == Travel::walk &&
                                   ahead[1].travel == Travel::walk &&
                                   is_between(position_.x, ahead[0].position.x, ahead[1].position.x))
        ++next_;
    while (!path().empty() && path().front().travel == Travel::walk &&
           is_between(path().front().position.x, before.x, position_.x))
        ++next_;
}

} // namespace reprise::nav
