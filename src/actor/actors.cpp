#include <reprise/actor/system.hpp>

#include "behaviour/internal/running_time.hpp"
#include "core/internal/format.hpp"
#include "fsm/internal/run.hpp"

// An actor's buffer keeps its commands in the order of sending, and is searched for the next one to offer. It holds few
// commands, and which of them are due changes with every tick, so sorting it would gain nothing.
namespace reprise::actor {
namespace {

/// Higher ones are offered first.
std::pair<bool, std::int16_t> rank_of(const Command& command) {
    return {command.interrupt != Interrupt::none, command.priority};
}

/// The index of the command to offer next; `size()` if none is due.
std::size_t next_in_line(std::span<const Command> commands, Tick clock) {
    std::size_t next = commands.size();
    for (std::size_t index = 0; index < commands.size(); ++index)
        if (commands[index].due <= clock &&
            (next == commands.size() || rank_of(commands[index]) > rank_of(commands[next])))
            next = index;
    return next;
}

/// The index of the command that would be offered last, of those due after `protected_until`; `size()` if none is.
std::size_t last_in_line(const Vector<Command>& commands, Tick protected_until) {
    std::size_t last = commands.size();
    for (std::size_t index = 0; index < commands.size(); ++index)
        if (commands[index].due > protected_until &&
            (last == commands.size() || rank_of(commands[index]) <= rank_of(commands[last])))
            last = index;
    return last;
}

/// Drops every command that was sent before the latest `flush` interrupt that is due.
void apply_flush(Vector<Command>& commands, Tick clock) {
    for (std::size_t index = commands.size(); index-- != 0;) {
        const Command& command = std::as_const(commands)[index];
        if (command.interrupt == Interrupt::flush && command.due <= clock)
            return commands.erase(0, index);
    }
}

/// Offers each command that is due. One that is sent or put back meanwhile is due on a later tick, so the loop ends.
/// `offered` is reused from actor to actor, because clearing a payload costs as much as offering it.
void offer_commands(fsm::detail::Run& run, Vector<Command>& commands, const detail::TurnAccess& turns,
                    Executed& offered) {
    const Entity entity = run.entity;
    const Tick clock = run.now;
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
            turns.executed.emit(offered);
        } else if (expires > clock && commands.size() < max_commands) {
            commands.insert(std::min(next, commands.size()),
                            {offered.command, clock + 1, expires, priority, interrupt});
        } else {
            turns.ignored.emit({entity, offered.command});
        }
        run.settle(); // A reaction may have asked for a change.
    }
}

} // namespace

Actor::Actor(const Actor& other) = default;
Actor::Actor(Actor&& other) noexcept = default;
Actor& Actor::operator=(const Actor& other) = default;
Actor& Actor::operator=(Actor&& other) noexcept = default;
Actor::~Actor() = default;

std::span<const Command> Actor::commands() const {
    return commands_;
}

std::span<const Inform> Actor::informs(Tick clock) const {
    const Inform* first =
        std::find_if(informs_.begin(), informs_.end(), [&](const Inform& inform) { return inform.clock == clock; });
    return {first, std::find_if(first, informs_.end(), [&](const Inform& inform) { return inform.clock != clock; })};
}

std::string_view ActorView::state() const {
    const fsm::Machine* machine = access_->machines.find(entity_);
    return machine != nullptr ? machine->state(*access_->content) : std::string_view();
}

bool ActorView::in(std::string_view state) const {
    const fsm::Machine* machine = access_->machines.find(entity_);
    return machine != nullptr && machine->in(state, *access_->content);
}

const fsm::Catalogue& ActorView::catalogue() const {
    static const fsm::Catalogue nothing;
    const fsm::Machine* machine = access_->machines.find(entity_);
    const fsm::InstructionSet* set = machine != nullptr ? access_->content->find(machine->instructions()) : nullptr;
    return set != nullptr ? set->catalogue() : nothing;
}

std::span<const Command> ActorView::commands() const {
    const Actor* actor = access_->actors.find(entity_);
    return actor != nullptr ? actor->commands() : std::span<const Command>();
}

std::span<const Inform> ActorView::informs() const {
    const Actor* actor = access_->actors.find(entity_);
    const bool has_any = actor != nullptr && !actor->informs_.empty();
    return has_any && !frozen() ? actor->informs(clock() - 1) : std::span<const Inform>();
}

bool Actors::send(Entity actor, const Payload& command, Options options) const {
    const ActorView view = (*this)[actor];
    if (!view.alive())
        return false;
    const auto drop = [&](const Payload& dropped, std::string_view reason) {
        faults_.report(reprise::detail::format("{} for entity {} was dropped: {}", dropped.text(*view_.content),
                                               to_string(actor), reason));
        return false;
    };
    Actor* const receiver =
        view.catalogue().find("commands", command.type_id()) != nullptr ? actors_.find(actor) : nullptr;
    if (receiver == nullptr)
        return drop(command, view_.actors.has(actor) && view_.machines.has(actor)
                                 ? "its instructions list no such command"
                                 : "it is no actor, which takes an Actor and a Machine");

    // While actors take their turns, nothing may add, replace or drop a command of this tick. Otherwise the outcome
    // would depend on whether the receiver has had its turn yet.
    const Tick clock = view.clock();
    const Tick protected_until = phase_->acting && !view.frozen() ? clock : std::numeric_limits<Tick>::min();
    const Tick due = reprise::detail::ticks_after(clock, std::max(options.delay, phase_->acting ? 1 : 0));
    const Tick expires = reprise::detail::ticks_after(due, std::max(options.expiry, 0));

    Vector<Command>& commands = receiver->commands_;
    if (options.replace)
        commands.erase_if([&](const Command& waiting) {
            return waiting.payload.type_id() == command.type_id() && waiting.due > protected_until;
        });
    commands.insert(commands.size(), {command, due, expires, options.priority, options.interrupt});
    if (commands.size() <= max_commands)
        return true;
    const std::size_t last = last_in_line(commands, protected_until);
    const std::size_t victim = std::min(last, commands.size() - 1);
    drop(std::as_const(commands)[victim].payload, reprise::detail::format("{} commands wait already", max_commands));
    commands.erase(victim);
    return victim != commands.size();
}

void Actors::flush(Entity actor) const {
    const ActorView view = (*this)[actor];
    if (view.commands().empty())
        return;
    const bool fixed = phase_->acting && !view.frozen();
    actors_[actor].commands_.erase_if([&](const Command& command) { return !fixed || command.due > view.clock(); });
}

void detail::Services::inform(Entity actor, const Payload& inform) const {
    Actor* found = actors.actors_.find(actor);
    const Tick clock = actors[actor].clock();
    if (found == nullptr || found->informs(clock).size() >= max_informs)
        return actors.faults_.report(reprise::detail::format(
            "an inform of entity {} was dropped: {}", to_string(actor),
            found == nullptr ? "it has no Actor" : reprise::detail::format("it gave {} on this tick", max_informs)));
    // Old informs are removed only when a new one comes, so that an actor with nothing to say is never written.
    found->informs_.erase_if([&](const Inform& old) { return old.clock < clock - 1; });
    found->informs_.push_back({inform, clock});
    informed.emit({actor, inform});
}

void detail::Services::take_turns(const fsm::detail::Environment& environment, const TurnAccess& turns) const {
    turns.possession.settle();
    actors.phase_->acting = true;
    fsm::detail::Run run(environment);
    const reprise::detail::WorldReader world(environment.world->entities);
    const Tick tick = world.tick();
    Executed offered;
    for (const auto [entities, machines, buffers] : turns.all.spans()) {
        run.enter_table();
        reprise::detail::Column* buffer_column = nullptr;
        for (std::size_t row = 0; row < entities.size(); ++row) {
            const Tick clock = running_time(world.clock(entities[row]), tick);
            if (clock < 0 || !run.open(machines[row], entities[row], row, clock))
                continue;
            if (buffers.empty()) [[unlikely]] {
                run.report("it is built for actors, but its entity has no Actor");
                continue;
            }
            if (const std::span<const Command> waiting = buffers[row].commands();
                !waiting.empty() && next_in_line(waiting, clock) != waiting.size())
                offer_commands(run, run.own<Actor>(actors.actors_, buffer_column).commands_, turns, offered);
            run.act();
        }
    }
    actors.phase_->acting = false;
}

} // namespace reprise::actor
