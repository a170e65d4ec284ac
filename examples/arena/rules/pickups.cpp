// Pickups appear on free pads, and go to the nearest fighter who touches them.
#include "map.hpp"
#include "parts.hpp"

namespace arena {
namespace {

struct Supply {
    Entities entities;
    Group<Read<Pickup>> pickups;
    Setup<Rules> rules;
    CurrentTick tick;
    Random random;
    Views views;

    void run() const {
        if ((*tick + 1) % rules->pickup_every != 0)
            return;
        const std::uint64_t pad = random->below(pads.size());
        const auto gift = static_cast<Gift>(random->below(3));
        for (const auto [pickup] : pickups)
            if (pickup.position == pads[pad])
                return;
        views.show<Pickup>(entities.create(Pickup{gift, pads[pad]}), pad);
    }
};
REPRISE_SYSTEM(Supply, entities, pickups, rules, tick, random, views);

struct Collecting {
    Entities entities;
    Group<Entity, Read<Pickup>> pickups;
    Group<Entity, Read<Fighter>, Read<Body>> candidates;
    Write<Fighter> fighters;
    script::Scripts scripts;
    WriteResource<Outcome> outcome;
    Cues<Effect> effects;

    void run() const {
        for (const auto [entity, pickup] : pickups) {
            Entity taker;
            Fixed nearest = fighter_radius + pickup_radius;
            for (const auto [candidate, fighter, body] : candidates) {
                if (const Fixed gap = distance(body.position, pickup.position); gap < nearest && fighter.health > 0) {
                    nearest = gap;
                    taker = candidate;
                }
            }
            if (taker) {
                give(pickup, taker);
                entities.destroy(entity);
            }
        }
    }

    void give(const Pickup& pickup, Entity taker) const {
        switch (pickup.gift) {
        case Gift::health: fighters[taker].health = full_health; break;
        case Gift::rapid_fire: scripts.start(taker, rapid_fire); break;
        case Gift::shield: scripts.start(taker, shield); break;
        }
        ++outcome->pickups_taken;
        announce(effects, Happening::pickup, fighters.read()[taker], pickup.position);
    }
};
REPRISE_SYSTEM(Collecting, entities, pickups, candidates, fighters, scripts, outcome, effects);

} // namespace

void schedule_pickups(Schedule& schedule) {
    schedule.add<Supply, Collecting>();
}

} // namespace arena
