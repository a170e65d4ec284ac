#include "input/trace_words.hpp"
#include <reprise/fsm/payload.hpp>
#include <reprise/input/reader.hpp>

#include "script/compiler.hpp"

namespace reprise::script::detail {

void Compiler::define_node(Index index) {
    NodeSpec& node = program_->nodes[index];
    NodeDetail& detail = program_->details[index];
    Item source = node_item(index);
    const auto read = [&](std::size_t which, std::string_view key, const Wanted& wanted,
                          std::string_view otherwise = {}) {
        const Compiled compiled = expression(source.find(key), source, wanted, otherwise);
        node.expressions[which] = compiled.start;
        return compiled.type;
    };
    const Wanted integer{ValueType::integer};
    const Wanted entity{ValueType::entity};
    switch (node.kind) {
    case NodeKind::branch: read(0, "condition", {ValueType::boolean}); break;
    case NodeKind::log: detail.value_type = read(0, "value", {}); break;
    case NodeKind::wait:
    case NodeKind::cooldown: read(0, "ticks", integer); break;
    case NodeKind::set_variable:
        node.variable = written_variable(source.find("variable"), source, {});
        if (node.variable != no_index) {
            const VariableSpec& variable = program_->variables[node.variable];
            const Type* field = variable.source == Source::field ? program_->code.fields[variable.at].type : nullptr;
            read(0, "value",
                 {variable.type, false, field != nullptr && field->kind == Kind::enumeration ? field : nullptr});
        }
        break;
    case NodeKind::repeat:
        read(0, "every", integer);
        read(1, "count", integer, "0");
        node.data_size = 16;
        break;
    case NodeKind::switch_on: node.data_size = 8; [[fallthrough]];
    case NodeKind::wait_until: read(0, "condition", {ValueType::boolean, true}); break;
    case NodeKind::machine:
    case NodeKind::sequence: node.data_size = 8; break;
    case NodeKind::random_branch:
        if (const Json* weights = source.find("weights");
            weights != nullptr && weights->items().size() <= limits::branches)
            for (const Json& weight : weights->items())
                detail.weights.push_back(expression(&weight, source, {ValueType::fixed}).start);
        break;
    case NodeKind::emit_message: define_typed(node, source, "message", "messages"); break;
    case NodeKind::hold_cue: node.data_size = 8; [[fallthrough]];
    case NodeKind::emit_cue:
        define_typed(node, source, "cue", "cues");
        read(0, "key", integer, "0");
        break;
    case NodeKind::send_command:
        define_typed(node, source, "command", "commands");
        read(0, "to", entity, "self");
        break;
    case NodeKind::set_fields:
        define_typed(node, source, "component", "components");
        read(0, "of", entity, "self");
        break;
    case NodeKind::hold_component:
        if (node.partner == no_index)
            define_typed(node, source, "component", "components");
        else if (const Result<const Type*> type = loader_->types.find("components", source.json->key()))
            detail.fields.push_back(field_set(**type, source.json, source));
        else
            source.report(type.error().text());
        break;
    case NodeKind::freeze: read(1, "ticks", integer); [[fallthrough]];
    case NodeKind::destroy: read(0, "entity", entity, "self"); break;
    case NodeKind::timeline:
        read(0, "ticks", integer);
        read(1, "target", entity, "null");
        node.variable = written_variable(source.find("variable"), source, ValueType::integer);
        node.data_size = 8 * (1 + limits::timeline_targets);
        break;
    case NodeKind::override_variable: return define_override(node, source);
    case NodeKind::move_toward: return define_move_toward(node, source);
    case NodeKind::for_each: return define_for_each(node, source);
    case NodeKind::on_message: return define_listener(node, source);
    case NodeKind::button_held: return define_button(node, source);
    case NodeKind::on_command: return define_command(node, source);
    case NodeKind::on_actor_state: return define_actor_state(node, source);
    case NodeKind::spawn:
    case NodeKind::spawn_detached: return define_spawn(node, source);
    case NodeKind::run_graph: return define_run_graph(node, source);
    case NodeKind::custom_action:
    case NodeKind::custom_state: return define_custom(node, source);
    default: break;
    }
}

void Compiler::define_typed(NodeSpec& node, Item& source, std::string_view key, std::string_view section) {
    if (const Type* type = loader_->types.find(section, source.find(key), source.object))
        program_->details[node.index].fields.push_back(field_set(*type, source.find("fields"), source));
}

void Compiler::define_override(NodeSpec& node, Item& source) {
    NodeDetail& detail = program_->details[node.index];
    detail.mode = static_cast<Mode>(source.object.choice(source.find("mode"), {"set", "add", "multiply"}).value_or(0));
    node.expressions[1] = expression(source.find("priority"), source, {ValueType::integer}, "0").start;
    const Named* named = named_variable(source.find("variable"), source);
    if (named == nullptr)
        return;
    node.variable = program_->resolved(named->index);
    VariableSpec& variable = program_->variables[node.variable];
    if (variable.source == Source::field)
        return source.report(
            format("variable {} is a component's field, which cannot be overridden", json_quote(named->name)));
    if (detail.mode != Mode::set && !is_number(variable.type) && !is_vector(variable.type))
        return source.report(
            format(R"(variable {} is {}, so the mode must be "set")", json_quote(named->name), name_of(variable.type)));
    detail.value_type = detail.mode == Mode::multiply && is_vector(variable.type) ? ValueType::fixed : variable.type;
    node.expressions[0] = expression(source.find("value"), source, {detail.value_type}).start;
    node.data_size = 8 + size_of(detail.value_type);
    variable.overrides.push_back(node.index);
}

void Compiler::define_move_toward(NodeSpec& node, Item& source) {
    node.variable = written_variable(source.find("variable"), source, {});
    if (node.variable == no_index)
        return;
    const ValueType type = program_->variables[node.variable].type;
    if (!is_number(type) && !is_vector(type))
        return source.report(format("only a number or a vector can move, not {}", name_of(type)),
                             source.find("variable"));
    node.expressions[0] = expression(source.find("target"), source, {type, true}).start;
    node.expressions[1] =
        expression(source.find("speed"), source, {is_vector(type) ? ValueType::fixed : type, true}).start;
}

void Compiler::define_for_each(NodeSpec& node, Item& source) {
    const auto components = [&](std::string_view key) {
        std::vector<const Type*> types;
        for (const Json& name : source.object.array(source.find(key)))
            types.push_back(loader_->types.find("components", &name, source.object));
        return types;
    };
    program_->details[node.index].with = components("with");
    program_->details[node.index].without = components("without");
    node.variable = written_variable(source.find("variable"), source, ValueType::entity);
    node.expressions[0] = expression(source.find("where"), source, {ValueType::boolean}, "true").start;
}

void Compiler::define_listener(NodeSpec& node, Item& source) {
    NodeDetail& detail = program_->details[node.index];
    node.expressions[0] = expression(source.find("where"), source, {ValueType::boolean}, "true").start;
    detail.message = loader_->types.find("messages", source.find("message"), source.object);
    if (detail.message == nullptr)
        return;
    program_->listeners.push_back(node.index);
    detail.captures = captures(*detail.message, source);
    if (const std::optional<std::string> field = source.object.string(source.find("to"))) {
        const Result<FieldPath> path = FieldPath::whole(*detail.message).follow(*field);
        if (path && path->value == ValueType::entity)
            detail.path = *path;
        else
            source.report(path ? format("{} is no entity", path->name) : path.error().text(), source.find("to"));
    }
}

void Compiler::define_input_source(NodeSpec& node, Item& source) {
    NodeDetail& detail = program_->details[node.index];
    node.expressions[0] = expression(source.find("of"), source, {ValueType::entity, true}, "self").start;
    const Json* given = source.find("source");
    detail.path = given != nullptr ? component_path(*given, source) : FieldPath::whole(type_of<input::Reader>());
    if (!detail.path || loader_->registry.only_checks || detail.path->type == &type_of<input::Reader>())
        return;
    const bool takes_pad = node.kind == NodeKind::button_held;
    if (!takes_pad || detail.path->type != &type_of<input::Pad>())
        source.report(format("{} is no input::Reader{}", detail.path->name, takes_pad ? " or input::Pad" : ""), given);
}

void Compiler::define_button(NodeSpec& node, Item& source) {
    node.variable = written_variable(source.find("variable"), source, ValueType::integer);
    node.expressions[1] = expression(source.find("interrupt"), source, {ValueType::boolean, true}, "false").start;
    node.data_size = 8;
    if ((source.find("held") != nullptr) == (source.find("button") != nullptr))
        return source.report(R"(it needs either "button" or "held")");
    if (source.find("held") != nullptr) {
        node.expressions[0] = expression(source.find("held"), source, {ValueType::boolean, true}).start;
        return;
    }
    define_input_source(node, source);
    const std::optional<std::string> name = source.object.string(source.find("button"));
    if (!name || loader_->registry.only_checks)
        return;
    const auto* commands = loader_->content.only<input::CommandList>();
    const Result<input::Pad> key =
        input::detail::parse_key({*name}, commands != nullptr ? commands->source().buttons : input::default_buttons());
    if (key)
        program_->details[node.index].button = *key;
    else
        source.report(key.error().diagnostics[0].message, source.find("button"));
}

void Compiler::define_command(NodeSpec& node, Item& source) {
    NodeDetail& detail = program_->details[node.index];
    define_input_source(node, source);
    detail.flag = source.object.boolean(source.find("consume")).value_or(true);
    const std::optional<std::string> name = source.object.string(source.find("command"));
    if (!name || loader_->registry.only_checks)
        return;
    const auto* commands = loader_->content.only<input::CommandList>();
    if (commands == nullptr)
        return source.report("the content needs exactly one command list, added before this graph");
    program_->commands = *commands;
    if (const Result<input::CommandId> id = commands->id(*name))
        detail.command = *id;
    else
        source.report(id.error().text(), source.find("command"));
}

// A `Switch` on `in_state(of, state)`.
void Compiler::define_actor_state(NodeSpec& node, Item& source) {
    node.data_size = 8;
    Code& code = program_->code;
    const std::string_view state = code.texts.emplace_back(source.object.string(source.find("state")).value_or(""));
    node.expressions[0] = expression(source.find("of"), source, {ValueType::entity, true}, "self").start;
    if (node.expressions[0] == no_expression)
        return;
    code.ops.back() = {Operation::text, static_cast<std::uint32_t>(state.size()), to_datum(state).x};
    code.ops.insert(code.ops.end(), {{Operation::in_state}, {}});
}

void Compiler::define_spawn(NodeSpec& node, Item& source) {
    NodeDetail& detail = program_->details[node.index];
    node.data_size = node.is_state() ? 8 : 0;
    node.variable = written_variable(source.find("variable"), source, ValueType::entity);
    node.expressions[0] = expression(source.find("key"), source, {ValueType::integer}, "0").start;
    if (std::string name;
        loader_->referred(units_[node.unit].file, source.find("template"), source.object, name) != nullptr) {
        detail.entity_template = Ref<Template>(name);
        loader_->want_template(std::move(name));
    }
    for (const Json& component : source.object.members(source.find("components"))) {
        if (const Result<const Type*> type = loader_->types.find("components", component.key()))
            detail.fields.push_back(field_set(**type, &component, source));
        else
            source.report(type.error().text(), &component);
    }
}

void Compiler::define_run_graph(NodeSpec& node, Item& source) {
    NodeDetail& detail = program_->details[node.index];
    node.data_size = 16;
    node.expressions[0] = expression(source.find("on"), source, {ValueType::entity}).start;
    std::string name;
    if (loader_->referred(units_[node.unit].file, source.find("graph"), source.object, name) == nullptr ||
        contains_itself(source, name))
        return;
    const bool too_deep = loader_->compiling.size() > limits::run_graph_depth;
    const Program* other = too_deep ? nullptr : loader_->graph(name);
    if (too_deep || (other != nullptr && other->run_depth == limits::run_graph_depth))
        return source.report(format("graphs run one another at most {} deep", limits::run_graph_depth));
    incomplete_ = incomplete_ || other == nullptr;
    if (other == nullptr)
        return;
    detail.graph = Ref<Graph>(name);
    program_->run_depth = std::max(program_->run_depth, other->run_depth + 1);
    source_ += to_hex(other->hash);
    for (const Json& setting : source.object.members(source.find("set"))) {
        const VariableSpec* variable = other->find_variable(name_id(setting.key()));
        const std::string problem =
            variable != nullptr
                ? other->refusal(*variable, true)
                : format("the graph has no variable {}{}", json_quote(setting.key()),
                         suggest_among(
                             setting.key(),
                             std::span(other->variables).first(source.object.suggests() ? other->root_variables : 0)));
        if (variable != nullptr && problem.empty())
            detail.settings.emplace_back(other->resolved(static_cast<Index>(variable - other->variables.data())),
                                         expression(&setting, source, {variable->type}).start);
        else
            source.report(problem, &setting);
    }
}

void Compiler::define_custom(NodeSpec& node, Item& source) {
    NodeDetail& detail = program_->details[node.index];
    const Type& type = *detail.custom->type;
    FieldSet set{&type};
    for (const NodeInfo::Property& property : detail.custom->info.properties)
        if (const Json* value = source.find(property.name))
            assign(set, *FieldPath::whole(type).member(property.name), *value, source);
    detail.fields.push_back(std::move(set));
    detail.captures = captures(type, source);
    node.data_size = node.is_state() ? static_cast<std::uint32_t>((type.size + 7) / 8 * 8) : 0;
}

} // namespace reprise::script::detail
