#include "script/variables.hpp"

#include "fsm/internal/state_names.hpp"
#include "script/arithmetic.hpp"

namespace reprise::script::detail {
namespace {

Datum read_field(const Run& run, Entity entity, const FieldPath& path) {
    const void* component = run.component(entity, *path.root);
    return component != nullptr ? load_field(path, component, run.runtime().world.content()) : Datum{};
}

/// What an expression sees of its instance and of the world.
class GraphEnvironment final : public Environment {
public:
    explicit GraphEnvironment(Run& run) : run_(&run) {}

    void fault(std::string message) override { run_->fault(message); }

    Datum* apply(const Op& op, Datum* top) override {
        Runtime& runtime = run_->runtime();
        const std::vector<FieldPath>& fields = run_->program().code.fields;
        const auto entity = [&] { return from_datum<Entity>(*top); };
        switch (op.operation) {
        case Operation::variable: *++top = read_variable(*run_, static_cast<Index>(op.index)); break;
        case Operation::self: *++top = to_datum(run_->entity()); break;
        case Operation::field: *top = read_field(*run_, entity(), fields[op.index]); break;
        case Operation::has: *top = to_datum(runtime.world.find(entity(), *fields[op.index].root) != nullptr); break;
        case Operation::random_unit: *++top = to_datum(runtime.reach.random->unit()); break;
        case Operation::random_between: --top, top->x = runtime.reach.random->between(top[0].x, top[1].x); break;
        case Operation::alive: *top = to_datum(runtime.alive(entity())); break;
        case Operation::in_state: {
            --top;
            const auto* machine =
                static_cast<const fsm::Machine*>(runtime.world.find(entity(), type_of<fsm::Machine>()));
            const Result<bool> is_in =
                machine != nullptr ? fsm::detail::is_in(*machine, text_of(top[1]), runtime.world.content()) : false;
            if (!is_in) [[unlikely]]
                fault(is_in.error().text());
            *top = to_datum(is_in.value_or(false));
            break;
        }
        default: {
            const auto function = static_cast<std::size_t>(op.value);
            top = top + 1 - op.index;
            Datum result{};
            runtime.call_game(
                [&] { result = runtime.functions[function].call(top, runtime.function_access[function].get()); });
            *top = result;
        }
        }
        return top;
    }

private:
    Run* run_;
};

Datum overridden(Run& run, Datum value, ValueType type, const Runtime::HeldOverride& held) {
    if (held.mode == OverrideMode::set)
        return held.value;
    GraphEnvironment environment(run);
    if (held.mode == OverrideMode::multiply && type != ValueType::integer) {
        const reprise::detail::FaultScope faults(&environment);
        return to_datum(from_datum<Vec3>(value) * from_datum<Fixed>(held.value));
    }
    const bool overflows =
        held.mode == OverrideMode::add ? add_overflows(value, held.value) : multiply_overflows(value, held.value);
    environment.check_overflow(overflows, "an override");
    return value;
}

std::size_t place_in_entity(const Run& run) {
    const Vector<InstanceState>& all = run.runtime().find(run.entity())->all;
    const auto is_this = [&](const InstanceState& instance) { return instance.serial == run.instance().serial; };
    return static_cast<std::size_t>(std::find_if(all.begin(), all.end(), is_this) - all.begin());
}

// Only a long text lies outside the instance's bytes, and needs the look-up.
Datum load_own(const Run& run, ValueType type, std::uint32_t at) {
    if (!is_spilled(type, run.bytes() + at))
        return load(type, run.bytes() + at);
    return run.runtime().find(run.entity())->all[place_in_entity(run)].load(run.program(), type, at);
}

// Inserts each override after those of equal priority, so ties are ordered by instance and then by place in the file.
void gather_overrides(const Run& run, const VariableSpec& variable) {
    std::vector<Runtime::HeldOverride>& held = run.runtime().overrides;
    for (const OverrideSite& site : variable.overrides) {
        if (!run.record(*site.node).open)
            continue;
        const std::int64_t priority = run.words(*site.node)[0];
        held.insert(std::partition_point(held.begin(), held.end(),
                                         [&](const auto& other) { return other.priority <= priority; }),
                    {priority, site.mode, load_own(run, site.type, site.value_at())});
    }
}

bool store_checked(const Run& run, const FieldPath& path, void* root, const Datum& value) {
    const bool stored = store_field(path, root, value, run.runtime().world.content(), run.runtime().spare_text);
    if (!stored)
        run.fault(format("{} cannot be {}", path.name, json_quote(text_of(value))));
    else if (!field_holds(path, value)) [[unlikely]]
        run.fault(format("{} overflowed: it cannot hold {}", path.name, value.x));
    return stored;
}

} // namespace

Datum evaluate(Run& run, Expression expression) {
    GraphEnvironment environment(run);
    return execute(&run.program().code.ops[expression], run.bytes(), environment);
}

bool store_own(Run& run, ValueType type, std::uint32_t at, const Datum& value) {
    if (!spills(type, value))
        return store(type, run.write_bytes() + at, value);
    return run.runtime().write(run.entity()).all[place_in_entity(run)].store(run.program(), type, at, value);
}

Datum read_base(Run& run, const VariableSpec& variable) {
    switch (variable.source) {
    case Source::expression: return evaluate(run, variable.at);
    case Source::field: return read_field(run, run.entity(), run.program().code.fields[variable.at]);
    case Source::shared: {
        const Instances& instances = *run.runtime().find(run.entity());
        return instances.shared[instances.find_shared(variable.stored_id, variable.type)].load();
    }
    default: return load_own(run, variable.type, variable.at);
    }
}

// An override is never written into its variable, so there is nothing to undo when it ends. Each read collects those in
// force, for a variable of entity scope from all instances of the entity, and applies them by rising priority.
Datum read_variable(Run& run, Index index) {
    Runtime& runtime = run.runtime();
    const VariableSpec& variable = run.program().variables[index];
    Datum value = read_base(run, variable);
    runtime.overrides.clear();
    if (variable.source != Source::shared) {
        gather_overrides(run, variable);
    } else {
        for (const InstanceState& state : runtime.find(run.entity())->all) {
            Run other(runtime, run.entity(), state);
            for (const Index shared : other.program().shared)
                if (const VariableSpec& twin = other.program().variables[shared];
                    twin.stored_id == variable.stored_id && twin.type == variable.type)
                    gather_overrides(other, twin);
        }
    }
    for (const Runtime::HeldOverride& held : runtime.overrides)
        value = overridden(run, value, variable.type, held);
    return value;
}

bool write_base(Run& run, const VariableSpec& variable, const Datum& value) {
    if (variable.source == Source::field) {
        const FieldPath& path = run.program().code.fields[variable.at];
        if (void* component = run.runtime().world.write(run.entity(), *path.root))
            return store_checked(run, path, component, value);
        return run.component(run.entity(), *path.root) != nullptr; // This reports that it is missing.
    }
    bool stored = false;
    if (variable.source == Source::shared) {
        Instances& instances = run.runtime().write(run.entity());
        stored = instances.shared[instances.find_shared(variable.stored_id, variable.type)].store(value);
    } else {
        stored = store_own(run, variable.type, variable.at, value);
    }
    if (!stored)
        run.fault(format("variable {} holds at most {} bytes", json_quote(variable.name), max_text));
    return stored;
}

void* build_value(Run& run, Temporaries& values, const FieldSet& set) {
    void* value = values.of(*set.type);
    for (const auto& [path, expression, literal] : set.assignments) {
        if (expression != no_expression)
            store_checked(run, path, value, evaluate(run, expression));
        else
            reprise::detail::replace_value(*path.type, offset_by(value, path.offset), literal.data());
    }
    return value;
}

void capture_fields(Run& run, std::span<const Capture> captures, const void* value) {
    for (const Capture& field : captures)
        write_variable(run, field.variable, load_field(field.path, value, run.runtime().world.content()));
}

} // namespace reprise::script::detail
