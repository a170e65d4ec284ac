#include "script/compiler.hpp"

namespace reprise::script::detail {

void Compiler::declare_variable(const Json& json, Index unit, const std::string& prefix) {
    Item source{&json, ObjectReader(json, loader_->errors, "a variable"), unit};
    ObjectReader& object = source.object;
    const std::optional<std::string> name = object.string(object.required("name"));
    if (!name)
        return;
    object.set_subject("variable " + json_quote(*name));
    if (!is_identifier(*name) || is_keyword(*name))
        return source.report("a name is made of letters, digits and _, starts with no digit, and is no keyword");
    if (find_named(units_[unit].variables, *name) != nullptr)
        return source.report("another variable has this name");

    VariableSpec variable{.id = name_id(*name), .name = prefix + *name};
    const Json* type = object.required("type");
    const bool is_float = type != nullptr && type->text() == "float";
    const auto chosen = is_float ? std::nullopt : object.choice(type, type_names);
    if (!is_float && !chosen) {
        has_untyped_variable_ = true;
        return;
    }
    variable.type = chosen ? static_cast<ValueType>(*chosen) : ValueType::fixed;
    variable.access =
        static_cast<Access>(object.choice(object.optional("access"), {"getset", "get", "set", "private"}).value_or(3));
    const Json* value = object.optional("value");
    const Json* field = object.optional("field");
    const std::array sources{value, field, object.optional("expression"), object.optional("ref")};
    const bool is_shared = object.choice(object.optional("scope"), {"instance", "entity"}) == 1U;
    object.string(object.optional("description"));
    object.reject_unknown_keys();
    const auto given = 4 - std::count(sources.begin(), sources.end(), nullptr);
    if (given > 1)
        source.report(R"(it has only one of "value", "expression", "ref" and "field")");
    else if (is_shared && given == 1 && value == nullptr)
        source.report("only a variable that holds a value can have entity scope");

    Named named{*name, static_cast<Index>(variables_.size()), variable.type};
    variable.source = is_shared ? Source::shared : Source::own;
    if (value != nullptr)
        read_literal(variable, *value, source);
    if (const std::optional<FieldPath> path = field != nullptr ? component_path(*field, source) : std::nullopt) {
        if (path->value != variable.type)
            source.report(format("it is {}, but {} is {}", name_of(variable.type), path->name,
                                 path->value ? name_of(*path->value) : "no single value"),
                          field);
        named.enumeration = path->type->kind == Kind::enumeration ? path->type : nullptr;
        variable.source = Source::field;
        variable.at = static_cast<std::uint32_t>(program_->code.fields.size());
        program_->code.fields.push_back(*path);
    }
    units_[unit].variables.push_back(std::move(named));
    program_->variables.push_back(std::move(variable));
    variables_.push_back({&json, unit});
}

void Compiler::read_literal(VariableSpec& variable, const Json& json, Item& source) {
    const auto read = [&](auto value) {
        fsm::read_fields(type_of<decltype(value)>(), &value, &json, source.object, loader_->content);
        store(variable.type, variable.initial.data(), to_datum(value));
    };
    switch (variable.type) {
    case ValueType::boolean: return read(false);
    case ValueType::integer: return read(std::int64_t{});
    case ValueType::fixed: return read(Fixed());
    case ValueType::vec2: return read(Vec2());
    case ValueType::vec3: return read(Vec3());
    case ValueType::text:
        if (const auto done = scan(variable.type, variable.initial, source.object.string(&json).value_or("")); !done)
            source.report(done.error().text(), &json);
        return;
    case ValueType::entity:
        if (json.kind() != Json::Kind::null)
            source.report("an entity starts as null", &json);
    }
}

const Named* Compiler::named_variable(const Json* name, Item& source) {
    const std::optional<std::string> text = source.object.string(name);
    if (!text)
        return nullptr;
    const std::vector<Named>& known = units_[source.unit].variables;
    const Named* found = find_named(known, *text);
    if (found == nullptr)
        source.report(format("there is no variable {}{}", json_quote(*text),
                             source.object.suggests() ? suggest_among(*text, known) : ""),
                      name);
    else if (uses_ != nullptr && source.unit == 0)
        uses_->push_back({*text, name->location()});
    return found;
}

Index Compiler::written_variable(const Json* name, Item& source, std::optional<ValueType> type) {
    const Named* named = named_variable(name, source);
    if (named == nullptr)
        return no_index;
    const Index variable = program_->resolved(named->index);
    if (program_->variables[variable].source == Source::expression)
        source.report(
            format("variable {} is read-only: it is computed by an expression or a bind", json_quote(named->name)),
            name);
    if (type && named->type != type)
        source.report(
            format("variable {} is {}, but must be {}", json_quote(named->name), name_of(named->type), name_of(*type)),
            name);
    return variable;
}

void Compiler::define_variable(Index index) {
    if (variables_[index].json == nullptr)
        return;
    Item source = variable_item(index);
    VariableSpec& variable = program_->variables[index];
    if (const Json* text = source.find("expression")) {
        variable.source = Source::expression;
        variable.at = expression(text, source, {variable.type, true}).start;
        if (variable.access == Access::set)
            source.report(R"(an expression cannot be written, so its access cannot be "set")");
    } else if (const Named* target = named_variable(source.find("ref"), source)) {
        if (target->type != variable.type)
            return source.report(format("it is {}, but {} is {}", name_of(variable.type), json_quote(target->name),
                                        name_of(target->type)));
        variable.source = Source::alias;
        variable.target = target->index;
    }
}

void Compiler::bind(Index node) {
    Item source = node_item(node);
    const std::vector<Named>& inner = units_[program_->nodes[node].partner].variables;
    for (const Json& binding : source.object.members(source.find("bind"))) {
        if (const Named* variable = find_named(inner, binding.key()))
            bind_one(binding, *variable, source);
        else
            source.object.report(format("the subgraph has no variable {}{}", json_quote(binding.key()),
                                        source.object.suggests() ? suggest_among(binding.key(), inner) : ""),
                                 binding.key_location());
    }
}

void Compiler::bind_one(const Json& binding, const Named& inner, Item& source) {
    const Access access = program_->variables[inner.index].access;
    const std::string name = json_quote(inner.name);
    if (access == Access::hidden)
        return source.report(format("the subgraph's variable {} is private, so it cannot be bound", name), &binding);
    const Named* outer = access != Access::set ? named_variable(&binding, source) : nullptr;
    if (access != Access::set && outer == nullptr)
        return;
    if (outer != nullptr && outer->type != inner.type)
        return source.report(format("the subgraph's {} is {}, but {} is {}", name, name_of(inner.type),
                                    json_quote(outer->name), name_of(outer->type)),
                             &binding);

    const Named& replaced = access == Access::get ? *outer : inner;
    VariableSpec& variable = program_->variables[replaced.index];
    if (std::exchange(variables_[replaced.index].bound, true) || variable.source != Source::own)
        return source.report(
            format("variable {} cannot be bound: it gets its value from elsewhere already", json_quote(replaced.name)),
            &binding);
    variable.source = access == Access::getset ? Source::alias : Source::expression;
    if (access == Access::getset) {
        variable.target = outer->index;
    } else if (access == Access::set) {
        variable.at = expression(&binding, source, {inner.type, true}).start;
    } else {
        std::vector<Op>& ops = program_->code.ops;
        variable.at = static_cast<Expression>(ops.size());
        ops.insert(ops.end(), {{Operation::variable, inner.index}, {}});
    }
}

void Compiler::resolve_aliases() {
    std::vector<VariableSpec>& all = program_->variables;
    for (std::size_t index = 0; index < all.size(); ++index) {
        VariableSpec& variable = all[index];
        for (std::size_t steps = 0; variable.source == Source::alias && all[variable.target].source == Source::alias;
             ++steps) {
            variable.target = all[variable.target].target;
            if (variable.target == index || steps > all.size()) {
                variable_item(static_cast<Index>(index)).report("its references form a cycle");
                variable.source = Source::own;
            }
        }
    }
}

// Reading is recursive, so cycles, long chains and expressions that double at each step are refused.
void Compiler::measure(Index index, std::size_t depth) {
    VariableDraft& draft = variables_[index];
    if (draft.depth != 0)
        return;
    const VariableSpec& variable = program_->variables[index];
    std::size_t deepest = 0;
    std::size_t cost = 0;
    draft.visiting = true;
    const std::vector<Op>& ops = program_->code.ops;
    for (Expression at = variable.source == Source::expression ? variable.at : no_expression;
         ops[at].operation != Operation::end && depth <= limits::variable_depth; ++at) {
        ++cost;
        if (ops[at].operation != Operation::variable)
            continue;
        const Index read = program_->resolved(static_cast<Index>(ops[at].index));
        if (variables_[read].visiting) {
            variable_item(index).report(format("its expression depends on itself: there is a cycle through {}",
                                               json_quote(program_->variables[read].name)));
            break;
        }
        measure(read, depth + 1);
        deepest = std::max(deepest, variables_[read].depth);
        cost += variables_[read].cost;
    }
    draft.visiting = false;
    const bool too_deep = deepest > limits::variable_depth;
    if (too_deep)
        variable_item(index).report(format("expressions read one another more than {} deep", limits::variable_depth));
    else if (cost > limits::variable_cost)
        variable_item(index).report(format("reading it takes more than {} operations", limits::variable_cost));
    draft.depth = too_deep ? 1 : deepest + 1;
    draft.cost = cost > limits::variable_cost ? 0 : cost;
}

} // namespace reprise::script::detail
