#include "script/node_types.hpp"

#include "script/program.hpp"

namespace reprise::script::detail {
namespace {

std::vector<std::string> words_in(std::string_view text) {
    std::vector<std::string> words;
    for (std::size_t at = 0; (at = text.find_first_not_of(' ', at)) != std::string_view::npos;
         at += words.back().size())
        words.emplace_back(text.substr(at, text.find(' ', at) - at));
    return words;
}

/// The text before and after `sign`. Without one, all of it comes before.
std::pair<std::string_view, std::string_view> split_at(std::string_view text, std::string_view sign) {
    const std::size_t at = text.find(sign);
    return {text.substr(0, at), at != std::string_view::npos ? text.substr(at + sign.size()) : ""};
}

} // namespace

NodeType::NodeType(const NodeSummary& about, Make maker)
    : name(about.name), stored_name(about.name), role(about.role), traits(about.traits), help(about.help),
      make(std::move(maker)) {
    constexpr std::array inputs_by_role{"", "", "", "In", "Begin Abort"};
    const auto [own_inputs, own_outputs] = split_at(about.ports, "->");
    const bool has_inputs = own_inputs.size() != about.ports.size();
    inputs = words_in(format("{} {}", inputs_by_role[static_cast<std::size_t>(role)], has_inputs ? own_inputs : ""));
    outputs = words_in(format("{} {}", role == Role::state ? "OnBegin OnEnd OnFinished OnAborted While" : "",
                              has_inputs ? own_outputs : about.ports));
    for (const std::string& property : words_in(about.properties)) {
        const std::size_t mark = property.find_first_of(":?");
        const auto [type, otherwise] = split_at(std::string_view(property).substr(mark + 1), "=");
        properties.push_back(
            {property.substr(0, mark), std::string(type), property[mark] == ':', "", std::string(otherwise)});
    }
}

const std::vector<NodeType>& standard_nodes() {
    static const std::vector<NodeType> types = [] {
        std::vector<NodeType> all;
        for (const auto family : {subgraph_nodes, flow_nodes, time_nodes, value_nodes, machine_nodes, message_nodes,
                                  input_nodes, entity_nodes, timeline_nodes})
            for (NodeType& type : family())
                all.push_back(std::move(type));
        return all;
    }();
    return types;
}

const std::string& stored_name_of(const CustomNode& node) {
    return node.is_state && node.name == node.type->name ? node.type->stored_name : node.name;
}

Result<NodeType> find_stored_node_type(const Registry& registry, std::string_view stored_name) {
    for (const CustomNode& node : registry.nodes)
        if (stored_name_of(node) == stored_name)
            return describe(node);
    return find_node_type(registry, stored_name);
}

Result<NodeType> find_node_type(const Registry& registry, std::string_view name) {
    if (const CustomNode* custom = find_named(registry.nodes, name))
        return describe(*custom);
    if (const NodeType* standard = find_named(standard_nodes(), name))
        return *standard;
    const std::string hint = suggest_among(name, registry.nodes);
    return fail(format("there is no type of node {}{}", json_quote(name),
                       hint.empty() ? suggest_among(name, standard_nodes()) : hint));
}

} // namespace reprise::script::detail
