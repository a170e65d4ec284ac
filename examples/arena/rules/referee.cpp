// Ends a round when one fighter leads with enough knockouts, and begins the next after a pause.
#include "parts.hpp"

namespace arena {
namespace {

struct Referee {
    Group<Entity, Write<Fighter>> fighters;
    WriteResource<Outcome> outcome;
    fsm::Machines<FighterSelf> machines;
    Setup<Rules> rules;
    CurrentTick tick;

    static constexpr Tick pause = 240;

    void run() const {
        if (!outcome.read().won)
            judge();
        else if (*tick - pause >= outcome.read().won_at)
            begin_round();
    }

    /// While two share the lead, play goes on.
    void judge() const {
        int best = rules->knockouts - 1;
        Seat leader;
        bool leads_alone = false;
        for (const auto [entity, fighter] : fighters) {
            if (fighter.score < best)
                continue;
            leads_alone = fighter.score > best;
            leader = fighter.player;
            best = fighter.score;
        }
        if (leads_alone)
            *outcome = {true, leader, *tick, outcome.read().pickups_taken};
    }

    void begin_round() const {
        *outcome = {};
        for (const auto [entity, fighter] : fighters) {
            fighter.score = 0;
            machines.transit(entity, "standing");
        }
    }
};
REPRISE_SYSTEM(Referee, fighters, outcome, machines, rules, tick);

} // namespace

void schedule_referee(Schedule& schedule) {
    schedule.add<Referee>();
}

} // namespace arena
