#include "fsm/internal/state_names.hpp"

#include "fsm/memory.hpp"

namespace reprise::fsm::detail {
namespace {

std::vector<const Program*> programs_in(const Content& content) {
    std::vector<const Program*> programs;
    for (const Content::Item& item : content.items())
        if (item.as<InstructionSet>() != nullptr)
            programs.push_back(Program::of(Ref<InstructionSet>(item.name), content));
    return programs;
}

/// Whether every state that has either of this state's names has both, so that each name stands for the other.
bool is_renamed_everywhere(const State& state, std::span<const Program* const> programs) {
    for (const Program* program : programs)
        for (const std::string& name : {state.name, state.was})
            for (const State* other : {program->find(name_id(name)), program->find_stored(name)})
                if (other != nullptr && (other->name != state.name || other->was != state.was))
                    return false;
    return true;
}

/// The message with its states' `wanted` names. It does not say of which set they are, so a name that could mean two
/// states stays as it is, in both directions.
StateChanged with_names(StateChanged change, reprise::detail::Names wanted, const Content& content) {
    const bool stores = wanted == reprise::detail::Names::stored;
    const std::vector<const Program*> programs = programs_in(content);
    for (std::uint64_t* id : {&change.from, &change.to})
        for (const Program* program : programs)
            for (const State* state : program->renamed)
                if (*id == (stores ? state->id : name_id(state->was)) && is_renamed_everywhere(*state, programs))
                    *id = stores ? name_id(state->was) : state->id;
    return change;
}

} // namespace

StateChanged WaitingChange::to_stored(const Content& content) const {
    return with_names(change, reprise::detail::Names::stored, content);
}

Result<WaitingChange> WaitingChange::from_stored(const StateChanged& stored, const Content& content) {
    return WaitingChange(with_names(stored, reprise::detail::Names::current, content));
}

Result<bool> is_in(const Machine& machine, std::string_view state, const Content& content) {
    const Program* program = Program::of(machine.instructions(), content);
    if (program == nullptr)
        return false;
    const std::uint64_t id = name_id(state);
    if (const State* named = program->find(id)) {
        const StateIndex current = Memory::state(machine);
        return current < program->states.size() && program->states[current].within(*named);
    }
    if (content.has_part(state_part(id)))
        return false;
    return fail(program->no_such_state(state));
}

std::string_view stored_state_name(std::string_view state, const Content& content) {
    const State* first = nullptr;
    for (const Program* program : programs_in(content)) {
        const State* found = program->find(name_id(state));
        if (found != nullptr && first != nullptr && found->stored_name() != first->stored_name())
            return state;
        first = first != nullptr ? first : found;
    }
    return first != nullptr ? first->stored_name() : state;
}

} // namespace reprise::fsm::detail
