#include "script/compiler.hpp"

namespace reprise::script::detail {

void Compiler::declare_variable(const Json& json, Index unit, const std::string& prefix) {
    ItemReader source = item(json, unit, "a variable");
    ObjectReader& object = source.object;
    const std::optional<std::string> name = object.string(object.required("name"));
    if (!name)
        return;
    object.set_subject("variable " + json_quote(*name));
    if (!is_identifier(*name) || is_keyword(*name))
        return source.report("a name is made of letters, digits and _, starts with no digit, and is no keyword");
    if (find_named(units[unit].variables, *name) != nullptr)
        return source.report("another variable has this name");

    const std::string first_name = object.string(object.optional("was")).value_or(*name);
    if (!is_identifier(first_name))
        source.report(R"("was" must be the variable's first name)", json.find("was"));
    for (const Named& other : units[unit].variables)
        if (other.stored_name == first_name)
            source.report(format(R"(saves know both it and variable {} as {}: give the newer one another "was")",
                                 json_quote(other.name), json_quote(first_name)));
    spelling.note(&json, Spelling::Form::unordered);
    spelling.note(json.find("was"), Spelling::Form::declaration);
    spelling.note(json.find("description"), Spelling::Form::remark);
    spelling.rename(*json.find("name"), first_name);

    VariableSpec variable{.id = name_id(*name),
                          .stored_id = name_id(first_name),
                          .name = prefix + *name,
                          .stored_name = units[unit].stored_prefix + first_name};
    const Json* type = object.required("type");
    const bool is_float = type != nullptr && type->text() == "float";
    const auto chosen = is_float ? std::nullopt : object.choice(type, type_names);
    if (!is_float && !chosen) {
        has_untyped_variable_ = true;
        return;
    }
    variable.type = chosen ? static_cast<ValueType>(*chosen) : ValueType::fixed;
    if (const auto access = object.choice(object.optional("access"), {"getset", "get", "set", "private"}))
        variable.access = static_cast<Access>(*access);
    const Json* value = object.optional("value");
    const Json* field = object.optional("field");
    const std::array sources{value, field, object.optional("expression"), object.optional("ref")};
    const bool is_shared = object.choice(object.optional("scope"), {"instance", "entity"}) == 1U;
    object.string(object.optional("description"));
    object.reject_unknown_keys();
    const auto given = std::ssize(sources) - std::count(sources.begin(), sources.end(), nullptr);
    if (given > 1)
        source.report(R"(it has only one of "value", "expression", "ref" and "field")");
    else if (is_shared && given == 1 && value == nullptr)
        source.report("only a variable that holds a value can have entity scope");

    Named named{*name, static_cast<Index>(variables_.size()), variable.type, nullptr, first_name};
    variable.source = is_shared ? Source::shared : Source::own;
    if (value != nullptr)
        read_literal(variable, *value, source);
    if (const std::optional<FieldPath> path = field != nullptr ? source.component_path(*field) : std::nullopt) {
        if (path->value != variable.type)
            source.report(format("it is {}, but {} is {}", name_of(variable.type), path->name,
                                 path->value ? name_of(*path->value) : "no single value"),
                          field);
        named.enumeration = path->enumeration();
        variable.source = Source::field;
        variable.at = static_cast<std::uint32_t>(program->code.fields.size());
        program->code.fields.push_back(*path);
    }
    units[unit].variables.push_back(std::move(named));
    add_variable(std::move(variable), unit, &json);
}

Index Compiler::add_variable(VariableSpec variable, Index unit, const Json* json) {
    if (variable.stored_name.empty())
        variable.stored_name = stored_id_of(variable.name, unit);
    program->variables.push_back(std::move(variable));
    variables_.push_back({json, unit});
    return static_cast<Index>(variables_.size() - 1);
}

void Compiler::read_literal(VariableSpec& variable, const Json& json, ItemReader& source) {
    if (variable.type == ValueType::text) {
        if (const auto done = scan(variable.type, variable.initial, source.object.string(&json).value_or("")); !done)
            source.report(done.error().text(), &json);
    } else if (variable.type != ValueType::entity) {
        Datum value{};
        reprise::detail::read_fields(cpp_type_of(variable.type), &value, &json, source.object, loader->content);
        store(variable.type, variable.initial.data(), value);
    } else if (json.kind() != Json::Kind::null) {
        source.report("an entity starts as null", &json);
    }
}

void Compiler::define_variable(Index index) {
    if (variables_[index].json == nullptr)
        return;
    ItemReader source = variable_item(index);
    VariableSpec& variable = program->variables[index];
    if (const Json* text = source.find("expression")) {
        variable.source = Source::expression;
        variable.at = source.compile(text, {variable.type, true}).start;
        if (variable.access == Access::set)
            source.report(R"(an expression cannot be written, so its access cannot be "set")");
    } else if (const Named* target = source.named_variable(source.find("ref"))) {
        if (target->type != variable.type)
            return source.report(format("it is {}, but {} is {}", name_of(variable.type), json_quote(target->name),
                                        name_of(target->type)));
        variable.source = Source::alias;
        variable.target = target->index;
    }
}

void Compiler::bind(Index unit) {
    ItemReader source = node_item(*program->units[unit].node);
    const std::vector<Named>& inner = units[unit].variables;
    spelling.note(source.find("bind"), Spelling::Form::unordered);
    for (const Json& binding : source.object.members(source.find("bind"))) {
        if (const Named* variable = find_named(inner, binding.key()))
            bind_one(binding, *variable, source);
        else
            source.object.report(format("the subgraph has no variable {}{}", json_quote(binding.key()),
                                        source.suggest(binding.key(), inner)),
                                 binding.key_location());
    }
}

// A binding leaves no work for play, because it redefines one of the two variables. With `getset` the subgraph's
// becomes an alias, with `set` it becomes the parent's expression, and with `get` the parent's variable becomes an
// expression.
void Compiler::bind_one(const Json& binding, const Named& inner, ItemReader& source) {
    const Access access = program->variables[inner.index].access;
    const std::string name = json_quote(inner.name);
    spelling.rename_key(binding, inner.stored_name);
    if (access == Access::none)
        return source.report(format("the subgraph's variable {} is private, so it cannot be bound", name), &binding);
    const Named* outer = access != Access::set ? source.named_variable(&binding) : nullptr;
    if (access != Access::set && outer == nullptr)
        return;
    if (outer != nullptr && outer->type != inner.type)
        return source.report(format("the subgraph's {} is {}, but {} is {}", name, name_of(inner.type),
                                    json_quote(outer->name), name_of(outer->type)),
                             &binding);

    const Named& replaced = access == Access::get ? *outer : inner;
    VariableSpec& variable = program->variables[replaced.index];
    if (std::exchange(variables_[replaced.index].bound, true) || variable.source != Source::own)
        return source.report(
            format("variable {} cannot be bound: it gets its value from elsewhere already", json_quote(replaced.name)),
            &binding);
    variable.source = access == Access::getset ? Source::alias : Source::expression;
    if (access == Access::getset) {
        variable.target = outer->index;
    } else if (access == Access::set) {
        variable.at = source.compile(&binding, {inner.type, true}).start;
    } else {
        std::vector<Op>& ops = program->code.ops;
        variable.at = static_cast<Expression>(ops.size());
        ops.insert(ops.end(), {{Operation::variable, inner.index}, {}});
    }
}

// Points each alias at the end of its chain.
void Compiler::resolve_aliases() {
    std::vector<VariableSpec>& all = program->variables;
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

// Reading a computed variable evaluates the variables that it names, recursively. A depth-first search works out how
// deep that goes and how many operations it takes, and refuses cycles, long chains and expressions that double at each
// step. A variable that was reported counts as cheap, so that its readers are not reported too.
void Compiler::measure(Index index, std::size_t depth) {
    VariableDraft& draft = variables_[index];
    if (draft.depth != 0)
        return;
    const VariableSpec& variable = program->variables[index];
    std::size_t deepest = 0;
    std::size_t cost = 0;
    draft.visiting = true;
    const std::vector<Op>& ops = program->code.ops;
    for (Expression at = variable.source == Source::expression ? variable.at : no_expression;
         ops[at].operation != Operation::end && depth <= limits::variable_depth; ++at) {
        ++cost;
        if (ops[at].operation != Operation::variable)
            continue;
        const Index read = program->resolved(static_cast<Index>(ops[at].index));
        if (variables_[read].visiting) {
            variable_item(index).report(format("its expression depends on itself: there is a cycle through {}",
                                               json_quote(program->variables[read].name)));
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
