#include <reprise/actor/cutscene.hpp>

#include "actor/inside.hpp"

namespace reprise::actor {

std::span<const Timeline::Step> Timeline::steps() const {
    return steps_;
}

void Cutscene::decide(Seat seat, const Senses& senses) {
    const Timeline* script = senses.content->find(timeline);
    if (script == nullptr) {
        senses.faults.report(
            detail::format("the content has no timeline {}", json_quote(timeline.to_stored(*senses.content))));
        return seat.leave();
    }
    // The last tick's informs can answer only what the cutscene did before this tick.
    std::span<const Inform> unheard = step != 0 || waited != 0 ? seat.actor().informs() : std::span<const Inform>();
    const auto hear = [&](std::uint64_t type) {
        const auto found = std::find_if(unheard.begin(), unheard.end(),
                                        [&](const Inform& inform) { return inform.payload.type_id() == type; });
        if (found == unheard.end())
            return false;
        unheard = {found + 1, unheard.end()};
        return true;
    };

    for (; step < script->steps().size(); ++step, waited = 0) {
        const Timeline::Step& now = script->steps()[step];
        if ((now.ticks != 0 && waited >= now.ticks) || (now.inform != 0 && hear(now.inform)))
            continue;
        if (now.command.type_id() != 0) {
            seat.send(now.command, now.options);
            unheard = {};
        }
        if (now.ticks != 0 || now.inform != 0) {
            waited = now.ticks != 0 ? waited + 1 : 1;
            return;
        }
    }
    seat.leave();
}

} // namespace reprise::actor
