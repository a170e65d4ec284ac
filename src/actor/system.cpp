#include <reprise/actor/system.hpp>

#include "actor/inside.hpp"
#include "fsm/run.hpp"

namespace reprise::actor::detail {
namespace {

/// The index of the command to offer next; `size()` if none is due.
std::size_t next_in_line(std::span<const Command> commands, Tick clock) {
    std::size_t next = commands.size();
    for (std::size_t index = 0; index < commands.size(); ++index)
        if (commands[index].due <= clock &&
            (next == commands.size() || rank_of(commands[index]) > rank_of(commands[next])))
            next = index;
    return next;
}

void apply_flush(Vector<Command>& commands, Tick clock) {
    for (std::size_t index = commands.size(); index-- != 0;) {
        const Command& command = std::as_const(commands)[index];
        if (command.interrupt == Interrupt::flush && command.due <= clock)
            return commands.erase(0, index);
    }
}

// Whatever is sent meanwhile is due on a later tick, so this ends.
void drain(fsm::detail::Run& run, const Services& services, const Troupe& troupe, Tick clock, Executed& offered) {
    const Entity entity = run.entity;
    Vector<Command>& commands = Inside::commands(Inside::actors(services.actors)[entity]);
    apply_flush(commands, clock);
    run.start();
    for (std::size_t next = 0; (next = next_in_line(std::as_const(commands), clock)) != commands.size();) {
        const Command& waiting = std::as_const(commands)[next];
        const Tick expires = waiting.expires;
        const std::int16_t priority = waiting.priority;
        const Interrupt interrupt = std::min(waiting.interrupt, Interrupt::jump);
        offered.actor = entity;
        waiting.payload.copy_to(offered.command);
        commands.erase(next);
        if (run.deliver(offered.command)) {
            troupe.executed.emit(offered);
        } else if (expires > clock && commands.size() < max_commands) {
            commands.insert(std::min(next, commands.size()),
                            {offered.command, clock + 1, expires, priority, interrupt});
        } else {
            troupe.ignored.emit({entity, offered.command});
        }
        run.settle(); // A reaction may have asked for a change.
    }
}

} // namespace

void inform(const Services& services, Entity actor, const Payload& inform) {
    Actor* found = Inside::actors(services.actors).find(actor);
    const Tick clock = services.actors[actor].clock();
    if (found == nullptr || found->informs(clock).size() >= max_informs)
        return Inside::faults(services.actors)
            .report(format("an inform of entity {} was dropped: {}", to_string(actor),
                           found == nullptr ? "it has no Actor" : format("it gave {} on this tick", max_informs)));
    // Old ones go only now, so that an actor with nothing to say is never written.
    Inside::informs(*found).erase_if([&](const Inform& old) { return old.clock < clock - 1; });
    Inside::informs(*found).push_back({inform, clock});
    services.informed.emit({actor, inform});
}

void take_turns(const fsm::detail::Host& host, const Services& services, const Troupe& troupe) {
    Inside::settle(troupe.possession);
    Inside::phase(services.actors).acting = true;
    fsm::detail::Run run(host);
    const fsm::detail::ClockReader clocks(*host.world);
    Executed offered;
    for (const auto [entities, machines, actors] : troupe.all.spans()) {
        run.change_table();
        for (std::size_t row = 0; row < entities.size(); ++row) {
            const Tick clock = clocks.running_time(entities[row]);
            if (clock < 0 || !run.open({entities[row], &machines[row], clock, static_cast<std::uint32_t>(row)}))
                continue;
            if (actors.empty()) [[unlikely]] {
                run.fault("it is built for actors, but its entity has no Actor");
                continue;
            }
            if (const std::span<const Command> waiting = actors[row].commands();
                !waiting.empty() && next_in_line(waiting, clock) != waiting.size())
                drain(run, services, troupe, clock, offered);
            run.act();
        }
    }
    Inside::phase(services.actors).acting = false;
}

} // namespace reprise::actor::detail
