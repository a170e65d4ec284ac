#include "core/internal/catalogue_json.hpp"
#include "script/node_types.hpp"
#include "script/parser.hpp"
#include "script/program.hpp"

namespace reprise::script {
namespace detail {
namespace {

using reprise::detail::JsonOutput;

JsonOutput node_json(const NodeType& node) {
    constexpr std::array role_names{"entry", "exit", "machine state", "action", "state"};
    JsonOutput properties = JsonOutput::array();
    for (const NodeType::Property& property : node.properties) {
        properties.push_back({{"name", property.name}, {"type", property.type}, {"required", property.required}});
        if (!property.help.empty())
            properties.back()["help"] = property.help;
    }
    return {{"kind", role_names[static_cast<std::size_t>(node.role)]},
            {"help", node.help},
            {"inputs", node.inputs},
            {"outputs", node.outputs},
            {"properties", properties}};
}

JsonOutput function_json(std::string_view help, bool pure, const std::vector<Signature>& signatures) {
    JsonOutput function{{"help", help}, {"pure", pure}};
    for (const Signature& signature : signatures) {
        JsonOutput parameters = JsonOutput::array();
        for (const ValueType type : signature.parameters)
            parameters.push_back(name_of(type));
        function["signatures"].push_back({{"parameters", parameters}, {"result", name_of(signature.result)}});
    }
    return function;
}

CustomNode read_custom_node(const Json& json, const Catalogue& types, Error& errors) {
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

GameFunction read_game_function(const Json& json, Error& errors) {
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
    JsonOutput file = reprise::detail::catalogue_json(Catalogue::of(content));
    for (const NodeType& node : standard_nodes())
        file["nodes"][node.name] = node_json(node);
    for (const CustomNode& node : registry.nodes)
        (file["nodes"][node.name] = node_json(describe(node)))["data"] = node.type->name;
    for (const StandardFunction& function : standard_functions())
        file["functions"][std::string(function.name)] =
            function_json(function.help, function.operation != Operation::random_between, signatures_of(function));
    for (const GameFunction& function : registry.functions)
        file["functions"][function.name] =
            function_json(function.help, function.pure, {{function.parameters, function.result}});
    return reprise::detail::json_text(file, 2) + "\n";
}

Result<Library> Library::from_json(const Json& catalogue) {
    using namespace detail;
    Result<Catalogue> types = Catalogue::from_json(catalogue);
    REPRISE_TRY(types);
    Library library;
    library.types_ = std::move(*types);
    library.only_checks_ = true;
    Error errors;
    ObjectReader file(catalogue, errors);
    for (const Json& node : file.members(file.optional("nodes")))
        if (!is_standard_node(node.key()))
            library.nodes_.push_back(read_custom_node(node, library.types_, errors));
    for (const Json& function : file.members(file.optional("functions")))
        if (!is_standard_function(function.key()))
            library.functions_.push_back(read_game_function(function, errors));
    if (!errors.diagnostics.empty())
        return fail(std::move(errors));
    return library;
}

} // namespace reprise::script
