#pragma once

#include <reprise/script/scripts.hpp>

#include "script/internal/values.hpp"

// What a debugger sees of a world's graphs. None of it changes the world, and names last as long as its content.
namespace reprise::script::detail {

struct Link;

/// An active state, or the current state of an active machine.
struct ActiveNode {
    std::string_view graph;
    std::string_view id;
    std::string_view name; ///< Of a machine's state or of a window, if it is one.
};

struct VariableView {
    std::string_view name; ///< Such as `push/Force` in a subgraph.
    ValueType type = ValueType::boolean;
    std::string value;     ///< With its overrides, as `print` writes it.
    bool readable = false; ///< From outside.
    bool writable = false;
};

/// What a graph declares about a variable.
struct VariableInfo {
    ValueType type = ValueType::boolean;
    bool is_own = false;      ///< False for a variable of a subgraph.
    std::string read_refusal; ///< Why the outside may not read it; empty if it may.
    std::string write_refusal;
};

struct InstanceView {
    std::string_view graph;
    std::uint32_t serial = 0;
    std::vector<ActiveNode> active;
    std::vector<VariableView> variables;
};

/// The type of the component that holds an entity's instances.
[[nodiscard]] const Type& instances_type();
/// Oldest first.
[[nodiscard]] std::vector<InstanceView> inspect(const World& world, Entity entity);
/// Appends the active nodes of a component of `instances_type`.
void list_active(const void* instances, const Content& content, std::vector<ActiveNode>& active);
/// Whether each graph that such a component runs is the same in both contents.
[[nodiscard]] bool runs_equal_graphs(const void* instances, const Content& content, const Content& other);
/// Whether the graph, or one of its subgraphs, has a node with this id.
[[nodiscard]] bool has_node(const Graph& graph, std::string_view id);

/// Finds a variable by a name such as `Charge`, or `push/Force` in a subgraph.
[[nodiscard]] std::optional<VariableInfo> describe_variable(const Graph& graph, std::string_view name);
/// Null once the instance has ended.
[[nodiscard]] Ref<Graph> graph_of(const ReadScripts& scripts, Instance instance);

/// One link that a pulse followed.
struct Pulse {
    Instance instance;
    const Program* program = nullptr;
    const Link* link = nullptr;

    struct Ends {
        std::string_view graph;
        std::string_view from;
        std::string_view output;
        std::string_view to;
        std::string_view input;
    };
    [[nodiscard]] Ends ends() const;
};

/// Has the world append its pulses to `log` from now on; null ends that.
void log_pulses(const World& world, std::vector<Pulse>* log);

} // namespace reprise::script::detail
