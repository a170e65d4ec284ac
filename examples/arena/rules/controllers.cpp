// Who drives each fighter: his player, or a stand-in for as long as that player is away.
#include "parts.hpp"
#include "tactics.hpp"

namespace arena {
namespace {

void steer(actor::Seat seat, const Controls& held, const Controls& before) {
    seat.send(Steer{held.move, held.aim, held.fire}, {.replace = true});
    if (held.dash && !before.dash)
        seat.send(Dash{}, {.expiry = 8}); // A press that comes a little early still counts.
}

struct Sight {
    Group<Entity, Read<Fighter>, Read<Body>> fighters;
    Group<Entity, Read<Pickup>> pickups;
    CurrentTick tick;
};
REPRISE_BUNDLE(Sight, fighters, pickups, tick);

struct StandIn {
    using Senses = Sight;
    Seat player;

    void decide(actor::Seat seat, const Sight& sight) const {
        steer(seat, plan(player, *sight.tick, sight.fighters, sight.pickups), {});
    }
};
REPRISE_FIELDS(StandIn, player);

struct Seating {
    Entities entities;
    Players players;
    actor::Possession possession;
    Group<Entity, Read<Fighter>> fighters;
    Local<std::array<Entity, seats>> stand_ins;

    void initialize() const {
        for (int player = 0; player < seats; ++player) {
            const Entity fighter = entities.create(actor::Actor{}, fsm::Machine(fighter_states), Body{corners[player]},
                                                   Fighter{.player = player, .aim = normalize(-corners[player])});
            possession.attach(entities.create(actor::Player{player}), fighter);
        }
    }

    void run() const {
        for (const auto [entity, fighter] : fighters) {
            const Entity stand_in = stand_ins.read()[fighter.player];
            if (players.connected(fighter.player)) {
                entities.destroy(stand_in);
            } else if (!entities.alive(stand_in)) {
                const Entity created = entities.create(StandIn{fighter.player});
                (*stand_ins)[fighter.player] = created;
                possession.push(created, entity);
            }
        }
    }
};
REPRISE_SYSTEM(Seating, entities, players, possession, fighters, stand_ins);

} // namespace

void schedule_controllers(Schedule& schedule) {
    schedule.add<Seating, actor::PlayerControllers<Controls, steer>, actor::Controllers<StandIn>>();
}

} // namespace arena
