#pragma once

#include <reprise/core/vec.hpp>
#include <reprise/input/pad.hpp>
#include <reprise/sim.hpp>

// A small game that uses every kind of input.
namespace archery {

using namespace reprise;

struct Controls {
    input::Pad pad;
    Vec2 aim;
    bool sprint = false;
};
REPRISE_FIELDS(Controls, pad, aim, sprint);

struct Wager {
    int coins = 1;
    bool bluff = false;
};
REPRISE_FIELDS(Wager, coins, bluff);

struct Range {
    Fixed wind;
    String name = "meadow";
};
REPRISE_FIELDS(Range, wind, name);

struct Archer {
    int player = 0;
    Vec2 position;
    int coins = 0;
    int absences = 0;
};
REPRISE_FIELDS(Archer, player, position, coins, absences);

struct Arrow {
    Vec2 position;
    Vec2 velocity;
};
REPRISE_FIELDS(Arrow, position, velocity);

/// Stands for a difference between two machines, from the tick `from` on.
struct Quirk {
    Tick from = 1 << 30;
};

struct Shoot {
    Entities entities;
    Input<Controls> input;
    Events<Wager> wagers;
    Random random;
    Group<Write<Archer>> archers;

    void initialize() {
        for (int player = 0; player < input.count(); ++player)
            entities.create(Archer{player, {random->between(0, 9), 0}});
    }
    void run() {
        for (auto [archer] : archers) {
            const Controls& held = input[archer.player];
            archer.position.x += held.pad.any(input::keys::right) ? (held.sprint ? 2 : 1) : 0;
            archer.absences += input.connected(archer.player) ? 0 : 1;
            if (held.pad.any(input::keys::lp))
                entities.create(Arrow{archer.position, held.aim});
            for (auto [player, wager] : wagers)
                archer.coins += player == archer.player && !wager.bluff ? wager.coins : 0;
        }
    }
};
REPRISE_SYSTEM(Shoot, entities, input, wagers, random, archers);

struct Fly {
    Entities entities;
    Setup<Range> range;
    CurrentTick tick;
    Immutable<Quirk> quirk;
    Group<Entity, Write<Arrow>> arrows;
    Group<Write<Archer>> archers;

    void run() {
        for (auto [entity, arrow] : arrows) {
            arrow.position += arrow.velocity + Vec2{range->wind, 0};
            if (entities.clock(entity) == 20)
                entities.destroy(entity);
        }
        if (*tick == quirk->from)
            std::get<0>(*archers.begin()).coins += 1000;
    }
};
REPRISE_SYSTEM(Fly, entities, range, tick, quirk, arrows, archers);

inline Game game() {
    return {"archery", Schedule().add<Shoot, Fly>()};
}

inline Content content(Quirk quirk = {}) {
    Content made;
    made.add("quirk", quirk, "It stands for a bug, so its hash never changes.").value();
    return made;
}

} // namespace archery
