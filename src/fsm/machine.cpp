#include <optional>

#include "core/internal/canonical_bytes.hpp"
#include "core/internal/content_edit.hpp"
#include "core/internal/fault_scope.hpp"
#include "core/internal/plain_value.hpp"
#include "fsm/internal/state_names.hpp"
#include "fsm/memory.hpp"

namespace reprise::fsm {
namespace detail {
namespace {

const State* current_leaf(const Machine& machine, const Content& content) {
    const Program* program = Program::of(machine.instructions(), content);
    const StateIndex index = Memory::state(machine);
    return program != nullptr && index < program->states.size() ? &program->states[index] : nullptr;
}

using reprise::detail::Names;

StoredLayer store_layer(const Machine& machine, const Memory::Layer& layer, const Content& content, Names names) {
    StoredLayer stored{{}, layer.suspended_at};
    for (const State* state : layer.leaf->path) {
        StoredState& level = stored.states.emplace_back();
        level.name = names == Names::stored ? state->stored_name() : state->name;
        level.timer = state->is_leaf() ? layer.timer : Memory::timer(machine, layer.base, *state);
        if (const reprise::detail::StateSlot& slot = state->behaviour.prototype; !slot.empty())
            level.data = slot.to_stored(Memory::bytes(machine).data() + layer.base, content, names);
    }
    return stored;
}

StoredMachine store_machine(const Machine& machine, const Content& content, Names names) {
    StoredMachine stored{machine.instructions()};
    if (current_leaf(machine, content) == nullptr)
        return stored;
    Memory::each_layer(machine, *Program::of(machine.instructions(), content), [&](const Memory::Layer& layer) {
        stored.stack.insert(stored.stack.begin(), store_layer(machine, layer, content, names));
    });
    return stored;
}

/// A stored state that today's instructions have no place for.
struct Misfit {
    std::string_view state;
    std::string problem;
    std::string if_renamed; ///< Empty if no rename could give it a place.
};

/// The outermost misfit of the first layer that has one.
std::optional<Misfit> find_misfit(const Program& program, const StoredMachine& machine) {
    for (const StoredLayer& layer : machine.stack) {
        const State* parent = nullptr;
        for (const StoredState& stored : layer.states) {
            const auto name = [&] { return json_quote(stored.name); };
            const State* state = program.find_stored(stored.name);
            if (state == nullptr)
                return Misfit{stored.name, format("there is no state {}", name()),
                              format(R"(If it was renamed, give it "was": {0}, or .was({0}) in C++. )", name())};
            const State* parent_today = state->path.size() > 1 ? state->path[state->path.size() - 2] : nullptr;
            if (parent_today != parent || (&stored == &layer.states.back() && !state->is_leaf()))
                return Misfit{stored.name, format("state {} is no longer nested as it was", json_quote(state->name))};
            const Type* type = state->behaviour.type;
            if (!stored.data.type.empty() && (type == nullptr || type->stored_name != stored.data.type))
                return Misfit{
                    stored.name,
                    format("state {} is no longer a {}", json_quote(state->name), json_quote(stored.data.type)),
                    type == nullptr ? ""
                                    : format("If the class was renamed, write REPRISE_CHANGES({}, was({})). ",
                                             type->name, json_quote(stored.data.type))};
            parent = state;
        }
    }
    return std::nullopt;
}

Result<> accept_misfit(const Program& program, const Misfit& misfit) {
    if (std::find(program.dropped.begin(), program.dropped.end(), misfit.state) != program.dropped.end())
        return {};
    return reprise::detail::ContentEdit::lose(
        misfit.problem, "the machines that were in it restarted",
        format(R"({0}To restart the machines that are in it, write "dropped": [{1}], or .dropped({1}) in C++)",
               misfit.if_renamed, json_quote(misfit.state)));
}

Result<> restore_state(Machine& machine, std::size_t base, const State& state, const StoredState& stored,
                       const Content& content) {
    if (stored.timer.entered < 0 || stored.timer.deadline < stored.timer.entered)
        return fail(format("the timer of state {} makes no sense", json_quote(state.name)));
    Memory::open(machine, base, state, stored.timer);
    const Behaviour& behaviour = state.behaviour;
    if (!behaviour.prototype.empty())
        return behaviour.prototype.from_stored(Memory::bytes(machine).data() + base, stored.data, content);
    // A class that has lost its last field must have declared that too.
    if (behaviour.type != nullptr && !stored.data.fields.empty())
        return reprise::detail::restore_value(*behaviour.type, Value(*behaviour.type).data(), stored.data, content);
    return {};
}

/// Precondition: the layer has no misfit.
Result<> restore_layer(Machine& machine, const Program& program, const StoredLayer& layer, const Content& content) {
    if (layer.states.empty() || layer.suspended_at < 0)
        return fail("a layer of the machine's stack makes no sense");
    const State* leaf = program.find_stored(layer.states.back().name);
    const std::size_t base = Memory::bytes(machine).size();
    for (std::size_t level = 0; level < leaf->path.size(); ++level)
        REPRISE_TRY(restore_state(machine, base, *leaf->path[level], layer.states[level], content));
    Memory::set_state(machine, leaf->index);
    Memory::update_wake(machine, base, *leaf);
    return {};
}

Result<> restore_stack(Machine& machine, const Program& program, const StoredMachine& stored, const Content& content) {
    if (const std::optional<Misfit> misfit = find_misfit(program, stored))
        return accept_misfit(program, *misfit);
    for (const StoredLayer& layer : stored.stack) {
        REPRISE_TRY(restore_layer(machine, program, layer, content));
        if (&layer != &stored.stack.back())
            Memory::suspend(machine, layer.suspended_at);
    }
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
    const Result<bool> answer = detail::is_in(*this, name, content);
    if (!answer) [[unlikely]]
        reprise::detail::report_mistake(
            detail::format("machine {}: {}", json_quote(instructions_.to_stored(content)), answer.error().text()));
    return answer.value_or(false);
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
    return detail::store_machine(*this, content, reprise::detail::Names::stored);
}

detail::StoredMachine Machine::to_shown(const Content& content) const {
    return detail::store_machine(*this, content, reprise::detail::Names::current);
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
    if (stored.stack.empty())
        return machine;
    const detail::Program* program = detail::Program::of(stored.instructions, content);
    if (program == nullptr)
        return fail("a machine that has started has no instruction set");
    if (stored.stack.size() > max_suspended + 1)
        return fail(detail::format("a machine has more than {} suspended states", max_suspended));
    if (Result<> restored = detail::restore_stack(machine, *program, stored, content); !restored)
        return fail(std::move(restored.error()), stored.instructions.to_stored(content));
    return machine;
}

} // namespace reprise::fsm

// The headers declare these as compiled, so that games need not instantiate them.
template const reprise::Type& reprise::type_of<reprise::fsm::Machine>();
template const reprise::Type& reprise::type_of<reprise::fsm::Timeout>();
template const reprise::Type& reprise::type_of<reprise::fsm::StateChanged>();
