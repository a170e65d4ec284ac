#include "script/variables.hpp"

#include "script/arithmetic.hpp"
#include "script/evaluator.hpp"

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
        case Operation::variable: *++top = Variables(*run_).read(static_cast<Index>(op.index)); break;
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
            *top = to_datum(machine != nullptr && machine->in(text_of(top[1]), runtime.world.content()));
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

} // namespace

Datum Variables::evaluate(Expression expression) const {
    GraphEnvironment environment(*run_);
    return execute(&run_->program().code.ops[expression], run_->bytes(), environment);
}

std::size_t Variables::place_in_entity() const {
    const Vector<InstanceState>& all = run_->runtime().find(run_->entity())->all;
    const auto is_this = [&](const InstanceState& instance) { return instance.serial == run_->instance().serial; };
    return static_cast<std::size_t>(std::find_if(all.begin(), all.end(), is_this) - all.begin());
}

// Only a long text lies outside the instance's bytes, and needs the look-up.
Datum Variables::load_own(ValueType type, std::uint32_t at) const {
    if (!is_spilled(type, run_->bytes() + at))
        return load(type, run_->bytes() + at);
    return run_->runtime().find(run_->entity())->all[place_in_entity()].load(run_->program(), type, at);
}

bool Variables::store_own(ValueType type, std::uint32_t at, const Datum& value) const {
    if (!spills(type, value))
        return store(type, run_->write_bytes() + at, value);
    return run_->runtime().write(run_->entity()).all[place_in_entity()].store(run_->program(), type, at, value);
}

Datum Variables::read_base(const VariableSpec& variable) const {
    switch (variable.source) {
    case Source::expression: return evaluate(variable.at);
    case Source::field: return read_field(*run_, run_->entity(), run_->program().code.fields[variable.at]);
    case Source::shared: {
        const Instances& instances = *run_->runtime().find(run_->entity());
        return instances.shared[instances.find_shared(variable.id, variable.type)].load();
    }
    default: return load_own(variable.type, variable.at);
    }
}

// Each goes after those of its priority, which leaves equals by their instances' start and then in file order.
void Variables::gather_overrides(const VariableSpec& variable) const {
    std::vector<Runtime::HeldOverride>& held = run_->runtime().overrides;
    for (const OverrideSite& site : variable.overrides) {
        if (!run_->record(*site.node).open)
            continue;
        const std::int64_t priority = run_->words(*site.node)[0];
        held.insert(std::partition_point(held.begin(), held.end(),
                                         [&](const auto& other) { return other.priority <= priority; }),
                    {priority, site.mode, load_own(site.type, site.value_at())});
    }
}

// An override is never written into its variable, so there is nothing to undo when it ends. Each read collects those in
// force, for a variable of entity scope from all instances of the entity, and applies them by rising priority.
Datum Variables::read(Index index) const {
    Runtime& runtime = run_->runtime();
    const VariableSpec& variable = run_->program().variables[index];
    Datum value = read_base(variable);
    runtime.overrides.clear();
    if (variable.source != Source::shared) {
        gather_overrides(variable);
    } else {
        for (const InstanceState& state : runtime.find(run_->entity())->all) {
            Run other(runtime, run_->entity(), state);
            for (const Index shared : other.program().shared)
                if (const VariableSpec& twin = other.program().variables[shared];
                    twin.id == variable.id && twin.type == variable.type)
                    Variables(other).gather_overrides(twin);
        }
    }
    for (const Runtime::HeldOverride& held : runtime.overrides)
        value = overridden(*run_, value, variable.type, held);
    return value;
}

bool Variables::write_any(const VariableSpec& variable, const Datum& value) const {
    if (variable.source == Source::field) {
        const FieldPath& path = run_->program().code.fields[variable.at];
        if (void* component = run_->runtime().world.write(run_->entity(), *path.root))
            return store_checked(path, component, value);
        return run_->component(run_->entity(), *path.root) != nullptr; // This reports that it is missing.
    }
    bool stored = false;
    if (variable.source == Source::shared) {
        Instances& instances = run_->runtime().write(run_->entity());
        stored = instances.shared[instances.find_shared(variable.id, variable.type)].store(value);
    } else {
        stored = store_own(variable.type, variable.at, value);
    }
    if (!stored)
        run_->fault(format("variable {} holds at most {} bytes", json_quote(variable.name), max_text));
    return stored;
}

bool Variables::store_checked(const FieldPath& path, void* root, const Datum& value) const {
    const bool stored = store_field(path, root, value, run_->runtime().world.content(), run_->runtime().spare_text);
    if (!stored)
        run_->fault(format("{} cannot be {}", path.name, json_quote(text_of(value))));
    else if (!field_holds(path, value)) [[unlikely]]
        run_->fault(format("{} overflowed: it cannot hold {}", path.name, value.x));
    return stored;
}

void* Variables::build(Temporaries& values, const FieldSet& set) const {
    void* value = values.of(*set.type);
    for (const auto& [path, expression, literal] : set.assignments) {
        if (expression != no_expression)
            store_checked(path, value, evaluate(expression));
        else
            reprise::detail::replace_value(*path.type, offset_by(value, path.offset), literal.data());
    }
    return value;
}

void Variables::capture(std::span<const Capture> captures, const void* value) const {
    for (const Capture& field : captures)
        write(field.variable, load_field(field.path, value, run_->runtime().world.content()));
}

} // namespace reprise::script::detail
