#include "script/compiler.hpp"

namespace reprise::script::detail {
namespace {

/// The index of `name`, which is appended if it is new.
Index port_named(std::vector<std::string>& ports, const std::string& name) {
    const auto index = static_cast<Index>(std::find(ports.begin(), ports.end(), name) - ports.begin());
    if (index == ports.size())
        ports.push_back(name);
    return index;
}

const NodeType& standard_node(std::string_view name) {
    return *find_named(standard_nodes(), name);
}

} // namespace

std::vector<VariableUse> find_variable_uses(const Content& content, const Files& files, const std::string& name,
                                            Error& errors) {
    Loader loader(content, files);
    std::vector<VariableUse> uses;
    if (const Result<Loader::File>& file = loader.file(name); !file) {
        errors = file.error();
        return uses;
    }
    std::string source;
    std::ignore = Compiler(loader, &uses).compile(name, source);
    if (Result<Content> loaded = loader.finish(); !loaded)
        errors = std::move(loaded.error());
    return uses;
}

std::shared_ptr<const Program> Compiler::compile(const std::string& name, std::string& source) {
    const std::size_t known_errors = loader_->errors.diagnostics.size();
    program_->name = name;
    expand(name, *loader_->file(name), no_index, "");
    if (too_large_ || has_untyped_variable_)
        return nullptr;
    const auto each = [](std::size_t count, const auto& visit) {
        for (std::size_t index = 0; index < count; ++index)
            visit(static_cast<Index>(index));
    };
    each(variables_.size(), [&](Index variable) { define_variable(variable); });
    each(units_.size() - 1, [&](Index unit) { bind(program_->units[unit + 1].node); });
    resolve_aliases();
    each(variables_.size(), [&](Index variable) { measure(variable, 0); });
    loader_->compiling.push_back(name);
    each(nodes_.size(), [&](Index node) { define_node(node); });
    loader_->compiling.pop_back();
    each(units_.size(), [&](Index unit) { read_links(unit); });
    each(nodes_.size(), [&](Index node) {
        if (program_->nodes[node].kind == NodeKind::machine)
            check_machine(node);
        if (program_->nodes[node].kind == NodeKind::transition)
            check_transition(node);
    });
    check_immediate_cycles();
    if (incomplete_ || loader_->errors.diagnostics.size() != known_errors || known_errors > ObjectReader::max_errors)
        return nullptr;
    flatten_links();
    lay_out();
    program_->hash = hash_bytes(source_);
    source = std::move(source_);
    return program_;
}

Compiler::Item Compiler::item(const Json& json, Index unit, std::string_view what, std::string_view name) {
    return {&json, ObjectReader(json, loader_->errors, format("{} {}", what, json_quote(name))), unit};
}

Compiler::Item Compiler::node_item(Index node) {
    const std::string& id = program_->details[node].id;
    const std::string local = id.substr(id.rfind('/') + 1);
    Item source = item(units_[0].json[0], program_->nodes[node].unit, "node", local.substr(0, local.find('#')));
    source.json = nodes_[node].json;
    return source;
}

Compiler::Item Compiler::variable_item(Index variable) {
    const std::string& name = program_->variables[variable].name;
    return item(*variables_[variable].json, variables_[variable].unit, "variable", name.substr(name.rfind('/') + 1));
}

bool Compiler::within(std::size_t count, std::size_t limit, std::string_view what, const Json& at) {
    if (count > limit && !too_large_)
        loader_->errors.diagnostics.push_back(
            {format("with its subgraphs, {} has more than {} {}", json_quote(program_->name), limit, what),
             at.location()});
    too_large_ = too_large_ || count > limit;
    return !too_large_;
}

bool Compiler::contains_itself(Item& node, const std::string& name) {
    const std::vector<std::string>& outer = loader_->compiling;
    std::string chain;
    for (auto at = std::find(outer.begin(), outer.end(), name); at != outer.end(); ++at)
        chain += json_quote(*at) + " -> ";
    if (!chain.empty())
        node.report(format("a graph cannot contain itself: {}{}", chain, json_quote(name)), node.find("graph"));
    return !chain.empty();
}

void Compiler::expand(const std::string& file, const Loader::File& source, Index node, const std::string& prefix) {
    const auto unit = static_cast<Index>(units_.size());
    units_.push_back({file, &source.json, node != no_index ? program_->nodes[node].unit : no_index});
    program_->units.push_back({.node = node,
                               .first_node = static_cast<Index>(nodes_.size()),
                               .first_variable = static_cast<Index>(variables_.size())});
    if (!within(source_.size() + source.canonical.size(), limits::source_bytes, "bytes", source.json))
        return;
    source_ += source.canonical;

    ObjectReader object(source.json, loader_->errors);
    object.choice(object.optional("format"), {"reprise-graph/1"});
    object.string(object.optional("description"));
    object.optional("layout");
    object.array(object.optional("links"));
    for (const Json& variable : object.array(object.optional("variables")))
        if (within(variables_.size() + 1, limits::variables, "variables", variable))
            declare_variable(variable, unit, prefix);
    if (unit == 0)
        program_->root_variables = variables_.size();
    loader_->compiling.push_back(file);
    for (const Json& json : object.array(object.required("nodes")))
        if (within(nodes_.size() + 1, limits::nodes, "nodes", json))
            declare_node(json, unit, prefix);
    loader_->compiling.pop_back();
    object.reject_unknown_keys();

    Unit& done = program_->units[unit];
    done.end_unit = static_cast<Index>(units_.size());
    done.end_node = static_cast<Index>(nodes_.size());
    done.end_variable = static_cast<Index>(variables_.size());
}

void Compiler::declare_node(const Json& json, Index unit, const std::string& prefix) {
    Item source{&json, ObjectReader(json, loader_->errors, "a node"), unit};
    ObjectReader& object = source.object;
    const std::optional<std::string> id = object.string(object.required("id"));
    if (!id)
        return;
    object.set_subject("node " + json_quote(*id));
    if (id->empty() || id->find_first_of("/#> \t\n") != std::string::npos)
        return source.report("an id is not empty, and has no blank, /, # or >");
    if (!units_[unit].nodes.emplace(*id, no_index).second)
        return source.report("another node has this id");
    const std::optional<std::string> type_name = object.string(object.required("type"));
    if (!type_name)
        return;
    const std::vector<CustomNode>& customs = loader_->registry.nodes;
    const CustomNode* custom = find_named(customs, *type_name);
    if (custom == nullptr && find_named(standard_nodes(), *type_name) == nullptr) {
        const std::string hint = suggest_among(*type_name, customs);
        return source.report(format("there is no type of node {}{}", json_quote(*type_name),
                                    hint.empty() ? suggest_among(*type_name, standard_nodes()) : hint),
                             json.find("type"));
    }
    const NodeType type = custom != nullptr ? describe(*custom) : standard_node(*type_name);
    for (const NodeType::Property& property : type.properties)
        property.required ? object.required(property.name) : object.optional(property.name);
    object.string(object.optional("description"));
    object.reject_unknown_keys();

    const Index node = add_node(type, json, unit, prefix + *id);
    program_->details[node].custom = custom;
    program_->details[node].custom_index = custom != nullptr ? static_cast<std::size_t>(custom - customs.data()) : 0;
    units_[unit].nodes[*id] = node;
    declare_ports(node, source);
    nodes_[node].links.resize(program_->details[node].outputs.size());
}

Index Compiler::add_node(const NodeType& type, const Json& json, Index unit, std::string id) {
    const auto index = static_cast<Index>(nodes_.size());
    NodeSpec node{.kind = type.kind, .index = index, .unit = unit};
    if (is_state(type.kind)) {
        node.slot = static_cast<Index>(program_->states.size());
        program_->states.push_back(index);
    }
    program_->nodes.push_back(node);
    program_->details.push_back(
        {.id = std::move(id), .type = type.name, .inputs = type.inputs, .outputs = type.outputs});
    nodes_.push_back({&json, std::vector<std::vector<Link>>(type.outputs.size())});
    return index;
}

void Compiler::declare_ports(Index node, Item& source) {
    NodeDetail& detail = program_->details[node];
    const auto read_name = [&](std::string_view key) {
        detail.name = source.object.string(source.find(key)).value_or("");
        detail.name_id = name_id(detail.name);
    };
    const auto number_outputs = [&](std::string_view stem, std::size_t count) {
        for (std::size_t number = 1; number <= count; ++number)
            detail.outputs.push_back(format("{}{}", stem, number));
    };
    switch (program_->nodes[node].kind) {
    case NodeKind::entry: program_->units[source.unit].entries.push_back(node); return read_name("name");
    case NodeKind::exit:
    case NodeKind::machine_state: return read_name("name");
    case NodeKind::machine: return read_name("initial");
    case NodeKind::transition: return read_name("to");
    case NodeKind::subgraph: return declare_subgraph(node, source);
    case NodeKind::timeline: return declare_windows(node, source);
    case NodeKind::sequence:
        return number_outputs(
            "Step",
            static_cast<std::size_t>(source.object.integer(source.find("steps"), 1, limits::branches).value_or(0)));
    case NodeKind::random_branch: {
        const Json* weights = source.find("weights");
        const std::size_t count = source.object.array(weights).size();
        if (weights != nullptr && (count == 0 || count > limits::branches))
            source.report(format("there are from 1 to {} weights", limits::branches), weights);
        return number_outputs("Out", std::min(count, limits::branches));
    }
    case NodeKind::cooldown:
        // A variable rather than a state, so that leaving a scope does not cut a cooldown short.
        program_->nodes[node].variable = static_cast<Index>(variables_.size());
        program_->variables.push_back({.type = ValueType::integer, .name = detail.id + "#ready"});
        variables_.push_back({nullptr, source.unit});
        return;
    default: return;
    }
}

void Compiler::declare_subgraph(Index node, Item& source) {
    std::string file;
    const Loader::File* child = loader_->referred(units_[source.unit].file, source.find("graph"), source.object, file);
    if (child == nullptr || contains_itself(source, file))
        return;
    if (depth_ == limits::subgraph_depth)
        return source.report(format("subgraphs nest at most {} deep", limits::subgraph_depth));
    const auto unit = static_cast<Index>(units_.size());
    program_->nodes[node].partner = unit;
    ++depth_;
    expand(file, *child, node, program_->details[node].id + "/");
    --depth_;
    NodeDetail& outer = program_->details[node];
    for (std::size_t index = node + 1; index < nodes_.size(); ++index) {
        const NodeSpec& inner = program_->nodes[index];
        NodeDetail& detail = program_->details[index];
        const bool is_entry = inner.kind == NodeKind::entry;
        if (inner.unit != unit || detail.name.empty() || (!is_entry && inner.kind != NodeKind::exit))
            continue;
        detail.output = port_named(is_entry ? outer.inputs : outer.outputs, detail.name);
        if (detail.output < (is_entry ? port::first_input : port::first_output))
            node_item(inner.index).report(format("every state has a port {} already", json_quote(detail.name)));
    }
}

// Each window becomes a state, and each component that it holds another, so they end as all states do.
void Compiler::declare_windows(Index node, Item& source) {
    NodeType window_type = standard_node("Wait");
    window_type.name = "Window";
    window_type.kind = NodeKind::window;
    const std::string id = program_->details[node].id;
    const std::size_t fixed_outputs = program_->details[node].outputs.size();
    for (const Json& json : source.object.array(source.find("windows"))) {
        if (!within(nodes_.size() + 1, limits::nodes, "nodes", json))
            return;
        const std::size_t number = program_->details[node].members.size() + 1;
        ObjectReader object(json, loader_->errors,
                            format("node {}, window {}", json_quote(id.substr(id.rfind('/') + 1)), number));
        const Index window = add_node(window_type, json, source.unit, format("{}#{}", id, number));
        program_->details[node].members.push_back(window);
        program_->nodes[window].partner = node;
        NodeDetail& detail = program_->details[window];
        detail.from = static_cast<Tick>(object.integer(object.required("from"), 0, never - 1).value_or(0));
        detail.to =
            static_cast<Tick>(object.integer(object.optional("to"), detail.from, never - 1).value_or(detail.from));
        detail.flag = object.boolean(object.optional("rearm")).value_or(false);
        if (const std::optional<std::string> name = object.string(object.optional("name"))) {
            detail.output = port_named(program_->details[node].outputs, *name);
            if (detail.output < fixed_outputs)
                object.report(format("a timeline has a port {} already", json_quote(*name)), json.location());
        }
        for (const Json& held : object.members(object.optional("hold"))) {
            if (!within(nodes_.size() + 1, limits::nodes, "nodes", held))
                return;
            const Index hold =
                add_node(standard_node("HoldComponent"), held, source.unit, format("{}#{}#{}", id, number, held.key()));
            program_->nodes[hold].partner = window;
            nodes_[window].links[port::during].push_back({hold, port::begin});
        }
        object.reject_unknown_keys();
    }
}

void Compiler::lay_out() {
    Program& program = *program_;
    auto size = static_cast<std::uint32_t>(records_offset + sizeof(Record) * program.states.size());
    for (VariableSpec& variable : program.variables) {
        if (variable.source == Source::own)
            variable.at = std::exchange(size, size + size_of(variable.type));
        if (variable.source == Source::own && variable.type == ValueType::text)
            program.texts.push_back(variable.at);
        if (variable.source == Source::shared)
            program.shared.push_back(static_cast<Index>(&variable - program.variables.data()));
    }
    for (NodeSpec& node : program.nodes) {
        node.data = std::exchange(size, size + node.data_size);
        if (node.kind == NodeKind::custom_state)
            program.custom_states.push_back(node.index);
        if (node.kind == NodeKind::override_variable && program.details[node.index].value_type == ValueType::text)
            program.texts.push_back(node.data + 8);
    }
    program.initial.resize(size);
    for (const VariableSpec& variable : program.variables) {
        if (variable.source == Source::own && spills(variable.type, variable.initial_value()))
            program.start_spilled.push_back(static_cast<Index>(&variable - program.variables.data()));
        else if (variable.source == Source::own)
            store(variable.type, &program.initial[variable.at], variable.initial_value());
    }
    for (Op& op : program.code.ops) {
        if (op.operation != Operation::variable)
            continue;
        op.index = program.resolved(static_cast<Index>(op.index));
        const VariableSpec& variable = program.variables[op.index];
        if (variable.source == Source::own && variable.overrides.empty() && size_of(variable.type) == 8)
            op = {Operation::word, variable.at};
    }
    for (NodeSpec& node : program.nodes) {
        node.formula = Formula::of(program.code, node.expressions[0]);
        node.only_waits =
            node.kind == NodeKind::wait && node.formula && !node.owns && !program.linked(node, port::on_begin);
    }
}

} // namespace reprise::script::detail
