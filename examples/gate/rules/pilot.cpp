#include "gate/rules/pilot.hpp"

#include <reprise/actor/controller.hpp>

#include "gate/rules/crowd.hpp"
#include "gate/rules/parts.hpp"
#include "gate/rules/terrain.hpp"

namespace gate {
namespace {

constexpr Fixed possession_range = 10;
/// The cosine of the widest angle between the aim and a guard who is aimed at.
constexpr Fixed aiming_cosine = 0.94_fx;

/// Moves the pilot into the guard who is aimed at, and back. His own mind waits beneath it on his stack.
struct Possessing {
    Input<Held> input;
    Local<bool> was_held;
    WriteResource<Attempt> attempt;
    WriteResource<Score> score;
    actor::Possession possession;
    Read<Body> bodies;
    Sightlines sightlines;
    Crowd crowd;
    Cues<Play> sounds;

    void run() {
        const bool held = input[0].pad.any(possess_key);
        const bool pressed = !std::exchange(*was_held, held) && held;
        const bool may_aim = attempt->stage == Stage::sneaking && !attempt->possessed;
        attempt->aimed_at = may_aim ? guard_aimed_at() : Entity{};
        if (!pressed || (!attempt->aimed_at && !attempt->possessed))
            return;
        attempt->possessed = std::exchange(attempt->aimed_at, {});
        possession.push(attempt->pilot, attempt->possessed ? attempt->possessed : attempt->intruder);
        ++score->swaps;
        sounds.emit({Sound::swap});
    }

    [[nodiscard]] Entity guard_aimed_at() const {
        const Vec2 eye = bodies[attempt.read().intruder].position;
        const Vec2 aim = normalize(input[0].aim);
        Entity best;
        Fixed best_cosine = aiming_cosine;
        crowd.each_in({eye, possession_range}, [&](Entity guard, const Body& body) {
            const Fixed cosine = dot(aim, normalize(body.position - eye));
            if ((cosine > best_cosine || (cosine == best_cosine && guard < best)) &&
                sightlines.is_clear(eye, body.position)) {
                best = guard;
                best_cosine = cosine;
            }
        });
        return best;
    }
};
REPRISE_SYSTEM(Possessing, input, was_held, attempt, score, possession, bodies, sightlines, crowd, sounds);

} // namespace

Vec2 direction_of(input::Pad pad) {
    const auto axis = [&](input::Pad minus, input::Pad plus) {
        return (pad.any(plus) ? 1 : 0) - (pad.any(minus) ? 1 : 0);
    };
    return normalize(Vec2{axis(input::keys::left, input::keys::right), axis(input::keys::down, input::keys::up)});
}

void Pilot::possessed(actor::Seat seat, const Senses& senses) {
    before = senses.input[0].pad & input::keys::buttons;
    has_drawn = false;
    released(seat, senses); // Whoever drove before may have left him walking.
}

void Pilot::decide(actor::Seat seat, const Senses& senses) {
    const Held& held = senses.input[0];
    const Body& body = senses.bodies[seat.actor()];
    const Vec2 direction = direction_of(held.pad);
    const bool turned = direction != direction_of(before);
    const bool is_guard = senses.guards.has(seat.actor());
    const auto pressed = [&](input::Pad key) { return held.pad.any(key) && !before.any(key); };

    // A guard has no command to walk. He is led by making him notice something just ahead.
    if (is_guard && (turned || direction != Vec2{}))
        seat.send(Notice{body.position + direction * 1.5_fx});
    if (!is_guard && turned)
        seat.send(Walk{direction});
    if (!is_guard && pressed(leap_key))
        seat.send(Leap{}, {.expiry = 6});
    if (!is_guard && pressed(throw_key)) {
        seat.send(Draw{});
        has_drawn = true;
    }
    if (held.aim != Vec2{})
        last_aim = held.aim;
    if (!held.pad.any(throw_key) && std::exchange(has_drawn, false))
        seat.send(Throw{last_aim});
    if (held.aim != Vec2{} && dot(normalize(held.aim), body.facing) < 0.995_fx && !(is_guard && direction != Vec2{}))
        seat.send(Face{held.aim});
    before = held.pad;
}

void Pilot::released(actor::Seat seat, const Senses& senses) const {
    if (senses.guards.has(seat.actor()))
        return;
    seat.send(Walk{});
    seat.send(Lower{});
}

void schedule_pilot(Schedule& schedule) {
    schedule.add<Possessing, actor::Controllers<Pilot>>();
}

} // namespace gate
