#include "fsm/internal/state_names.hpp"

#include "fsm/memory.hpp"

namespace reprise::fsm::detail {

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
    for (const Content::Item& item : content.items()) {
        const Program* program =
            item.as<InstructionSet>() != nullptr ? Program::of(Ref<InstructionSet>(item.name), content) : nullptr;
        const State* found = program != nullptr ? program->find(name_id(state)) : nullptr;
        if (found != nullptr && first != nullptr && found->stored_name() != first->stored_name())
            return state;
        first = first != nullptr ? first : found;
    }
    return first != nullptr ? first->stored_name() : state;
}

} // namespace reprise::fsm::detail
