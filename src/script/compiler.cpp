#include "script/compiler.hpp"

#include "behaviour/internal/typed_json.hpp"

namespace reprise::script::detail {
namespace {

bool is_node_id(std::string_view id) {
    return !id.empty() && id.find_first_of("/#> \t\n") == std::string_view::npos;
}

} // namespace

std::vector<VariableUse> find_variable_uses(const Content& content, const Files& files, const std::string& name,
                                            Error& errors) {
    Loader loader(content, files);
    std::vector<VariableUse> uses;
    const Result<Loader::File>& file = loader.file(name);
    if (file)
        std::ignore = Compiler(loader, &uses).compile(*file);
    if (const Result<Content> loaded = file.and_then([&](const Loader::File&) { return loader.finish(); }); !loaded)
        errors = loaded.error();
    return uses;
}

bool Compiler::compile(const Loader::File& source) {
    const std::size_t known_errors = loader->errors.diagnostics.size();
    program->name = source.name;
    expand(source, nullptr);
    if (too_large_ || has_untyped_variable_)
        return false;
    for (std::size_t variable = 0; variable < variables_.size(); ++variable)
        define_variable(static_cast<Index>(variable));
    for (std::size_t unit = 1; unit < units.size(); ++unit)
        bind(static_cast<Index>(unit));
    resolve_aliases();
    for (std::size_t variable = 0; variable < variables_.size(); ++variable)
        measure(static_cast<Index>(variable), 0);
    loader->compiling.push_back(source.name);
    call_each_node(&CompiledNode::compile);
    loader->compiling.pop_back();
    for (std::size_t unit = 0; unit < units.size(); ++unit)
        read_links(static_cast<Index>(unit));
    call_each_node(&CompiledNode::check);
    check_immediate_cycles();
    if (incomplete || loader->errors.diagnostics.size() != known_errors || known_errors > ObjectReader::max_errors)
        return false;
    lay_out();
    hash_files();
    return true;
}

void Compiler::hash_files() {
    std::string files;
    for (const UnitNames& unit : units) {
        program->hash = reprise::detail::combine(program->hash, spelling.hash(unit.file->json));
        files += spelling.version_1_text(unit.file->json);
    }
    program->hash = std::max<std::uint64_t>(program->hash, 1); // 0 stands for none, and an empty graph would have it.
    version_1_text.insert(0, files);
    program->version_1_hash = hash_bytes(version_1_text);
}

void Compiler::call_each_node(void (CompiledNode::*hook)(ItemReader&)) {
    for (const std::unique_ptr<CompiledNode>& node : program->nodes) {
        ItemReader source = node_item(*node);
        (*node.*hook)(source);
    }
}

ItemReader Compiler::item(const Json& json, Index unit, const std::string& subject) {
    return {*this, *loader, *program, &json, ObjectReader(json, loader->errors, subject), unit};
}

ItemReader Compiler::node_item(const CompiledNode& node) {
    const std::string_view id = local_name(node.id);
    // The JSON of a node that a timeline has made need not be an object, so the reader is given one that is.
    ItemReader source = item(units[0].file->json, node.unit, "node " + json_quote(id.substr(0, id.find('#'))));
    source.json = node_sources_[node.index];
    return source;
}

ItemReader Compiler::variable_item(Index variable) {
    const std::string& name = program->variables[variable].name;
    return item(*variables_[variable].json, variables_[variable].unit, "variable " + json_quote(local_name(name)));
}

bool Compiler::within(std::size_t count, std::size_t limit, std::string_view what, const Json& at) {
    if (count > limit && !too_large_)
        loader->errors.diagnostics.push_back(
            {format("with its subgraphs, {} has more than {} {}", json_quote(program->name), limit, what),
             at.location()});
    too_large_ = too_large_ || count > limit;
    return !too_large_;
}

bool Compiler::has_room_for_node(const Json& at) {
    return within(program->nodes.size() + 1, limits::nodes, "nodes", at);
}

bool Compiler::contains_itself(ItemReader& node, const std::string& name) {
    const std::vector<std::string>& outer = loader->compiling;
    std::string chain;
    for (auto at = std::find(outer.begin(), outer.end(), name); at != outer.end(); ++at)
        chain += json_quote(*at) + " -> ";
    if (!chain.empty())
        node.report(format("a graph cannot contain itself: {}{}", chain, json_quote(name)), node.find("graph"));
    return !chain.empty();
}

void Compiler::expand(const Loader::File& source, const CompiledNode* node) {
    const std::string prefix = node != nullptr ? node->id + "/" : "";
    const auto unit = static_cast<Index>(units.size());
    units.push_back({&source, node != nullptr ? node->unit : no_index});
    units[unit].stored_prefix = node != nullptr ? node->stored_id + "/" : "";
    program->units.push_back({.node = node, .first_variable = static_cast<Index>(variables_.size())});
    source_bytes_ += source.version_1_text.size();
    if (!within(source_bytes_, limits::source_bytes, "bytes", source.json))
        return;

    ObjectReader object(source.json, loader->errors);
    object.choice(object.optional("format"), {"reprise-graph/1"});
    object.string(object.optional("description"));
    object.optional("layout");
    for (const std::string& name : reprise::detail::read_dropped(object))
        program->dropped.push_back(units[unit].stored_prefix + name);
    spelling.note(source.json.find("dropped"), Spelling::Form::declaration);
    object.array(object.optional("links"));
    for (const Json& variable : object.array(object.optional("variables")))
        if (within(variables_.size() + 1, limits::variables, "variables", variable))
            declare_variable(variable, unit, prefix);
    if (unit == 0)
        program->root_variables = variables_.size();
    loader->compiling.push_back(source.name);
    for (const Json& json : object.array(object.required("nodes")))
        if (has_room_for_node(json))
            declare_node(json, unit, prefix);
    loader->compiling.pop_back();
    object.reject_unknown_keys();

    Unit& done = program->units[unit];
    done.end_unit = static_cast<Index>(units.size());
    done.end_node = static_cast<Index>(program->nodes.size());
    done.end_variable = static_cast<Index>(variables_.size());
}

void Compiler::declare_node(const Json& json, Index unit, const std::string& prefix) {
    ItemReader source = item(json, unit, "a node");
    ObjectReader& object = source.object;
    const std::optional<std::string> id = object.string(object.required("id"));
    if (!id)
        return;
    object.set_subject("node " + json_quote(*id));
    if (!is_node_id(*id))
        return source.report("an id is not empty, and has no blank, /, # or >");
    if (!units[unit].nodes.emplace(*id, nullptr).second)
        return source.report("another node has this id");
    const std::optional<std::string> type_name = object.string(object.required("type"));
    if (!type_name)
        return;
    const Result<NodeType> type = find_node_type(loader->registry, *type_name);
    if (!type)
        return source.report(type.error().text(), json.find("type"));
    for (const NodeType::Property& property : type->properties)
        property.required ? object.required(property.name) : object.optional(property.name);
    object.string(object.optional("description"));
    declare_first_id(source, *type, *id);
    object.reject_unknown_keys();

    spelling.note(&json, Spelling::Form::unordered);
    spelling.note(json.find("description"), Spelling::Form::remark);
    spelling.rename(*json.find("type"), type->stored_name);
    for (const NodeType::Property& property : type->properties)
        if (const Json* windows = property.type == "windows" ? json.find(property.name) : nullptr)
            for (const Json& window : windows->items())
                spelling.note(&window, Spelling::Form::unordered);

    CompiledNode& node = add_node(*type, json, unit, prefix + *id);
    units[unit].nodes[*id] = &node;
    node.declare(source);
    node.links.resize(node.outputs.size());
}

void Compiler::declare_first_id(ItemReader& source, const NodeType& type, const std::string& id) {
    // A game's node may have a property of this name.
    const Json* was = find_named(type.properties, "was") == nullptr ? source.object.optional("was") : nullptr;
    spelling.note(was, Spelling::Form::declaration);
    // For a machine's state it is the first name, so it covers the id only if that is the name too.
    const Json* name = source.find("name");
    const bool covers_id = type.role != Role::machine_state || (name != nullptr && name->text() == id);
    const std::string first_id = source.object.string(covers_id ? was : nullptr).value_or(id);
    UnitNames& names = units[source.unit];
    if (!is_node_id(first_id))
        source.report(R"("was" must be the node's first id)", was);
    else if (!names.taken_first_ids.insert(first_id).second)
        source.report(
            format(R"(saves know another node as {} too: give the newer one another "was")", json_quote(first_id)));
    names.first_ids[id] = first_id;
    spelling.rename(*source.find("id"), first_id);
}

std::string Compiler::stored_id_of(std::string_view id, Index unit) const {
    const std::string_view local = local_name(id);
    const std::string_view own = local.substr(0, local.find('#'));
    const auto first = units[unit].first_ids.find(own);
    return format("{}{}{}", units[unit].stored_prefix,
                  first != units[unit].first_ids.end() ? std::string_view(first->second) : own,
                  local.substr(own.size()));
}

CompiledNode& Compiler::add_node(const NodeType& type, const Json& json, Index unit, std::string id) {
    CompiledNode& node = *program->nodes.emplace_back(type.make());
    node.index = static_cast<Index>(node_sources_.size());
    node_sources_.push_back(&json);
    node.role = type.role;
    node.opens = type.traits.opens;
    node.stored_words = type.traits.words;
    node.data_size = type.traits.words * word_size;
    node.unit = node.inner_unit = unit;
    node.stored_id = stored_id_of(id, unit);
    node.id = std::move(id);
    node.type = type.name;
    node.stored_type = type.stored_name;
    node.inputs = type.inputs;
    node.outputs = type.outputs;
    node.links.resize(node.outputs.size());
    if (node.is_state()) {
        node.slot = static_cast<Index>(program->states.size());
        program->states.push_back(&node);
    }
    return node;
}

// Gives each variable and each state's data its place in an instance's bytes. With the places known, a read of a plain
// variable becomes a load from a fixed offset, and the expressions that consist of such loads can become formulas.
void Compiler::lay_out() {
    auto size = static_cast<std::uint32_t>(records_offset + sizeof(Record) * program->states.size());
    for (VariableSpec& variable : program->variables) {
        if (variable.source == Source::own)
            variable.at = std::exchange(size, size + size_of(variable.type));
        if (variable.source == Source::own && variable.type == ValueType::text)
            program->texts.push_back(variable.at);
        if (variable.source == Source::shared)
            program->shared.push_back(program->resolved(variable));
    }
    for (Op& op : program->code.ops) {
        if (op.operation != Operation::variable)
            continue;
        op.index = program->resolved(static_cast<Index>(op.index));
        const VariableSpec& variable = program->variables[op.index];
        if (variable.source == Source::own && variable.overrides.empty() && size_of(variable.type) == word_size)
            op = {Operation::word, variable.at};
    }
    for (const std::unique_ptr<CompiledNode>& node : program->nodes) {
        node->data = std::exchange(size, size + node->data_size);
        node->formula = Formula::of(program->code, node->expressions[0]);
        node->laid_out(*program);
    }
    program->initial.resize(size);
    for (const VariableSpec& variable : program->variables) {
        if (variable.source == Source::own && spills(variable.type, variable.initial_value()))
            program->start_spilled.push_back(program->resolved(variable));
        else if (variable.source == Source::own)
            store(variable.type, &program->initial[variable.at], variable.initial_value());
    }
}

} // namespace reprise::script::detail
