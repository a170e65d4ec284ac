// Raises the alarm, and ends an attempt when the intruder is caught or through the gate.
#include "gate/rules/crowd.hpp"
#include "gate/rules/map.hpp"
#include "gate/rules/parts.hpp"

namespace gate {
namespace {

/// How far from the intruder's middle a guard's edge may be to seize him.
Fixed reach_of(Weapon weapon) {
    return weapon == Weapon::ready ? 0.8_fx : 0.5_fx;
}

struct Referee {
    Setup<Settings> settings;
    WriteResource<Attempt> attempt;
    WriteResource<Score> score;
    Local<bool> was_alarmed;
    actor::Actors actors;
    actor::Possession possession;
    Read<Body> bodies;
    Read<Guard> guards;
    Crowd crowd;
    Cues<Play> sounds;
    CurrentTick tick;

    void react(const ChasersChanged& changed) { attempt->chasers += changed.by; }

    void run() {
        const bool alarmed = attempt->chasers > 0;
        if (!std::exchange(*was_alarmed, alarmed) && alarmed && !attempt->possessed)
            sounds.emit({Sound::alarm});
        if (attempt->stage != Stage::sneaking)
            return;
        const Vec2 place = bodies[attempt->intruder].position;
        if (place.y > Map(*settings).size().y + Map::wall_thickness)
            end(Stage::through, score->through, Sound::through);
        else if (is_seized(place))
            end(Stage::caught, score->caught, Sound::caught);
    }

    [[nodiscard]] bool is_seized(Vec2 place) const {
        bool seized = false;
        crowd.each_in({place, reach_of(Weapon::ready)}, [&](Entity guard, const Body& body) {
            if (guard != attempt.read().possessed && actors[guard].in("chase") &&
                distance(body.position, place) < body_radius + reach_of(guards[guard].weapon))
                seized = true;
        });
        return seized;
    }

    void end(Stage outcome, int& count, Sound sound) const {
        attempt->stage = outcome;
        attempt->since = *tick;
        attempt->possessed = {};
        possession.detach(attempt->pilot);
        ++count;
        sounds.emit({sound});
    }
};
REPRISE_SYSTEM(Referee, settings, attempt, score, was_alarmed, actors, possession, bodies, guards, crowd, sounds, tick);

} // namespace

void schedule_referee(Schedule& schedule) {
    schedule.add<Referee>();
}

} // namespace gate
