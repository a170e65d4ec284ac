#include "fsm/run.hpp"

namespace reprise::fsm::detail {
namespace {

/// The leaf of `program` that can take over from `leaf` as it stands, or null.
const State* twin_in(const Program& program, const State& leaf) {
    const State* twin = program.find(leaf.id);
    const auto alike = [](const State* a, const State* b) {
        return a->id == b->id && a->end == b->end &&
               (a->behaviour.type == b->behaviour.type || (a->end == a->data_at && b->end == b->data_at));
    };
    return twin != nullptr && twin->is_leaf() &&
                   std::equal(leaf.path.begin(), leaf.path.end(), twin->path.begin(), twin->path.end(), alike)
               ? twin
               : nullptr;
}

const Hook& transition_between(const Program& program, const State& from, const State& to) {
    for (std::size_t source = from.path.size(); source-- != 0;)
        for (std::size_t target = to.path.size(); target-- != 0;)
            for (const auto& [state, hook] : from.path[source]->pairs)
                if (state == to.path[target])
                    return *hook;
    return program.default_transition;
}

} // namespace

void Run::carry_out(const Request& request) {
    switch (request.step) {
    case Step::deliver: bubble(request.cause); return;
    case Step::pop: return pop();
    case Step::use: return use(request.instructions);
    default: break;
    }
    const State* target = program_->find(request.state);
    if (target == nullptr)
        fault("a change was queued for a state that its new instructions lack");
    else if (request.step == Step::push)
        push(*target);
    else
        transit(*target, request.effect);
}

void Run::begin(const State* from, const State* to, Change& change) {
    change = {from, to, from != nullptr ? base() : 0};
    change_ = &change;
}

void Run::finish() {
    const Change change = *std::exchange(change_, nullptr);
    Memory::update_due(writable(), change.base, *change.to);
    if (host_->world != nullptr)
        host_->world->changed.emit({entity, change.from != nullptr ? change.from->id : 0, change.to->id});
}

void Run::leave_down_to(std::size_t kept) {
    const std::vector<const State*>& path = leaf().path;
    for (std::size_t level = path.size(); level-- != kept;)
        call(path[level]->behaviour.exit, *path[level]);
}

// The whole path is laid out before any handler runs, so that whoever looks finds a sound machine.
void Run::enter_from(std::size_t kept) {
    Machine& machine = writable();
    const State& to = *change_->to;
    if (const std::size_t size = change_->base + (kept != 0 ? to.path[kept - 1]->end : 0);
        size != Memory::bytes(machine).size())
        Memory::bytes(machine).resize(size);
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
    Change change;
    begin(nullptr, &program_->states[program_->initial->leaf], change);
    enter_from(0);
    finish();
}

void Run::start() {
    if (Memory::state(*current) != no_state)
        return;
    enter_initial();
    settle();
}

void Run::transit(const State& target, const Hook* effect) {
    const State& from = leaf();
    std::size_t kept = 0;
    while (kept + 1 < target.path.size() && from.within(*target.path[kept]))
        ++kept;

    Change change;
    begin(&from, &program_->states[target.leaf], change);
    leave_down_to(kept);
    change.on_the_way = true;
    call(effect != nullptr ? *effect : transition_between(*program_, from, *change.to), from);
    change.on_the_way = false;
    enter_from(kept);
    finish();
}

void Run::push(const State& target) {
    if (current->suspended() == max_suspended)
        return fault(format("cannot push {}: {} states are suspended already", json_quote(target.name), max_suspended));
    Change change;
    begin(&leaf(), &program_->states[target.leaf], change);
    const std::vector<const State*>& path = change.from->path;
    for (std::size_t level = path.size(); level-- != 0;)
        call(path[level]->behaviour.suspend, *path[level]);
    change.base = Memory::suspend(writable(), now);
    enter_from(0);
    finish();
}

void Run::pop() {
    if (current->suspended() == 0)
        return fault("cannot pop: no state is suspended");
    const Memory::Layer layer = Memory::below(*current, *program_, Memory::top(*current, *program_));
    Change change;
    begin(&leaf(), layer.leaf, change);
    leave_down_to(0);

    Machine& machine = writable();
    Memory::resume(machine, layer);
    change.base = layer.base;
    const std::int64_t away = std::int64_t{now} - layer.suspended_at;
    for (const State* state : layer.leaf->path) {
        const Timer timer = Memory::timer(machine, layer.base, *state);
        Memory::set_timer(machine, layer.base, *state,
                          {later(timer.entered, away), timer.deadline == never ? never : later(timer.deadline, away)});
    }
    for (const State* state : layer.leaf->path)
        call(state->behaviour.resume, *state);
    finish();
}

void Run::leave_all() {
    for (;;) {
        Change change;
        begin(&leaf(), nullptr, change);
        leave_down_to(0);
        change_ = nullptr;
        if (current->suspended() == 0)
            break;
        Memory::resume(writable(), Memory::below(*current, *program_, Memory::top(*current, *program_)));
    }
    writable() = Machine(instructions_);
}

void Run::stop() {
    if (Memory::state(*current) == no_state)
        return;
    leave_all();
    std::erase_if(host_->activity->requests, [&](const Request& request) { return request.run == this; });
    requested = 0;
    coming_ = nullptr;
}

void Run::use(Ref<InstructionSet> instructions) {
    const Program& next = *Program::of(instructions, *host_->content);
    std::array<Memory::Layer, max_suspended + 1> layers{Memory::top(*current, *program_)};
    const std::size_t count = std::min(current->suspended() + 1, layers.size());
    for (std::size_t index = 1; index < count; ++index)
        layers[index] = Memory::below(*current, *program_, layers[index - 1]);
    const bool stays = std::all_of(layers.begin(), layers.begin() + count,
                                   [&](const Memory::Layer& layer) { return twin_in(next, *layer.leaf) != nullptr; });

    if (!stays)
        leave_all();
    Machine& machine = writable();
    Memory::set_instructions(machine, instructions);
    instructions_ = instructions;
    program_ = &next;
    if (!stays)
        return enter_initial();
    Memory::set_state(machine, twin_in(next, *layers[0].leaf)->index);
    for (std::size_t index = 1; index < count; ++index) {
        const Memory::Layer& layer = layers[index];
        Memory::store(machine, layer.base + layer.leaf->end,
                      Memory::Suspension{layer.timer, layer.suspended_at, twin_in(next, *layer.leaf)->index});
    }
}

} // namespace reprise::fsm::detail
