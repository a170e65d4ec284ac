#include <reprise/input/reader.hpp>

#include "input/internal/trace_words.hpp"

#include "script/nodes/common.hpp"

// The nodes that read a player's buttons and input commands.
namespace reprise::script::detail {
namespace {

/// A state that reads the `input::Reader` or `input::Pad` at `source`, in the entity that its first expression gives.
struct InputState : PollingState {
    std::optional<FieldPath> path;

    void compile_source(ItemReader& source, bool takes_pad) {
        expressions[0] = source.expression("of", {ValueType::entity, true}, "self");
        const Json* given = source.find("source");
        path = given != nullptr ? source.component_path(*given) : FieldPath::whole(type_of<input::Reader>());
        if (!path || source.loader.registry.only_checks || path->type == &type_of<input::Reader>())
            return;
        if (!takes_pad || path->type != &type_of<input::Pad>())
            source.report(format("{} is no input::Reader{}", path->name, takes_pad ? " or input::Pad" : ""), given);
    }
    /// Null, with a fault, if the entity lacks the component.
    [[nodiscard]] const void* find_source(const Run& run, Entity entity) const {
        const void* component = run.component(entity, *path->root);
        return component != nullptr ? offset_by(component, path->offset) : nullptr;
    }
};

/// Its one word counts the ticks for which the button has been down. With `held`, that is its first expression.
struct ButtonHeld final : InputState {
    static constexpr auto about = NodeSummary(
        Role::state, "ButtonHeld", "button?name source?field of?entity held?bool interrupt?bool variable?variable",
        "WhileHeld", "Waits for a button, counts its ticks, and finishes on release.",
        {.words = 1, .opens = Opens::inner_scope});
    input::Pad button;

    void compile(ItemReader& source) override {
        variable = source.written_variable(source.find("variable"), ValueType::integer);
        expressions[1] = source.expression("interrupt", {ValueType::boolean, true}, "false");
        if ((source.find("held") != nullptr) == (source.find("button") != nullptr))
            return source.report(R"(it needs either "button" or "held")");
        expressions[0] = source.expression("held", {ValueType::boolean, true});
        if (source.find("held") != nullptr)
            return;
        compile_source(source, true);
        const std::optional<std::string> given = source.text("button");
        if (!given || source.loader.registry.only_checks)
            return;
        const auto* commands = source.loader.content.only<input::CommandList>();
        const Result<input::Pad> key = input::detail::parse_key(
            {*given}, commands != nullptr ? commands->source().buttons : input::default_buttons());
        if (!key)
            return source.report(key.error().diagnostics[0].message, source.find("button"));
        button = *key;
    }

    void begin(Run& run, Owner&) const override {
        write_result(run, *this, {});
        update(run);
    }
    void update(Run& run) const override {
        if (evaluate(run, *this, 1).x != 0)
            return end_state(run, *this, Outcome::aborted);
        if (!is_down(run))
            return run.record(*this).open ? finish(run, *this) : void();
        const std::int64_t ticks = ++run.write_words(*this)[0];
        write_result(run, *this, to_datum(ticks));
        if (ticks == 1)
            open_inner(run, *this, port::first_output);
    }
    [[nodiscard]] bool is_down(Run& run) const {
        const Datum given = evaluate(run, *this);
        if (!path)
            return given.x != 0;
        const void* found = find_source(run, from_datum<Entity>(given));
        if (found != nullptr && path->type == &type_of<input::Pad>())
            return static_cast<const input::Pad*>(found)->any(button);
        return found != nullptr && static_cast<const input::Reader*>(found)->controller().now().held().any(button);
    }

    bool restore(const RestoredState& state) const override {
        state.record.open = state.words[0] != 0;
        return state.first_word_within(0, never);
    }
};

struct OnCommand final : InputState {
    static constexpr auto about =
        NodeSummary(Role::state, "OnCommand", "command:name source?field of?entity consume?flag", "OnCommand",
                    "Pulses when an input command is available.");
    std::optional<input::CommandList> commands;
    input::CommandId command = 0;
    bool consumes = true;

    void compile(ItemReader& source) override {
        compile_source(source, false);
        consumes = source.object.boolean(source.find("consume")).value_or(true);
        const std::optional<std::string> given = source.text("command");
        if (!given || source.loader.registry.only_checks)
            return;
        const auto* list = source.loader.content.only<input::CommandList>();
        if (list == nullptr)
            return source.report("the content needs exactly one command list, added before this graph");
        const Result<input::CommandId> found = list->id(*given);
        if (!found)
            return source.report(found.error().text(), source.find("command"));
        commands = *list;
        command = *found;
    }

    void update(Run& run) const override {
        const auto entity = from_datum<Entity>(evaluate(run, *this));
        const auto* reader = static_cast<const input::Reader*>(find_source(run, entity));
        if (reader == nullptr || !(consumes ? reader->available(*commands, command) : reader->fired(command)))
            return;
        if (consumes)
            static_cast<input::Reader*>(offset_by(run.runtime().world.write(entity, *path->root), path->offset))
                ->consume(*commands, command);
        Owner::during(run, *this).pulse(*this, port::first_output);
    }
};

} // namespace

std::vector<NodeType> input_nodes() {
    return node_types<ButtonHeld, OnCommand>();
}

} // namespace reprise::script::detail
