#include "capi/actors.hpp"

namespace reprise::capi {
namespace {

fsm::Control control_of(reprise_context* context) {
    return fsm::Control(turn_of(Context::of(context)));
}

/// Gives what `ask(machine, content)` says, or false if the entity has no machine.
template <class Ask>
bool ask_machine(reprise_context* context, reprise_entity entity, const Ask& ask) {
    const Context from = Context::of(context);
    from.expect_reader(REPRISE_ACCESS_READ_ACTORS);
    const auto* machine = from.find<fsm::Machine>(from_c(entity));
    return machine != nullptr && ask(*machine, from.content());
}

/// A state's name is a view of a whole `std::string`, so a zero follows it.
const char* state_text(std::string_view name) {
    return name.empty() ? "" : name.data();
}

} // namespace

REPRISE_API reprise_status reprise_machine_state(reprise_context* context, reprise_entity entity, const char** state) {
    return guard(__func__, [&] {
        const char*& result = out(state, "state");
        return ask_machine(context, entity, [&](const fsm::Machine& machine, const Content& content) {
            const std::string_view name = machine.state(content);
            result = name.empty() ? nullptr : state_text(name);
            return result != nullptr;
        });
    });
}

REPRISE_API reprise_status reprise_machine_in(reprise_context* context, reprise_entity entity, const char* state) {
    return guard(__func__, [&] {
        const std::string_view name = text_of(state, "state");
        return ask_machine(context, entity, [&](const fsm::Machine& machine, const Content& content) {
            return machine.in(name, content);
        });
    });
}

REPRISE_API reprise_status reprise_machine_data(reprise_context* context, reprise_entity entity, reprise_type type,
                                                const void** data) {
    return guard(__func__, [&] {
        const void*& result = out(data, "data");
        const Type& wanted = *type_entry(type).type;
        return ask_machine(context, entity, [&](const fsm::Machine& machine, const Content& content) {
            result = machine.data(wanted, content);
            return result != nullptr;
        });
    });
}

REPRISE_API reprise_status reprise_machine_transit(reprise_context* context, const char* state) {
    return guard(__func__, [&] { control_of(context).transit(text_of(state, "state")); });
}

REPRISE_API reprise_status reprise_machine_push(reprise_context* context, const char* state) {
    return guard(__func__, [&] { control_of(context).push(text_of(state, "state")); });
}

REPRISE_API reprise_status reprise_machine_pop(reprise_context* context) {
    return guard(__func__, [&] { control_of(context).pop(); });
}

REPRISE_API reprise_status reprise_machine_use(reprise_context* context, reprise_id instructions) {
    return guard(__func__, [&] { control_of(context).use(ref_of<fsm::InstructionSet>(instructions)); });
}

REPRISE_API reprise_status reprise_machine_set_timeout(reprise_context* context, reprise_tick ticks) {
    return guard(__func__, [&] { control_of(context).set_timeout(ticks); });
}

REPRISE_API reprise_status reprise_machine_elapsed(reprise_context* context, reprise_tick* ticks) {
    return produce(__func__, ticks, "ticks", [&] { return control_of(context).elapsed(); });
}

REPRISE_API reprise_status reprise_machine_change(reprise_context* context, const char** from, const char** to) {
    return guard(__func__, [&] {
        const char*& before = out(from, "from");
        const char*& after = out(to, "to");
        const fsm::Control control = control_of(context);
        before = state_text(control.from());
        after = state_text(control.to());
    });
}

REPRISE_API reprise_status reprise_machine_deliver(reprise_context* context, uint32_t access, reprise_entity entity,
                                                   reprise_type type, const void* event, uint32_t size) {
    return guard(__func__, [&] {
        const MachineAccess& machines =
            *Context::of(context).permissions().at(access, REPRISE_ACCESS_MACHINES).machines;
        const fsm::Payload payload = machines.kind->payload("events", type, event, size);
        return fsm::detail::perform(machines.environment(), from_c(entity),
                                    {fsm::detail::Step::deliver, 0, {}, payload});
    });
}

} // namespace reprise::capi
