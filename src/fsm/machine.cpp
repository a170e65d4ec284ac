#include "core/internal/canonical_bytes.hpp"
#include "fsm/memory.hpp"

namespace reprise::fsm {
namespace detail {
namespace {

const State* current_leaf(const Machine& machine, const Content& content) {
    const Program* program = Program::of(machine.instructions(), content);
    const StateIndex index = Memory::state(machine);
    return program != nullptr && index < program->states.size() ? &program->states[index] : nullptr;
}

StoredLayer store_layer(const Machine& machine, const Memory::Layer& layer, const Content& content) {
    StoredLayer stored{{}, layer.suspended_at};
    for (const State* state : layer.leaf->path) {
        StoredState& level = stored.states.emplace_back();
        level.name = state->name;
        level.timer = state->is_leaf() ? layer.timer : Memory::timer(machine, layer.base, *state);
        if (!state->behaviour.prototype.empty())
            level.data = state->behaviour.prototype.to_stored(Memory::bytes(machine).data() + layer.base, content);
    }
    return stored;
}

Result<> restore_state(Machine& machine, std::size_t base, const State& state, const StoredState& stored,
                       const Content& content) {
    if (stored.timer.entered < 0 || stored.timer.deadline < stored.timer.entered)
        return fail(format("the timer of state {} makes no sense", json_quote(state.name)));
    const Type* type = state.behaviour.type;
    if (!stored.data.type.empty() && (type == nullptr || type->name != stored.data.type))
        return fail(format("state {} is no longer a {}", json_quote(state.name), json_quote(stored.data.type)));
    Memory::open(machine, base, state, stored.timer);
    if (state.behaviour.prototype.empty())
        return {};
    return state.behaviour.prototype.from_stored(Memory::bytes(machine).data() + base, stored.data, content);
}

Result<> restore_layer(Machine& machine, const Program& program, const StoredLayer& layer, const Content& content) {
    if (layer.states.empty() || layer.suspended_at < 0)
        return fail("a layer of the machine's stack makes no sense");
    const std::string& name = layer.states.back().name;
    const State* leaf = program.find(name_id(name));
    if (leaf == nullptr)
        return fail(program.no_such_state(name));
    if (!leaf->is_leaf() ||
        !std::equal(leaf->path.begin(), leaf->path.end(), layer.states.begin(), layer.states.end(),
                    [](const State* state, const StoredState& stored) { return state->name == stored.name; }))
        return fail(format("state {} is no longer nested as it was", json_quote(name)));

    const std::size_t base = Memory::bytes(machine).size();
    for (std::size_t level = 0; level < leaf->path.size(); ++level)
        REPRISE_TRY(restore_state(machine, base, *leaf->path[level], layer.states[level], content));
    Memory::set_state(machine, leaf->index);
    Memory::update_wake(machine, base, *leaf);
    return {};
}

} // namespace
} // namespace detail

Machine::Machine(const Machine& other) = default;
Machine::Machine(Machine&& other) noexcept = default;
Machine& Machine::operator=(const Machine& other) = default;
Machine& Machine::operator=(Machine&& other) noexcept = default;
Machine::~Machine() = default;

std::string_view Machine::state(const Content& content) const {
    const detail::State* leaf = detail::current_leaf(*this, content);
    return leaf != nullptr ? leaf->name : std::string_view();
}

bool Machine::in(std::string_view name, const Content& content) const {
    const detail::State* leaf = detail::current_leaf(*this, content);
    return leaf != nullptr && std::any_of(leaf->path.begin(), leaf->path.end(),
                                          [&](const detail::State* state) { return state->name == name; });
}

const void* Machine::data(const Type& type, const Content& content) const {
    const detail::State* leaf = detail::current_leaf(*this, content);
    if (leaf == nullptr || type.fields.empty())
        return nullptr;
    for (std::size_t level = leaf->path.size(); level-- != 0;)
        if (leaf->path[level]->behaviour.type == &type)
            return leaf->path[level]->behaviour.prototype.in(bytes_.data() + (bytes_.size() - leaf->end));
    return nullptr;
}

detail::StoredMachine Machine::to_stored(const Content& content) const {
    detail::StoredMachine stored{instructions_};
    if (detail::current_leaf(*this, content) == nullptr)
        return stored;
    const detail::Program& program = *detail::Program::of(instructions_, content);
    detail::Memory::each_layer(*this, program, [&](const detail::Memory::Layer& layer) {
        stored.stack.insert(stored.stack.begin(), detail::store_layer(*this, layer, content));
    });
    return stored;
}

void Machine::write_canonical(reprise::detail::CanonicalBytes& out) const {
    const detail::State* leaf = bytes_.empty() ? nullptr : detail::current_leaf(*this, out.content());
    // The checksum's format has the earliest deadline, or 0 before the start. That is worked out from the timers,
    // because `wake_` is only a cache.
    Tick earliest = state_ == detail::no_state ? 0 : timer_.deadline;
    if (leaf != nullptr)
        earliest = detail::Memory::earliest_deadline(*this, bytes_.size() - leaf->end, *leaf);
    out.append_plain(instructions_, state_, suspended_, earliest, timer_);
    if (leaf == nullptr)
        return;
    const detail::Program& program = *detail::Program::of(instructions_, out.content());
    detail::Memory::each_layer(*this, program, [&](const detail::Memory::Layer& layer) {
        out.append_plain(layer.leaf->index, layer.suspended_at);
        for (const detail::State* state : layer.leaf->path) {
            out.append_plain(state->is_leaf() ? layer.timer : detail::Memory::timer(*this, layer.base, *state));
            if (!state->behaviour.prototype.empty())
                state->behaviour.prototype.write_canonical(bytes_.data() + layer.base, out);
        }
    });
}

Result<Machine> Machine::from_stored(const detail::StoredMachine& stored, const Content& content) {
    Machine machine(stored.instructions);
    const detail::Program* program = detail::Program::of(stored.instructions, content);
    if (program == nullptr && !stored.stack.empty())
        return fail("a machine that has started has no instruction set");
    if (stored.stack.size() > max_suspended + 1)
        return fail(detail::format("a machine has more than {} suspended states", max_suspended));
    for (const detail::StoredLayer& layer : stored.stack) {
        if (Result<> restored = detail::restore_layer(machine, *program, layer, content); !restored)
            return fail(std::move(restored.error()), stored.instructions.to_stored(content));
        if (&layer != &stored.stack.back())
            detail::Memory::suspend(machine, layer.suspended_at);
    }
    return machine;
}

} // namespace reprise::fsm

// The headers declare these as compiled, so that games need not instantiate them.
template const reprise::Type& reprise::type_of<reprise::fsm::Machine>();
template const reprise::Type& reprise::type_of<reprise::fsm::Timeout>();
template const reprise::Type& reprise::type_of<reprise::fsm::StateChanged>();
