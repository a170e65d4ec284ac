#pragma once

#include <map>
#include <set>

#include "script/internal/variable_uses.hpp"
#include "script/item_reader.hpp"
#include "script/node_types.hpp"
#include "script/spelling.hpp"

namespace reprise::script::detail {

inline constexpr std::string_view machine_link_rule =
    "a StateMachine's States links to StateMachineState nodes, and nothing else does";

/// Turns one graph, with its subgraphs, into a program. It goes on after an error, to find the rest.
///
/// First it declares the variables and nodes of all files, so that each may name any other. Then it defines the
/// variables, has each node compile its properties, reads the links, and lays out an instance's bytes.
class Compiler {
public:
    /// The names within one file.
    struct UnitNames {
        const Loader::File* file = nullptr;
        Index parent = no_index;
        std::vector<Named> variables;
        std::map<std::string, CompiledNode*, std::less<>> nodes; ///< Null for one that could not be read.
        std::string stored_prefix; ///< The stored id of the subgraph node that runs it, and a `/`.
        std::map<std::string, std::string, std::less<>> first_ids; ///< By today's id.
        std::set<std::string> taken_first_ids;
    };

    explicit Compiler(Loader& files, std::vector<VariableUse>* found_uses = nullptr)
        : loader(&files), uses(found_uses) {}

    /// Fills in `program` and `version_1_text`. Returns false if there are errors.
    [[nodiscard]] bool compile(const Loader::File& source);

    // For the nodes that add to the graph.

    /// Declares a file's variables and nodes as a new unit, which the subgraph `node` runs.
    void expand(const Loader::File& source, const CompiledNode* node);
    /// Reports it if the graph `name` is being compiled already, around this node.
    [[nodiscard]] bool contains_itself(ItemReader& node, const std::string& name);
    /// Reports it if the graph is full.
    [[nodiscard]] bool has_room_for_node(const Json& at);
    CompiledNode& add_node(const NodeType& type, const Json& json, Index unit, std::string id);
    /// `json` is null for a variable that a node keeps for itself.
    Index add_variable(VariableSpec variable, Index unit, const Json* json = nullptr);
    [[nodiscard]] ItemReader node_item(const CompiledNode& node);

    Loader* loader;
    std::vector<VariableUse>* uses; ///< If set, receives each place where the root file names a variable.
    std::shared_ptr<Program> program = std::make_shared<Program>();
    std::vector<UnitNames> units;
    Spelling spelling;
    /// While it compiles, only the `version_1_hash` of each graph that it runs. In the end its files come before those.
    std::string version_1_text;
    bool incomplete = false; ///< A graph that it runs has errors, which were reported earlier.

private:
    struct VariableDraft {
        const Json* json = nullptr;
        Index unit = 0;
        bool bound = false;
        std::size_t depth = 0; ///< 0 until it has been measured.
        std::size_t cost = 0;
        bool visiting = false;
    };
    struct LinkEnd {
        CompiledNode* node;
        Index port;
    };

    [[nodiscard]] ItemReader item(const Json& json, Index unit, const std::string& subject);
    [[nodiscard]] ItemReader variable_item(Index variable);
    [[nodiscard]] bool within(std::size_t count, std::size_t limit, std::string_view what, const Json& at);
    void declare_node(const Json& json, Index unit, const std::string& prefix);
    void declare_first_id(ItemReader& source, const NodeType& type, const std::string& id);
    /// The stored form of a node's id, or of a name that a node has made from its id and a `#`.
    [[nodiscard]] std::string stored_id_of(std::string_view id, Index unit) const;
    void call_each_node(void (CompiledNode::*hook)(ItemReader&));
    void lay_out();
    void hash_files();

    // compile_links.cpp
    void read_links(Index unit);
    [[nodiscard]] std::optional<LinkEnd> read_end(std::string_view text, bool is_output, ItemReader& link);
    void check_immediate_cycles();

    // compile_variables.cpp
    void declare_variable(const Json& json, Index unit, const std::string& prefix);
    void read_literal(VariableSpec& variable, const Json& json, ItemReader& source);
    void define_variable(Index index);
    void bind(Index unit);
    void bind_one(const Json& binding, const Named& inner, ItemReader& source);
    void resolve_aliases();
    void measure(Index index, std::size_t depth);

    std::vector<VariableDraft> variables_;
    std::vector<const Json*> node_sources_;
    std::size_t source_bytes_ = 0;
    bool too_large_ = false;
    bool has_untyped_variable_ = false; ///< Every use of it would be one more error, so nothing is defined.
};

} // namespace reprise::script::detail
