#include "script/arithmetic.hpp"
#include "script/evaluator.hpp"
#include "script/run.hpp"

namespace reprise::script::detail {

void Run::fault(std::string_view message) const {
    if (runtime_->world->is_running())
        runtime_->world->fault(format("{} on entity {}{}: {}", program_->name, to_string(entity_),
                                      current_ != nullptr ? ", node " + json_quote(detail(*current_).id) : "",
                                      message));
}

Datum Run::evaluate(Expression expression) {
    struct Adaptor final : Environment {
        Run* run = nullptr;
        void fault(std::string message) override { run->fault(message); }
        Datum* apply(const Op& op, Datum* top) override { return run->apply(op, top); }
    } environment;
    environment.run = this;
    return execute(&program_->code.ops[expression], bytes_, environment);
}

Datum* Run::apply(const Op& op, Datum* top) {
    Runtime& runtime = *runtime_;
    switch (op.operation) {
    case Operation::variable: *++top = read(static_cast<Index>(op.index)); break;
    case Operation::self: *++top = to_datum(entity_); break;
    case Operation::field: *top = read_field(from_datum<Entity>(*top), program_->code.fields[op.index]); break;
    case Operation::has:
        *top = to_datum(runtime.component(from_datum<Entity>(*top), *program_->code.fields[op.index].root) != nullptr);
        break;
    case Operation::random_unit: *++top = to_datum(runtime.reach.random->unit()); break;
    case Operation::random_between: --top, top->x = runtime.reach.random->between(top[0].x, top[1].x); break;
    case Operation::alive: *top = to_datum(runtime.alive(from_datum<Entity>(*top))); break;
    case Operation::in_state: {
        --top;
        const void* machine = runtime.component(from_datum<Entity>(top[0]), type_of<fsm::Machine>());
        *top =
            to_datum(machine != nullptr && static_cast<const fsm::Machine*>(machine)->in(text_of(top[1]), content()));
        break;
    }
    case Operation::call: {
        const auto function = static_cast<std::size_t>(op.value);
        top = top + 1 - op.index;
        Datum result{};
        runtime.call_game(
            [&] { result = (*runtime.functions)[function].call(top, runtime.function_access[function].get()); });
        *top = result;
        break;
    }
    default: break;
    }
    return top;
}

void Run::report_overflow(const char* operation) const {
    fault(format("{} overflowed", operation));
}

void Run::report_missing(Entity entity, const Type& component) const {
    fault(format("entity {} has no {}", to_string(entity), component.name));
}

bool Run::store_checked(const FieldPath& path, void* root, const Datum& value) {
    const bool stored = store_field(path, root, value, content(), runtime_->spare_text);
    if (!stored)
        fault(format("{} cannot be {}", path.name, json_quote(text_of(value))));
    else if (!field_holds(path, value)) [[unlikely]]
        fault(format("{} overflowed: it cannot hold {}", path.name, value.x));
    return stored;
}

Datum Run::read_field(Entity entity, const FieldPath& path) {
    if (const void* component = runtime_->component(entity, *path.root))
        return load_field(path, component, content());
    report_missing(entity, *path.root);
    return {};
}

std::size_t Run::place_in_entity() const {
    const Vector<InstanceState>& all = runtime_->find(entity_)->all;
    const auto is_this = [&](const InstanceState& instance) { return instance.serial == serial_; };
    return static_cast<std::size_t>(std::find_if(all.begin(), all.end(), is_this) - all.begin());
}

Datum Run::load_own(ValueType type, std::uint32_t at) const {
    return is_spilled(type, bytes_ + at) ? runtime_->find(entity_)->all[place_in_entity()].load(*program_, type, at)
                                         : load(type, bytes_ + at);
}

bool Run::store_own(ValueType type, std::uint32_t at, const Datum& value) {
    return spills(type, value) ? runtime_->write(entity_).all[place_in_entity()].store(*program_, type, at, value)
                               : store(type, writable() + at, value);
}

Datum Run::read_beneath(const VariableSpec& variable) {
    switch (variable.source) {
    case Source::expression: return evaluate(variable.at);
    case Source::field: return read_field(entity_, program_->code.fields[variable.at]);
    case Source::shared: {
        const Instances& instances = *runtime_->find(entity_);
        return instances.shared[instances.find_shared(variable.id, variable.type)].load();
    }
    default: return load_own(variable.type, variable.at);
    }
}

// Each goes after those of its priority, which leaves equals by their instances' start and then in file order.
void Run::gather_overrides(const VariableSpec& variable) const {
    std::vector<Runtime::HeldOverride>& held = runtime_->overrides;
    for (const Index index : variable.overrides) {
        const NodeSpec& node = program_->nodes[index];
        if (!record(node).open)
            continue;
        const std::int64_t priority = data(node)[0];
        held.insert(std::partition_point(held.begin(), held.end(),
                                         [&](const auto& other) { return other.priority <= priority; }),
                    {priority, detail(node).mode, load_own(detail(node).value_type, node.data + 8)});
    }
}

Datum Run::overridden(Datum value, ValueType type, const Runtime::HeldOverride& held) const {
    if (held.mode == Mode::set)
        return held.value;
    if (held.mode == Mode::multiply && type != ValueType::integer) {
        const NodeFaults faults(*this);
        return to_datum(from_datum<Vec3>(value) * from_datum<Fixed>(held.value));
    }
    check_overflow(held.mode == Mode::add ? add_overflows(value, held.value) : multiply_overflows(value, held.value),
                   "an override");
    return value;
}

Datum Run::read(Index index) {
    const VariableSpec& variable = program_->variables[index];
    Datum value = read_beneath(variable);
    runtime_->overrides.clear();
    if (variable.source != Source::shared) {
        gather_overrides(variable);
    } else {
        for (const InstanceState& state : runtime_->find(entity_)->all) {
            const Run other(*runtime_, entity_, state);
            for (const Index shared : other.program_->shared)
                if (const VariableSpec& twin = other.program_->variables[shared];
                    twin.id == variable.id && twin.type == variable.type)
                    other.gather_overrides(twin);
        }
    }
    for (const Runtime::HeldOverride& held : runtime_->overrides)
        value = overridden(value, variable.type, held);
    return value;
}

bool Run::write_any(const VariableSpec& variable, const Datum& value) {
    if (variable.source == Source::field) {
        const FieldPath& path = program_->code.fields[variable.at];
        void* component = runtime_->write_component(entity_, *path.root);
        if (component == nullptr)
            report_missing(entity_, *path.root);
        return component != nullptr && store_checked(path, component, value);
    }
    bool stored = false;
    if (variable.source == Source::shared) {
        Instances& instances = runtime_->write(entity_);
        stored = instances.shared[instances.find_shared(variable.id, variable.type)].store(value);
    } else {
        stored = store_own(variable.type, variable.at, value);
    }
    if (!stored)
        fault(format("variable {} holds at most {} bytes", json_quote(variable.name), max_text));
    return stored;
}

} // namespace reprise::script::detail
