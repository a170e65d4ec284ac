// Fighters slide along walls and off one another; bolts fly until they meet something.
#include "map.hpp"
#include "parts.hpp"

namespace arena {
namespace {

constexpr Fixed bolt_speed = 0.5_fx;

struct Walking {
    ReadEntities entities;
    Group<Entity, Read<Fighter>, Write<Body>> fighters;

    void run() const {
        for (const auto [entity, fighter, body] : fighters) {
            if (fighter.health == 0 || entities.frozen(entity))
                continue;
            space::Circle shape{body.position + body.velocity, fighter_radius};
            const auto keep_out_of = [&](const auto& obstacle) {
                if (const auto push = space::push_out(shape, obstacle))
                    shape = shape.moved(push->offset);
            };
            for (const auto [other, rival, rival_body] : fighters)
                if (other != entity && rival.health > 0)
                    keep_out_of(space::Circle{rival_body.position, fighter_radius});
            for (const space::Box& wall : walls)
                keep_out_of(wall);
            body.position = shape.center;
        }
    }
};
REPRISE_SYSTEM(Walking, entities, fighters);

struct Bolts {
    Entities entities;
    Group<Entity, Read<Bolt>, Write<Body>> bolts;
    Group<Entity, Read<Fighter>, Read<Body>> fighters;
    fsm::Machines<FighterSelf> machines;
    Cues<Effect> effects;

    void react(const Fired& fired) const {
        if (const auto row = fighters.find(fired.shooter)) {
            const auto [shooter, fighter, body] = *row;
            entities.create(Bolt{shooter, fighter.player}, Body{body.position, fighter.aim * bolt_speed});
            announce(effects, Happening::shot, fighter, body.position + fighter.aim);
        }
    }

    void run() const {
        for (const auto [entity, bolt, body] : bolts) {
            const space::Circle shape{body.position, bolt_radius};
            const Vec2 motion = body.velocity;
            Fixed soonest = 2;
            Entity victim;
            const auto meet = [&](const auto& obstacle, Entity owner) {
                if (const auto impact = space::sweep(shape, motion, obstacle); impact && impact->time < soonest) {
                    soonest = impact->time;
                    victim = owner;
                }
            };
            for (const space::Box& wall : walls)
                meet(wall, {});
            for (const auto [target, fighter, target_body] : fighters)
                if (target != bolt.shooter && fighter.health > 0)
                    meet(space::Circle{target_body.position, fighter_radius}, target);

            body.position += motion;
            if (victim)
                machines.deliver(victim, Struck{bolt.shooter});
            if (soonest <= 1)
                entities.destroy(entity);
        }
    }
};
REPRISE_SYSTEM(Bolts, entities, bolts, fighters, machines, effects);

} // namespace

void schedule_motion(Schedule& schedule) {
    schedule.add<Walking, Bolts>();
}

} // namespace arena
