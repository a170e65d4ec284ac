#pragma once

#include <reprise/sim.hpp>

// A tiny game for any number of players. Every input leaves a mark for good, and no state or input makes it overflow.
namespace beacons {

using namespace reprise;

enum class Stance : std::uint8_t { calm, wary, bold };
REPRISE_ENUM(Stance, calm, wary, bold);

struct Controls {
    bool fire = false;
    std::uint32_t stride = 0; // After padding.
    Stance stance = Stance::calm;
};
REPRISE_FIELDS(Controls, fire, stride, stance);

struct Signal {
    std::uint16_t code = 0;
    bool urgent = false;
};
REPRISE_FIELDS(Signal, code, urgent);

struct Coast {
    std::uint32_t tide = 1;
    String name = "north";
};
REPRISE_FIELDS(Coast, tide, name);

struct Keeper {
    int player = 0;
    std::uint32_t trail = 0;
    std::uint32_t oil = 0;
    std::uint32_t absences = 0;
};
REPRISE_FIELDS(Keeper, player, trail, oil, absences);

struct Flare {
    Vector<std::uint32_t> path;
    float glow = 1;
};
REPRISE_FIELDS(Flare, path, glow);

struct Logbook {
    Map<std::uint16_t, std::uint32_t> signals;
};
REPRISE_FIELDS(Logbook, signals);

struct Fired {
    int player = 0;
};
REPRISE_FIELDS(Fired, player);

/// Stands for a difference between two machines, on the tick `at`.
struct Quirk {
    Tick at = -1;
};

struct Keep {
    Entities entities;
    Input<Controls> input;
    Events<Signal> signals;
    Setup<Coast> coast;
    Random random;
    Cues<Fired> fired;
    Views views;
    WriteResource<Logbook> logbook;
    Group<Entity, Write<Keeper>> keepers;

    void initialize() {
        for (int player = 0; player < input.count(); ++player)
            entities.create(Keeper{player, random->between(0U, 999U)});
    }
    void run() {
        for (auto [entity, keeper] : keepers) {
            const Controls& held = input[keeper.player];
            keeper.trail = keeper.trail * 31 + held.stride * coast->tide + static_cast<std::uint32_t>(held.stance);
            keeper.absences += input.connected(keeper.player) ? 0 : 1;
            if (held.fire)
                fire(entity, keeper);
        }
        for (auto [player, signal] : signals)
            logbook->signals[static_cast<std::uint16_t>(signal.code % 8)] += signal.urgent ? player + 2 : 1;
    }
    void fire(Entity owner, const Keeper& keeper) const {
        const Entity flare = entities.create(Flare{{keeper.trail, random->between(0U, 9U)}});
        entities.set_parent(flare, owner);
        entities.freeze(flare, 2);
        views.show<Flare>(flare, static_cast<std::uint64_t>(keeper.player));
        fired.emit({keeper.player}, static_cast<std::uint64_t>(keeper.player));
    }
};
REPRISE_SYSTEM(Keep, entities, input, signals, coast, random, fired, views, logbook, keepers);

struct Burn {
    Entities entities;
    CurrentTick tick;
    Immutable<Quirk> quirk;
    Group<Entity, Read<Flare>> flares;
    Group<Write<Keeper>> keepers;

    void run() {
        for (auto [entity, flare] : flares)
            if (entities.clock(entity) >= 12)
                entities.destroy(entity);
        if (*tick == quirk->at)
            for (auto [keeper] : keepers)
                keeper.oil += keeper.player == 1 ? 7 : 0;
    }
};
REPRISE_SYSTEM(Burn, entities, tick, quirk, flares, keepers);

inline Game game() {
    return {"beacons", Schedule().add<Keep, Burn>()};
}

inline Content content(Quirk quirk = {}) {
    Content made;
    made.add("quirk", quirk, "It stands for a bug, so its hash never changes.").value();
    return made;
}

/// Changes a player's input now and then.
inline void fidget(RandomGenerator& random, int player, TickInput& input) {
    auto& held = input.held<Controls>(player);
    held.fire = random.below(24) == 0;
    if (random.below(8) == 0)
        held = {false, random.between(0U, 70000U), static_cast<Stance>(random.below(3))};
    const Signal signal{static_cast<std::uint16_t>(random.below(999)), random.below(2) == 0};
    if (random.below(30) == 0)
        REPRISE_EXPECTS(input.add_event(player, signal), "there is room for an event");
}

} // namespace beacons
