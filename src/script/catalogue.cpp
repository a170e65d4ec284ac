#include "script/parser.hpp"
#include "script/program.hpp"

namespace reprise::script {
namespace detail {
namespace {

template <class Items, class Print>
std::string json_list(const Items& items, Print print_item) {
    std::string text;
    for (const auto& item : items)
        text += (text.empty() ? "" : ", ") + print_item(item);
    return "[" + text + "]";
}

std::string_view kind_name(NodeKind kind) {
    if (is_state(kind) || is_action(kind))
        return is_state(kind) ? "state" : "action";
    return kind == NodeKind::entry ? "entry" : kind == NodeKind::exit ? "exit" : "machine state";
}

std::string node_json(const NodeType& node, const Type* data) {
    const auto property_json = [](const NodeType::Property& property) {
        return format(R"({{"name": {}, "type": {}, "required": {}{}}})", json_quote(property.name),
                      json_quote(property.type), property.required,
                      property.help.empty() ? "" : ", \"help\": " + json_quote(property.help));
    };
    return format(R"({}: {{"kind": "{}", "help": {}, "inputs": {}, "outputs": {}, "properties": {}{}}})",
                  json_quote(node.name), kind_name(node.kind), json_quote(node.help),
                  json_list(node.inputs, json_quote), json_list(node.outputs, json_quote),
                  json_list(node.properties, property_json),
                  data != nullptr ? ", \"data\": " + json_quote(data->name) : "");
}

std::string function_json(std::string_view name, std::string_view help, bool pure,
                          std::span<const Signature> signatures) {
    const auto type_json = [](ValueType type) { return json_quote(name_of(type)); };
    const auto signature_json = [&](const Signature& signature) {
        return format(R"({{"parameters": {}, "result": {}}})", json_list(signature.parameters, type_json),
                      type_json(signature.result));
    };
    return format(R"({}: {{"help": {}, "pure": {}, "signatures": {}}})", json_quote(name), json_quote(help), pure,
                  json_list(signatures, signature_json));
}

std::string section_json(std::string_view name, const std::vector<std::string>& lines) {
    std::string text = format(",\n  \"{}\": {{", name);
    for (const std::string& line : lines)
        text += format("{}\n    {}", &line == lines.data() ? "" : ",", line);
    return text + "\n  }";
}

CustomNode read_custom_node(const Json& json, const fsm::Catalogue& types, Error& errors) {
    ObjectReader object(json, errors, "node " + json_quote(json.key()));
    CustomNode node{json.key(), {object.string(object.optional("help")).value_or("")}};
    node.is_state = object.choice(object.required("kind"), {"action", "state"}) == 1U;
    node.type = types.find("node data", object.required("data"), object);
    const std::span<const Json> outputs = object.array(object.required("outputs"));
    for (std::size_t index = node.is_state ? port::first_output : 0; index < outputs.size(); ++index)
        node.info.outputs.push_back(object.string(&outputs[index]).value_or(""));
    for (const Json& item : object.array(object.required("properties"))) {
        ObjectReader property(item, errors, "node " + json_quote(json.key()));
        const std::string name = property.string(property.required("name")).value_or("store");
        if (name == "store" || node.type == nullptr)
            continue;
        if (const Result<FieldPath> field = FieldPath::whole(*node.type).member(name))
            node.info.properties.push_back({name, property.string(property.optional("help")).value_or("")});
        else
            property.report(field.error().text(), item.location());
    }
    return node;
}

GameFunction read_host_function(const Json& json, Error& errors) {
    const std::string subject = "function " + json_quote(json.key());
    ObjectReader object(json, errors, subject);
    GameFunction function{json.key(), object.string(object.optional("help")).value_or(""),
                          object.boolean(object.required("pure")).value_or(true)};
    const auto type_in = [&](const Json* name) {
        return static_cast<ValueType>(object.choice(name, type_names).value_or(0));
    };
    const std::span<const Json> signatures = object.array(object.required("signatures"));
    if (signatures.size() != 1) {
        object.report("a game's function has one signature", json.location());
        return function;
    }
    ObjectReader signature(signatures[0], errors, subject);
    for (const Json& parameter : signature.array(signature.required("parameters")))
        function.parameters.push_back(type_in(&parameter));
    function.result = type_in(signature.required("result"));
    return function;
}

} // namespace
} // namespace detail

std::string Library::catalogue_json(const Content& content) {
    using namespace detail;
    const Registry registry = Registry::of(content);
    std::vector<std::string> nodes;
    for (const NodeType& node : standard_nodes())
        nodes.push_back(node_json(node, nullptr));
    for (const CustomNode& node : registry.nodes)
        nodes.push_back(node_json(describe(node), node.type));
    std::vector<std::string> functions;
    for (const StandardFunction& function : standard_functions())
        functions.push_back(function_json(function.name, function.help, function.operation != Operation::random_between,
                                          signatures_of(function)));
    for (const GameFunction& function : registry.functions)
        functions.push_back(function_json(function.name, function.help, function.pure,
                                          std::array{Signature{function.parameters, function.result}}));
    std::string text = fsm::Catalogue::of(content).to_json();
    text.erase(text.rfind("\n}"));
    return text + section_json("nodes", nodes) + section_json("functions", functions) + "\n}\n";
}

Result<Library> Library::from_json(const Json& catalogue) {
    using namespace detail;
    Result<fsm::Catalogue> types = fsm::Catalogue::from_json(catalogue);
    if (!types)
        return fail(std::move(types.error()));
    Library library;
    library.types_ = std::move(*types);
    library.only_checks_ = true;
    Error errors;
    ObjectReader file(catalogue, errors);
    for (const Json& node : file.members(file.optional("nodes")))
        if (find_named(standard_nodes(), node.key()) == nullptr)
            library.nodes_.push_back(read_custom_node(node, library.types_, errors));
    for (const Json& function : file.members(file.optional("functions")))
        if (find_named(standard_functions(), function.key()) == nullptr)
            library.functions_.push_back(read_host_function(function, errors));
    if (!errors.diagnostics.empty())
        return fail(std::move(errors));
    return library;
}

} // namespace reprise::script
