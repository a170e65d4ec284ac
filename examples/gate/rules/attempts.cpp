// Builds the map, plays the opening, and starts each attempt with the same guards and a ghost of the last.
#include <reprise/actor/ghost.hpp>
#include <reprise/ai/agent.hpp>
#include <reprise/nav/seeker.hpp>

#include "gate/rules/gear.hpp"
#include "gate/rules/map.hpp"
#include "gate/rules/parts.hpp"
#include "gate/rules/pilot.hpp"

namespace gate {
namespace {

constexpr Tick pause_after_attempt = 90;

struct Attempts {
    Setup<Settings> settings;
    WriteResource<Attempt> attempt;
    WriteResource<Planting> planting;
    Entities entities;
    actor::Possession possession;
    script::Scripts scripts;
    Group<Entity, AnyOf<Body, Pebble>> cast;
    Random random; ///< Guards are posted from a copy, so each attempt has the same posts.
    CurrentTick tick;

    void initialize() {
        const Map map(*settings);
        planting->seed = static_cast<std::uint64_t>(random->unit().raw());
        for (int court = 0; court < map.courts(); ++court)
            for (const space::Box& box : map.walls(court, planting.read()))
                entities.create(Wall{box});
        post_guards();

        attempt->start = {map.hatch()};
        attempt->pilot = entities.create(Pilot{});
        attempt->intruder = create_intruder(false);
        possession.attach(attempt->pilot, attempt->intruder);
        entities.add(attempt->intruder, actor::Cutscene{Ref<actor::Timeline>(opening_file)});
        possession.push(attempt->intruder, attempt->intruder);
    }

    void run() {
        if (attempt.read().stage < Stage::caught || *tick < attempt.read().since + pause_after_attempt)
            return;
        for (const auto [entity] : cast)
            entities.destroy(entity);
        entities.destroy(attempt->ghost_tape);
        post_guards();

        *attempt = {.stage = Stage::sneaking,
                    .since = *tick,
                    .pilot = attempt->pilot,
                    .intruder = create_intruder(false),
                    .ghost = create_intruder(true),
                    .ghost_tape = attempt->tape,
                    .start = attempt->start};
        possession.attach(attempt->pilot, attempt->intruder);
        entities.add(attempt->ghost, actor::Ghost{attempt->ghost_tape});
        possession.attach(attempt->ghost, attempt->ghost);
    }

    [[nodiscard]] Entity create_intruder(bool is_ghost) const {
        const Entity intruder = entities.create(actor::Actor{}, fsm::Machine(intruder_instructions),
                                                attempt.read().start, Intruder{.is_ghost = is_ghost});
        equip(scripts, intruder);
        return intruder;
    }

    void post_guards() const {
        const Map map(*settings);
        RandomGenerator roster = random.read();
        for (int index = 0; index < map.guards(); ++index) {
            const Duty duty = map.duty(index, roster);
            const Vec2 place = lerp(duty.before_gate, duty.far_end, roster.unit());
            const Vec2 destination = roster.chance(0.5_fx) ? duty.far_end : duty.before_gate;
            const Entity guard = entities.create(actor::Actor{}, fsm::Machine(guard_instructions),
                                                 Body{place, {destination.x < place.x ? -1 : 1, 0}},
                                                 Guard{.destination = destination}, duty, nav::Seeker(), Perceived{},
                                                 ai::Agent(index % 3 == 1 ? hound_mind : sentry_mind), Suspicion{});
            possession.attach(guard, guard);
        }
    }
};
REPRISE_SYSTEM(Attempts, settings, attempt, planting, entities, possession, scripts, cast, random, tick);

/// Starts the tape on the tick when the player gains the intruder, whether from the opening or in a new attempt.
struct Taping {
    WriteResource<Attempt> attempt;
    Entities entities;
    actor::Possession possession;
    script::Scripts scripts;
    Read<Body> bodies;
    CurrentTick tick;

    void run() {
        const Attempt& now = attempt.read();
        if (now.tape || (now.stage == Stage::opening && !possession.actor_of(now.pilot)))
            return;
        if (now.stage == Stage::opening)
            equip(scripts, now.intruder); // His ghost will start with a full sling, so he must too.
        attempt->stage = Stage::sneaking;
        attempt->since = *tick;
        attempt->start = bodies[now.intruder];
        attempt->tape = entities.create(actor::Recording{});
        entities.add(now.intruder, actor::Recorded{now.tape});
    }
};
REPRISE_SYSTEM(Taping, attempt, entities, possession, scripts, bodies, tick);

} // namespace

void schedule_attempts(Schedule& schedule) {
    schedule.add<Attempts>();
}

void schedule_recording(Schedule& schedule) {
    schedule.add<Taping, actor::Recorders>();
}

} // namespace gate
