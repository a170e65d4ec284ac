#include "fsm/internal/run.hpp"

#include <optional>

#include "fsm/internal/state_names.hpp"
#include "fsm/memory.hpp"

namespace reprise::fsm {
namespace detail {
namespace {

constexpr Payload no_cause;

/// The leaf of `program` that can take over from `leaf` as it stands, or null. Renaming only one of two twins must not
/// change play, so their first names will do as well as today's.
const State* twin_in(const Program& program, const State& leaf) {
    const State* twin = program.find_stored(leaf.stored_name());
    if (twin == nullptr)
        twin = program.find(leaf.id);
    const auto alike = [](const State* a, const State* b) {
        return (a->id == b->id || a->stored_name() == b->stored_name()) && a->end == b->end &&
               (a->behaviour.type == b->behaviour.type ||
                (a->behaviour.prototype.empty() && b->behaviour.prototype.empty()));
    };
    return twin != nullptr && twin->is_leaf() &&
                   std::equal(leaf.path.begin(), leaf.path.end(), twin->path.begin(), twin->path.end(), alike)
               ? twin
               : nullptr;
}

/// The function of the innermost `from` that has one, and among those of the innermost `to`.
const Hook& transition_between(const Program& program, const State& from, const State& to) {
    for (std::size_t source = from.path.size(); source-- != 0;)
        for (std::size_t target = to.path.size(); target-- != 0;)
            for (const auto& [state, hook] : from.path[source]->pairs)
                if (state == to.path[target])
                    return hook;
    return program.default_transition;
}

/// The machine of an entity, or of a `Standalone`. Null if the entity has none.
const Machine* machine_of(const Environment& environment, Entity entity) {
    return environment.world != nullptr ? environment.world->machines.read().find(entity)
                                        : &environment.standalone->machine;
}

} // namespace

/// What is known only while states are being left and entered.
struct Run::Change {
    /// Becomes the run's present change.
    Change(Run& run, const State* left, const State* entered)
        : from(left), to(entered), base(left != nullptr ? run.base() : 0) {
        run.change_ = this;
    }

    const State* from;
    const State* to;
    std::size_t base;            ///< Of the running layer. Halfway through a change the bytes do not tell.
    std::optional<Tick> timeout; ///< What the transition function has set for `to`.
    bool in_transition_function = false;
};

Run::Run(const Environment& environment)
    : environment_(&environment), outer_(std::exchange(environment.calls->innermost, this)) {
    access = environment.access;
    cause = &no_cause;
}

/// The run in which one of this machine's handlers is under way, if any.
Run* Run::running(const Environment& environment, Entity entity) {
    Run* run = environment.calls->innermost;
    const Machine* machine = run != nullptr ? machine_of(environment, entity) : nullptr;
    while (run != nullptr && run->current != machine)
        run = run->outer_;
    return machine != nullptr ? run : nullptr;
}

bool Run::open_or_report(Entity owner) {
    const WorldAccess* world = environment_->world;
    const Machine* machine = machine_of(*environment_, owner);
    if (machine == nullptr) {
        world->faults.report(format("entity {} has no machine", to_string(owner)));
        return false;
    }
    entity = owner;
    now = world != nullptr ? world->entities.clock(owner) : environment_->standalone->clock;
    if (open(*machine))
        return true;
    if (!machine->instructions())
        report("it has no instructions");
    else if (environment_->content->find(machine->instructions()) != nullptr)
        report("its instructions were built for another Self");
    return false;
}

void Run::look_up_instructions() {
    const Program* program = Program::of(current->instructions(), *environment_->content);
    if (program == nullptr && current->instructions())
        report("the content has no such instruction set");
    follow(current->instructions(), program != nullptr && program->tag == environment_->tag ? program : nullptr);
}

void Run::follow(Ref<InstructionSet> instructions, const Program* program) {
    instructions_ = instructions;
    program_ = program;
    shortcuts_ = program != nullptr ? program->shortcuts.data() : nullptr;
}

void Run::report(std::string_view problem) const {
    constexpr std::size_t most_kept = 256;
    const std::string name = json_quote(current->instructions().to_stored(*environment_->content));
    if (environment_->world != nullptr)
        environment_->world->faults.report(format("machine {} of entity {}: {}", name, to_string(entity), problem));
    else if (environment_->standalone->faults.size() < most_kept)
        environment_->standalone->faults.push_back(format("machine {}: {}", name, problem));
}

inline Machine& Run::writable() {
    const WorldAccess* world = environment_->world;
    return world != nullptr ? state<Machine>(world->machines) : environment_->standalone->machine;
}

const State& Run::leaf() const {
    return program_->states[current->state_];
}

const State& Run::handler_state() const {
    return handling_ != nullptr ? *handling_ : leaf();
}

/// Where the running layer starts in the machine's bytes.
std::size_t Run::base() const {
    return change_ != nullptr ? change_->base : current->bytes_.size() - leaf().end;
}

Timer Run::timer_for(Tick timeout) const {
    return {now, timeout > 0 ? ticks_after(now, timeout) : never};
}

// Ticks and messages.

bool Run::call(const Hook& hook, const State& state) {
    if (hook.call == nullptr)
        return false;
    const reprise::detail::StateSlot& slot = state.behaviour.prototype;
    std::uint8_t* layer = nullptr;
    if (!slot.empty()) // A const handler gets the bytes without journalling, and does not write to them.
        layer = (hook.writes ? writable().bytes_.data() : const_cast<std::uint8_t*>(current->bytes_.data())) + base();
    handling_ = &state;
    bool outcome = false;
    guarded([&] { outcome = hook.call(*this, hook.closure.get(), layer != nullptr ? slot.in(layer) : nullptr); });
    handling_ = nullptr;
    if (hook.writes && layer != nullptr)
        slot.make_canonical(layer);
    return outcome;
}

void Run::act_in_full() {
    start();
    end_timeouts();
    for (const State* state : leaf().path)
        if (follow_rules(*state, 0))
            break;
    settle();
    for (const State* state : leaf().path)
        if (requested == 0)
            call(state->behaviour.update, *state);
    settle();
}

// Each round ends the outermost timer that is up. Its handler may start new ones, but those last at least a tick, so
// the loop ends. If the wake-up tick was too early, the one round only corrects it.
void Run::end_timeouts() {
    static const Payload timeout = Timeout{};
    while (current->wake_.is_due(now) && now != never) {
        Machine& machine = writable();
        const std::vector<const State*>& path = leaf().path;
        const auto ended = std::find_if(path.begin(), path.end(), [&](const State* level) {
            return Memory::timer(machine, base(), *level).deadline <= now;
        });
        if (ended == path.end())
            return Memory::update_wake(machine, base(), leaf());
        Memory::set_timer(machine, base(), **ended, {Memory::timer(machine, base(), **ended).entered, never});
        Memory::update_wake(machine, base(), leaf());
        offer(**ended, timeout);
        settle();
    }
}

/// Requests the change of the state's first rule for `message` whose guard agrees. False if there is none.
bool Run::follow_rules(const State& state, std::uint64_t message) {
    for (const Rule& rule : state.rules) {
        if (rule.message == message && (rule.guard.call == nullptr || call(rule.guard, state))) {
            enqueue({rule.step, rule.target_id, {}, *cause, rule.effect.call != nullptr ? &rule.effect : nullptr});
            return true;
        }
    }
    return false;
}

/// The state's own handler comes first. Its rules are tried unless that handler has asked for a change.
bool Run::offer(const State& state, const Payload& message) {
    const Payload* outer_cause = std::exchange(cause, &message);
    const int before = requested;
    bool handled = false;
    for (const Handler& handler : state.behaviour.handlers)
        if (handler.message == message.type_id() && !handled)
            handled = call(handler.hook, state);
    handled = requested != before || follow_rules(state, message.type_id()) || handled;
    cause = outer_cause;
    return handled;
}

bool Run::bubble(const Payload& message) {
    const std::vector<const State*>& path = leaf().path;
    return message.type_id() != 0 &&
           std::any_of(path.rbegin(), path.rend(), [&](const State* state) { return offer(*state, message); });
}

bool Run::deliver(const Payload& message) {
    const bool handled = bubble(message);
    settle();
    return handled;
}

// The queue of changes.

void Run::enqueue(Request request) {
    if (requested == max_chain)
        report(format("more than {} changes follow from one another, so the rest are dropped", max_chain));
    if (requested++ >= max_chain)
        return;
    if (request.step == Step::use) {
        const Program* wanted = Program::of(request.instructions, *environment_->content);
        if (wanted == nullptr || wanted->tag != environment_->tag)
            return report(format("cannot use {}: it is no instruction set for this kind of machine",
                                 json_quote(request.instructions.to_stored(*environment_->content))));
        coming_ = wanted;
    }
    request.run = this;
    environment_->calls->requests.push_back(request);
}

/// Queues a request. For a transit or a push, `state` must name one of the states that will be there by then.
void Run::request(Request request, std::string_view state) {
    if (request.step == Step::transit || request.step == Step::push) {
        const Program& program = coming_ != nullptr ? *coming_ : *program_;
        request.state = name_id(state);
        if (program.find(request.state) == nullptr)
            return report(program.no_such_state(state));
    }
    enqueue(request);
}

// The queue also holds the requests of outer runs, which are left for them. Carrying one out may queue more.
void Run::settle() {
    if (requested == 0)
        return;
    std::vector<Request>& requests = environment_->calls->requests;
    for (;;) {
        const auto next =
            std::find_if(requests.begin(), requests.end(), [&](const Request& each) { return each.run == this; });
        if (next == requests.end())
            break;
        const Request request = *next;
        requests.erase(next);
        cause = &request.cause;
        carry_out(request);
        cause = &no_cause;
    }
    requested = 0;
    coming_ = nullptr;
}

void Run::carry_out(const Request& request) {
    switch (request.step) {
    case Step::deliver: bubble(request.cause); return;
    case Step::pop: return pop();
    case Step::use: return use(request.instructions);
    default: break;
    }
    const State* target = program_->find(request.state);
    if (target == nullptr)
        report("a change was queued for a state that its new instructions lack");
    else if (request.step == Step::push)
        push(*target);
    else
        transit(*target, request.effect);
}

// Changes of state. Each lasts from its `Change` until `finish`. `kept` counts the outer states that stay active.

void Run::finish() {
    const Change change = *std::exchange(change_, nullptr);
    Memory::update_wake(writable(), change.base, *change.to);
    if (environment_->world != nullptr)
        environment_->world->changed.emit({entity, change.from != nullptr ? change.from->id : 0, change.to->id});
}

void Run::leave_down_to(std::size_t kept) {
    const std::vector<const State*>& path = leaf().path;
    for (std::size_t level = path.size(); level-- != kept;)
        call(path[level]->behaviour.exit, *path[level]);
}

// The whole path is laid out before any `enter` runs, so that a handler that reads the machine finds it complete.
void Run::enter_from(std::size_t kept) {
    Machine& machine = writable();
    const State& to = *change_->to;
    if (const std::size_t size = change_->base + (kept != 0 ? to.path[kept - 1]->end : 0);
        size != machine.bytes_.size())
        machine.bytes_.resize(size);
    for (std::size_t level = kept; level < to.path.size(); ++level) {
        const State& state = *to.path[level];
        Memory::open(machine, change_->base, state,
                     timer_for(&state == &to ? change_->timeout.value_or(to.timeout) : state.timeout));
    }
    Memory::set_state(machine, to.index);
    for (std::size_t level = kept; level < to.path.size(); ++level)
        call(to.path[level]->behaviour.enter, *to.path[level]);
}

void Run::enter_initial() {
    Change change(*this, nullptr, &program_->states[program_->initial->leaf]);
    enter_from(0);
    finish();
}

void Run::start() {
    if (current->state_ != no_state)
        return;
    enter_initial();
    settle();
}

void Run::transit(const State& target, const Hook* effect) {
    const State& from = leaf();
    std::size_t kept = 0;
    while (kept + 1 < target.path.size() && from.within(*target.path[kept]))
        ++kept;

    Change change(*this, &from, &program_->states[target.leaf]);
    leave_down_to(kept);
    change.in_transition_function = true;
    call(effect != nullptr ? *effect : transition_between(*program_, from, *change.to), from);
    change.in_transition_function = false;
    enter_from(kept);
    finish();
}

void Run::push(const State& target) {
    if (current->suspended() == max_suspended)
        return report(
            format("cannot push {}: {} states are suspended already", json_quote(target.name), max_suspended));
    Change change(*this, &leaf(), &program_->states[target.leaf]);
    const std::vector<const State*>& path = change.from->path;
    for (std::size_t level = path.size(); level-- != 0;)
        call(path[level]->behaviour.suspend, *path[level]);
    change.base = Memory::suspend(writable(), now);
    enter_from(0);
    finish();
}

void Run::pop() {
    if (current->suspended() == 0)
        return report("cannot pop: no state is suspended");
    const Memory::Layer layer = Memory::below(*current, *program_, Memory::top(*current, *program_));
    Change change(*this, &leaf(), layer.leaf);
    leave_down_to(0);

    Machine& machine = writable();
    Memory::resume(machine, layer);
    change.base = layer.base;
    // The timers stood still while they were suspended, so they move on by that time.
    const std::int64_t away = std::int64_t{now} - layer.suspended_at;
    for (const State* state : layer.leaf->path) {
        const Timer timer = Memory::timer(machine, layer.base, *state);
        Memory::set_timer(
            machine, layer.base, *state,
            {ticks_after(timer.entered, away), timer.deadline == never ? never : ticks_after(timer.deadline, away)});
    }
    for (const State* state : layer.leaf->path)
        call(state->behaviour.resume, *state);
    finish();
}

void Run::leave_all() {
    for (;;) {
        Change change(*this, &leaf(), nullptr);
        leave_down_to(0);
        change_ = nullptr;
        if (current->suspended() == 0)
            break;
        Memory::resume(writable(), Memory::below(*current, *program_, Memory::top(*current, *program_)));
    }
    writable() = Machine(instructions_);
}

void Run::stop() {
    if (current->state_ == no_state)
        return;
    leave_all();
    std::erase_if(environment_->calls->requests, [&](const Request& request) { return request.run == this; });
    requested = 0;
    coming_ = nullptr;
}

// The machine stays where it is if every layer, running or suspended, has a twin in the new instructions. Twins are
// laid out alike, so only the indices of the states have to be replaced.
void Run::use(Ref<InstructionSet> instructions) {
    const Program& next = *Program::of(instructions, *environment_->content);
    std::array<Memory::Layer, max_suspended + 1> layers;
    std::size_t count = 0;
    Memory::each_layer(*current, *program_, [&](const Memory::Layer& layer) { layers[count++] = layer; });
    const bool stays = std::all_of(layers.begin(), layers.begin() + count,
                                   [&](const Memory::Layer& layer) { return twin_in(next, *layer.leaf) != nullptr; });

    if (!stays)
        leave_all();
    Machine& machine = writable();
    machine.instructions_ = instructions;
    follow(instructions, &next);
    if (!stays)
        return enter_initial();
    Memory::set_state(machine, twin_in(next, *layers[0].leaf)->index);
    for (std::size_t index = 1; index < count; ++index) {
        const Memory::Layer& layer = layers[index];
        Memory::store(machine, layer.base + layer.leaf->end,
                      Memory::Suspension{layer.timer, layer.suspended_at, twin_in(next, *layer.leaf)->index});
    }
}

// Calls from outside the machine.

void act(const Environment& environment, Entity entity) {
    if (const Run* busy = Run::running(environment, entity))
        return busy->report("it cannot act from within one of its own handlers");
    if (Run run(environment); run.open_or_report(entity))
        run.act();
}

bool perform(const Environment& environment, Entity entity, const Request& request, std::string_view state) {
    if (Run* busy = Run::running(environment, entity)) {
        if (busy->environment_->tag == environment.tag)
            busy->request(request, state);
        else
            busy->report("its instructions were built for another Self");
        return false;
    }
    Run run(environment);
    if (!run.open_or_report(entity))
        return false;
    run.start();
    if (request.step == Step::deliver)
        return run.deliver(request.cause);
    run.request(request, state);
    run.settle();
    return false;
}

} // namespace detail

// Calls from a handler.

detail::Run& Control::run() const {
    return static_cast<detail::Run&>(*turn_);
}

std::string_view Control::state() const {
    return run().leaf().name;
}

bool Control::in(std::string_view name) const {
    const std::uint64_t id = name_id(name);
    if (const detail::State* state = run().program_->find(id))
        return run().leaf().within(*state);
    if (!run().environment_->content->has_part(detail::state_part(id)))
        run().report(run().program_->no_such_state(name));
    return false;
}

std::string_view Control::from() const {
    return run().change_ != nullptr && run().change_->from != nullptr ? run().change_->from->name : std::string_view();
}

std::string_view Control::to() const {
    return run().change_ != nullptr && run().change_->to != nullptr ? run().change_->to->name : std::string_view();
}

Tick Control::elapsed() const {
    return turn_->now - detail::Memory::timer(*turn_->current, run().base(), run().handler_state()).entered;
}

void Control::set_timeout(Tick ticks) const {
    if (run().change_ != nullptr && run().change_->in_transition_function) {
        run().change_->timeout = ticks;
        return;
    }
    const detail::State& state = run().handler_state();
    const std::size_t base = run().base();
    Machine& machine = run().writable();
    const Tick entered = detail::Memory::timer(machine, base, state).entered;
    detail::Memory::set_timer(machine, base, state, {entered, std::max(entered, run().timer_for(ticks).deadline)});
    detail::Memory::update_wake(machine, base, run().leaf());
}

void Control::transit(std::string_view name) const {
    run().request({detail::Step::transit, 0, {}, cause()}, name);
}

void Control::push(std::string_view name) const {
    run().request({detail::Step::push, 0, {}, cause()}, name);
}

void Control::pop() const {
    run().enqueue({detail::Step::pop, 0, {}, cause()});
}

void Control::use(Ref<InstructionSet> instructions) const {
    run().enqueue({detail::Step::use, 0, instructions, cause()});
}

} // namespace reprise::fsm
