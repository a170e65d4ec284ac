#include <reprise/core/math.hpp>

#include "script/nodes/common.hpp"

// The nodes that change a variable, or report a value.
namespace reprise::script::detail {
namespace {

struct SetVar final : PlainAction {
    static constexpr auto about = NodeSummary(Role::action, "SetVar", "variable:variable value:any", "Out",
                                              "Writes a variable, beneath its overrides.");

    void compile(ItemReader& source) override {
        source.read_properties(*this, false);
        if (variable == no_index)
            return;
        const VariableSpec& target = source.program.variables[variable];
        const Type* enumeration =
            target.source == Source::field ? source.program.code.fields[target.at].enumeration() : nullptr;
        expressions[0] = source.expression("value", {target.type, false, enumeration});
        shortcut = Shortcut::set_variable;
    }
    void act(Run& run) const override { write_result(run, *this, evaluate(run, *this)); }
};

struct Log final : PlainAction {
    static constexpr auto about = NodeSummary(Role::action, "Log", "value:any", "Out", "Emits a value as a cue.");
    ValueType value_type = ValueType::boolean;

    void compile(ItemReader& source) override {
        const Compiled compiled = source.compile(source.find("value"), {});
        expressions[0] = compiled.start;
        value_type = compiled.type;
    }
    void act(Run& run) const override {
        Logged cue{run.entity(), value_type};
        if (!store(cue.type, cue.bytes.data(), evaluate(run, *this)))
            run.fault("the text is too long for a string");
        run.runtime().world.emit_cue(type_of<Logged>(), &cue, 0);
    }
};

/// It only keeps its priority and its value. `read_variable` applies them.
struct Override final : CompiledNode {
    static constexpr auto about = NodeSummary(
        Role::state, "Override", "variable:variable value:any priority?int mode?name", "",
        "Changes how a variable reads while active: set, add or multiply.", {.words = 1, .opens = Opens::effect});
    OverrideSite site{this};

    void compile(ItemReader& source) override {
        site.mode = static_cast<OverrideMode>(
            source.object.choice(source.find("mode"), {"set", "add", "multiply"}).value_or(0));
        expressions[1] = source.expression("priority", {ValueType::integer}, "0");
        const Named* named = source.named_variable(source.find("variable"));
        if (named == nullptr)
            return;
        VariableSpec& target = source.program.variables[source.program.resolved(named->index)];
        if (target.source == Source::field)
            return source.report(
                format("variable {} is a component's field, which cannot be overridden", json_quote(named->name)));
        if (site.mode != OverrideMode::set && !is_number(target.type) && !is_vector(target.type))
            return source.report(format(R"(variable {} is {}, so the mode must be "set")", json_quote(named->name),
                                        name_of(target.type)));
        site.type = site.mode == OverrideMode::multiply && is_vector(target.type) ? ValueType::fixed : target.type;
        expressions[0] = source.expression("value", {site.type});
        data_size += size_of(site.type);
        target.overrides.push_back(site);
    }
    void laid_out(Program& program) override {
        if (site.type == ValueType::text)
            program.texts.push_back(site.value_at());
    }

    void prepare(Run& run) const override {
        if (!store_own(run, site.type, site.value_at(), evaluate(run, *this)))
            run.fault("the text is too long for a string");
        run.write_words(*this)[0] = evaluate(run, *this, 1).x;
        run.write_record(*this).open = true;
    }

    void save(const InstanceState& instance, const Content& content, StoredState& stored) const override {
        stored.text = print(site.type, instance.load(content[instance.graph].program(), site.type, site.value_at()));
    }
    bool restore(const RestoredState& state) const override {
        const Program& program = state.content[state.instance.graph].program();
        return state.instance.store_printed(program, site.type, site.value_at(), state.stored.text);
    }
};

struct MoveToward final : PollingState {
    static constexpr auto about = NodeSummary(Role::state, "MoveToward", "variable:variable target:any speed:any", "",
                                              "Moves a variable on each tick, and finishes when it arrives.");

    void compile(ItemReader& source) override {
        source.read_properties(*this, false);
        if (variable == no_index)
            return;
        const ValueType moved = source.program.variables[variable].type;
        if (!is_number(moved) && !is_vector(moved))
            return source.report(format("only a number or a vector can move, not {}", name_of(moved)),
                                 source.find("variable"));
        expressions[0] = source.expression("target", {moved, true});
        expressions[1] = source.expression("speed", {is_vector(moved) ? ValueType::fixed : moved, true});
    }

    void begin(Run&, Owner&) const override {} // It first moves on the next tick.
    // The bits of an int move as those of a `fixed` do.
    void update(Run& run) const override {
        const VariableSpec& moved = run.program().variables[variable];
        const Datum target = evaluate(run, *this);
        const auto step = from_datum<Fixed>(evaluate(run, *this, 1));
        const Datum from = read_base(run, moved);
        const Datum to = is_vector(moved.type)
                             ? to_datum(move_toward(from_datum<Vec3>(from), from_datum<Vec3>(target), step))
                             : to_datum(move_toward(from_datum<Fixed>(from), from_datum<Fixed>(target), step));
        write_result(run, *this, to);
        if (to == target)
            finish(run, *this);
    }
};

} // namespace

std::vector<NodeType> value_nodes() {
    return node_types<SetVar, Log, Override, MoveToward>();
}

} // namespace reprise::script::detail
