#include <reprise/fsm/detail/batch.hpp>
#include <reprise/fsm/detail/draft.hpp>

#include "capi/actors.hpp"

// Actors' machines: turning an application's states into an instruction set, and reading and changing the state.
namespace reprise::capi {
namespace {

using fsm::detail::Hook;

/// What a hook's result means. That decides what a failed callback counts as: a handler has handled its message, and a
/// guard does not allow its rule.
enum class Question : std::uint8_t { none, handles, allows };

struct StateCallback {
    reprise_callback callback;
    std::string what;
    Question question;
    bool gets_data;
};

bool call_state(fsm::detail::Turn& turn, const void* closure, void* data) {
    const auto& hook = *static_cast<const StateCallback*>(closure);
    const std::uint64_t cause = turn.cause->type_id();
    const reprise_status status =
        invoke(hook.callback, hook.what, Context(MachineAccess::of(turn).permissions, {.turn = &turn}),
               {.clock = turn.now,
                .entity = to_c(turn.entity),
                .data = hook.gets_data ? data : nullptr,
                .message_type = cause,
                .message = cause != 0 ? turn.cause->data() : nullptr});
    if (hook.question == Question::allows)
        return status == REPRISE_OK;
    return hook.question == Question::none || status != REPRISE_NO;
}

Hook hook_for(const reprise_callback& callback, std::string what, Question question = Question::none,
              bool has_data = false) {
    if (!is_set(callback))
        return {};
    return {&call_state,
            std::make_shared<const StateCallback>(StateCallback{callback, std::move(what), question, has_data}),
            has_data, has_data ? nullptr : &fsm::detail::Batch::sweep<&call_state>};
}

class StateReader {
public:
    StateReader(Addition& addition, const ActorKind& kind, std::string name)
        : addition_(&addition), kind_(&kind), state_{std::move(name)} {}

    fsm::detail::DraftState read(const reprise_state_desc& desc) && {
        state_.parent = optional_text(desc.parent);
        state_.initial = flag_of(desc.initial, "initial");
        state_.timeout = desc.timeout;
        fsm::detail::Behaviour& behaviour = state_.behaviour;
        if (desc.data_type != REPRISE_TYPE_NONE || desc.data != nullptr) {
            constexpr std::size_t most_bytes = 65536;
            const TypeEntry& data = addition_->type(desc.data_type).expect_structure(most_bytes, "a state's data");
            behaviour.type = data.type;
            behaviour.prototype = fsm::detail::prototype_of(*data.type, data.value(desc.data, desc.data_size));
        }
        behaviour.enter = own_hook(desc.enter, "enter");
        behaviour.exit = own_hook(desc.exit, "exit");
        behaviour.update = own_hook(desc.update, "update");
        behaviour.suspend = own_hook(desc.suspend, "suspend");
        behaviour.resume = own_hook(desc.resume, "resume");
        for (const reprise_handler& handler : items_of(desc.handlers, desc.handler_count, "handlers")) {
            const Type& handled = message(handler.message);
            const std::string what = "the handler of " + handled.name;
            behaviour.handlers.push_back(
                {handled.id, own_hook(required_callback(handler.callback, what), what, Question::handles)});
        }
        for (const reprise_rule& rule : items_of(desc.rules, desc.rule_count, "rules"))
            about(format("rules[{}]", state_.rules.size()), [&] { add_rule(rule); });
        return std::move(state_);
    }

private:
    [[nodiscard]] std::string within_state(std::string_view what) const {
        return format("{} in state {}", what, in_quotes(state_.name));
    }

    [[nodiscard]] Hook own_hook(const reprise_callback& callback, std::string_view what,
                                Question question = Question::none) const {
        return hook_for(callback, within_state(what), question, !state_.behaviour.prototype.empty());
    }

    [[nodiscard]] const Type& message(reprise_type number) const {
        const Type& type = *type_entry(number).type;
        if (number != REPRISE_TYPE_TIMEOUT && kind_->messages.find("commands", type.id) != &type &&
            kind_->messages.find("events", type.id) != &type)
            refuse_argument(format("{} lists {} as neither a command nor an event", kind_->name, type.name));
        return type;
    }

    void add_rule(const reprise_rule& given) {
        using fsm::detail::Step;
        expect_range(given.step, 0, REPRISE_STEP_POP, "its step");
        fsm::detail::Rule& rule = state_.rules.emplace_back();
        rule.step = std::array{Step::transit, Step::push, Step::pop}[given.step];
        if (rule.step != Step::pop)
            rule.target = text_of(given.target, "its target");
        rule.guard = hook_for(given.guard, within_state("a guard"), Question::allows);
        if (given.message != REPRISE_TYPE_NONE) {
            rule.message = message(given.message).id;
            rule.label = message(given.message).name;
        }
    }

    Addition* addition_;
    const ActorKind* kind_;
    fsm::detail::DraftState state_;
};

fsm::detail::Draft read_draft(Addition& addition, const reprise_instructions_desc& desc) {
    const auto named = addition.game.actor_kinds.find(text_of(desc.kind_name, "kind_name"));
    if (named == addition.game.actor_kinds.end())
        refuse_argument(format("the game has no kind of actor {}; add it first", in_quotes(desc.kind_name)));
    const ActorKind* kind = named->second;
    fsm::detail::Draft draft;
    draft.tag = kind;
    draft.catalogue = kind->messages;
    for (const reprise_state_desc& state : read_structs(desc.states, desc.state_count, "states")) {
        const std::string name = name_of(state.name, "a state's name");
        draft.states.push_back(
            about("state " + in_quotes(name), [&] { return StateReader(addition, *kind, name).read(state); }));
    }
    for (const reprise_transition& pair : items_of(desc.transitions, desc.transition_count, "transitions")) {
        const std::string from = name_of(pair.from, "a transition's from");
        const std::string to = name_of(pair.to, "a transition's to");
        const std::string what = format("the transition from {} to {}", in_quotes(from), in_quotes(to));
        draft.pairs.push_back({from, to, hook_for(required_callback(pair.callback, what), what)});
    }
    draft.default_action = hook_for(desc.default_action, "the default action");
    draft.default_transition = hook_for(desc.default_transition, "the default transition");
    return draft;
}

fsm::Control control_of(reprise_context* context) {
    return fsm::Control(turn_of(Context::of(context)));
}

/// Returns `ask(machine, content)`, or false or null if the entity has no machine.
template <class Ask>
auto ask_machine(reprise_context* context, reprise_entity entity, const Ask& ask) {
    const Context from = Context::reading(context, REPRISE_ACCESS_READ_ACTORS);
    const auto* machine = from.find<fsm::Machine>(from_c(entity));
    return machine != nullptr ? ask(*machine, from.content()) : decltype(ask(*machine, from.content())){};
}

/// A state's name is a view of a whole `std::string`, so a zero follows it.
const char* state_text(std::string_view name) {
    return name.empty() ? "" : name.data();
}

} // namespace

REPRISE_API reprise_status reprise_game_add_instructions(reprise_game* game, const reprise_instructions_desc* desc) {
    return add_to_game(__func__, game, [&](Addition& addition) {
        const reprise_instructions_desc given = read_struct(desc, "desc");
        const std::string name = name_of(given.name, "the name");
        const fsm::detail::Draft draft = about(name, [&] { return read_draft(addition, given); });
        accepted(fsm::detail::add_draft(draft, addition.game.content, name), REPRISE_ERROR_ARGUMENT);
    });
}

REPRISE_API reprise_status reprise_machine_state(reprise_context* context, reprise_entity entity, const char** state) {
    return look_up(__func__, state, "state", [&] {
        return ask_machine(context, entity, [](const fsm::Machine& machine, const Content& content) {
            const std::string_view name = machine.state(content);
            return name.empty() ? nullptr : state_text(name);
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
    return look_up(__func__, data, "data", [&] {
        const Type& wanted = *type_entry(type).type;
        return ask_machine(context, entity, [&](const fsm::Machine& machine, const Content& content) {
            return machine.data(wanted, content);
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
