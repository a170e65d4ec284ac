#include <reprise/actor/ghost.hpp>

#include "core/internal/format.hpp"

namespace reprise::actor {

void Recorders::run() {
    for (const auto [entity, recorded] : all_)
        if (recorded.start < 0 && !entities_.frozen(entity))
            recorded_[entity].start = entities_.clock(entity);
}

void Recorders::react(const Executed& executed) {
    const Recorded* recorded = recorded_.read().find(executed.actor);
    Recording* tape = recorded != nullptr && recorded->start >= 0 ? tapes_.find(recorded->tape) : nullptr;
    if (tape == nullptr)
        return;
    const Tick time = entities_.clock(executed.actor) - recorded->start;
    const bool full = tape->commands.size() >= Recording::capacity;
    if (!full && (tape->commands.empty() || std::as_const(tape->commands).back().time <= time))
        return tape->commands.push_back({executed.command, time});
    faults_.report(reprise::detail::format("entity {} is no longer recorded: its tape {}", to_string(executed.actor),
                                           full ? "is full" : "already holds later commands"));
    recorded_[executed.actor].tape = {};
    entities_.remove<Recorded>(executed.actor);
}

void Ghost::decide(Seat seat, const Senses& tapes) {
    seat.flush();
    if (const Recording* recording = tapes.find(tape)) {
        const Vector<RecordedCommand>& commands = recording->commands;
        const RecordedCommand* next = std::partition_point(
            commands.begin(), commands.end(), [&](const RecordedCommand& each) { return each.time < time; });
        for (; next != commands.end() && next->time == time; ++next)
            seat.send(next->command);
    }
    time = reprise::detail::ticks_after(time, 1);
}

} // namespace reprise::actor
