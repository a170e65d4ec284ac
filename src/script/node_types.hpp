#pragma once

#include <reprise/script/detail/erased.hpp>

#include "script/compiled_node.hpp"

namespace reprise::script::detail {

struct Registry;

/// A type of node, standard or the game's, as files and the catalogue know it.
struct NodeType {
    struct Property {
        std::string name;
        std::string type; ///< That of an expression; `any`; or what else it holds, such as `variable` or `fields`.
        bool required = false;
        std::string help;
        std::string otherwise; ///< What follows `=` in the summary.
    };
    using Make = std::function<std::unique_ptr<CompiledNode>()>;

    /// With the ports that all nodes of its role have.
    NodeType(const NodeSummary& about, Make maker);

    std::string name;
    std::string stored_name;
    Role role;
    StateTraits traits;
    std::string help;
    std::vector<Property> properties;
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    Make make;
};

/// The types of standard nodes, each of which has a static `NodeSummary about`.
template <class... Nodes>
[[nodiscard]] std::vector<NodeType> node_types() {
    return {NodeType(Nodes::about, [] { return std::make_unique<Nodes>(); })...};
}

// Each file in nodes/ lists its family.
[[nodiscard]] std::vector<NodeType> subgraph_nodes();
[[nodiscard]] std::vector<NodeType> flow_nodes();
[[nodiscard]] std::vector<NodeType> time_nodes();
[[nodiscard]] std::vector<NodeType> value_nodes();
[[nodiscard]] std::vector<NodeType> machine_nodes();
[[nodiscard]] std::vector<NodeType> message_nodes();
[[nodiscard]] std::vector<NodeType> input_nodes();
[[nodiscard]] std::vector<NodeType> entity_nodes();
[[nodiscard]] std::vector<NodeType> timeline_nodes();
/// The type of a game's node, which must outlive the result and the nodes that it makes.
[[nodiscard]] NodeType describe(const CustomNode& node);

[[nodiscard]] const std::vector<NodeType>& standard_nodes();
[[nodiscard]] Result<NodeType> find_node_type(const Registry& registry, std::string_view name);
/// The same by the name that saves hold.
[[nodiscard]] Result<NodeType> find_stored_node_type(const Registry& registry, std::string_view stored_name);
/// A state that is named after its structure follows that structure's renames.
[[nodiscard]] const std::string& stored_name_of(const CustomNode& node);

} // namespace reprise::script::detail
