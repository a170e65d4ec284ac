// Sets the stage, moves the lift, knocks out whoever leaves the bounds, and ends and restarts the match.
#include "parts.hpp"

namespace brawl {
namespace {

struct Lift {
    Entities entities;
    Group<Write<space::Platform>> platforms;
    Immutable<space::Stage> stage;
    CurrentTick tick;

    void initialize() const {
        const space::StageObject& path = (*stage)["lift"];
        const Fixed half = path.properties.number("width") / 2;
        entities.create(space::Platform{
            .position = path.along(0), .shape = space::Box{{-half, -8}, {half, 0}}, .material = {.one_way = {0, 1}}});
    }

    void run() const {
        const space::StageObject& path = (*stage)["lift"];
        for (auto [platform] : platforms)
            platform.velocity = path.along(path.properties.number("speed") * (*tick + 1)) - platform.position;
    }
};
REPRISE_SYSTEM(Lift, entities, platforms, stage, tick);

struct Referee {
    Entities entities;
    Group<Entity, Read<Fighter>> fighters;
    fsm::Machines<FighterSelf> machines;
    WriteResource<Outcome> outcome;
    Immutable<space::Stage> stage;
    Setup<Rules> rules;
    Players players;
    CurrentTick tick;

    static constexpr Tick pause = 240;

    void initialize() const {
        entities.create(space::Sensor{.shape = (*stage)["bounds"].bounds()});
        begin_match();
    }

    void run() const {
        if (!outcome.read().over)
            judge();
        else if (*tick - pause >= outcome.read().ended_at)
            begin_match();
    }

    void react(const space::SensorExited& exit) const {
        if (entities.alive(exit.visitor) && machines.in(exit.visitor, "alive") && !outcome.read().over)
            machines.transit(exit.visitor, "out");
    }

    void begin_match() const {
        *outcome = {};
        for (const auto [entity, fighter] : fighters)
            entities.destroy(entity);
        for (int player = 0; player < std::min(players.count(), seats); ++player) {
            const Vec2 start = (*stage)["start" + std::to_string(player + 1)].position;
            entities.create(Fighter{.player = player, .stocks = static_cast<int>(rules->stocks)}, mover_at(start),
                            space::Pose{.mirrored = start.x > (*stage)["return"].position.x},
                            space::HurtShape{space::Capsule{{0, 12}, {0, fighter_height - 12}, 12}},
                            fsm::Machine(fighter_states), Hands{}, Bot{}, nav::Seeker(ways));
        }
    }

    void judge() const {
        int left = 0;
        Seat last;
        for (const auto [entity, fighter] : fighters) {
            if (fighter.stocks > 0) {
                ++left;
                last = fighter.player;
            }
        }
        if (left <= 1)
            *outcome = {.over = true, .draw = left == 0, .winner = last, .ended_at = *tick};
    }
};
REPRISE_SYSTEM(Referee, entities, fighters, machines, outcome, stage, rules, players, tick);

} // namespace

void schedule_match(Schedule& schedule) {
    schedule.add<Referee, Lift>();
}

} // namespace brawl
