#pragma once

#include "script/internal/variable_uses.hpp"
#include "script/loader.hpp"
#include "script/parser.hpp"

namespace reprise::script::detail {

/// Turns one graph, with its subgraphs, into a program. It goes on after an error, to find the rest.
class Compiler {
public:
    explicit Compiler(Loader& loader, std::vector<VariableUse>* uses = nullptr) : loader_(&loader), uses_(uses) {}

    /// Null if there are errors. `source` receives the text that decides its behaviour.
    [[nodiscard]] std::shared_ptr<const Program> compile(const std::string& name, std::string& source);

private:
    /// An item of a file, and where its problems go.
    struct Item {
        const Json* json;
        ObjectReader object;
        Index unit;

        [[nodiscard]] const Json* find(std::string_view key) const { return json->find(key); }
        void report(std::string_view message, const Json* at = nullptr) {
            object.report(message, (at != nullptr ? at : json)->location());
        }
    };

    struct UnitDraft {
        std::string file;
        const Json* json = nullptr;
        Index parent = no_index;
        std::vector<Named> variables;
        std::map<std::string, Index, std::less<>> nodes; ///< `no_index` for one that could not be read.
    };

    struct VariableDraft {
        const Json* json = nullptr;
        Index unit = 0;
        bool bound = false;
        std::size_t depth = 0; ///< 0 until it has been measured.
        std::size_t cost = 0;
        bool visiting = false;
    };

    struct NodeDraft {
        const Json* json = nullptr;
        std::vector<std::vector<Link>> links;
    };

    [[nodiscard]] Item item(const Json& json, Index unit, std::string_view what, std::string_view name);
    [[nodiscard]] Item node_item(Index node);
    [[nodiscard]] Item variable_item(Index variable);
    [[nodiscard]] bool within(std::size_t count, std::size_t limit, std::string_view what, const Json& at);
    [[nodiscard]] bool contains_itself(Item& node, const std::string& name);

    // compiler.cpp: the files, their nodes and their ports.
    void expand(const std::string& file, const Loader::File& source, Index node, const std::string& prefix);
    void declare_node(const Json& json, Index unit, const std::string& prefix);
    Index add_node(const NodeType& type, const Json& json, Index unit, std::string id);
    void declare_ports(Index node, Item& source);
    void declare_subgraph(Index node, Item& source);
    void declare_windows(Index node, Item& source);
    void lay_out();

    // compile_links.cpp
    void read_links(Index unit);
    [[nodiscard]] std::optional<Link> read_end(std::string_view text, bool is_output, Item& link);
    void join_machine(Link from, Link to, Item& link);
    void check_machine(Index node);
    void check_transition(Index node);
    void check_immediate_cycles();
    void flatten_links();

    // compile_variables.cpp
    void declare_variable(const Json& json, Index unit, const std::string& prefix);
    void read_literal(VariableSpec& variable, const Json& json, Item& source);
    void define_variable(Index index);
    void bind(Index node);
    void bind_one(const Json& binding, const Named& inner, Item& source);
    void resolve_aliases();
    void measure(Index index, std::size_t depth);
    [[nodiscard]] const Named* named_variable(const Json* name, Item& source);
    [[nodiscard]] Index written_variable(const Json* name, Item& source, std::optional<ValueType> type);

    // compile_values.cpp
    Compiled expression(const Json* json, Item& source, const Wanted& wanted, std::string_view otherwise = {});
    [[nodiscard]] std::optional<FieldPath> component_path(const Json& json, Item& source);
    void assign(FieldSet& set, const FieldPath& path, const Json& json, Item& source);
    void assign_value(FieldSet& set, const FieldPath& path, const Json& json, Item& source);
    [[nodiscard]] FieldSet field_set(const Type& type, const Json* json, Item& source);
    [[nodiscard]] std::vector<Capture> captures(const Type& type, Item& source);

    // compile_nodes.cpp
    void define_node(Index index);
    void define_typed(NodeSpec& node, Item& source, std::string_view key, std::string_view section);
    void define_override(NodeSpec& node, Item& source);
    void define_move_toward(NodeSpec& node, Item& source);
    void define_for_each(NodeSpec& node, Item& source);
    void define_listener(NodeSpec& node, Item& source);
    void define_input_source(NodeSpec& node, Item& source);
    void define_button(NodeSpec& node, Item& source);
    void define_command(NodeSpec& node, Item& source);
    void define_actor_state(NodeSpec& node, Item& source);
    void define_spawn(NodeSpec& node, Item& source);
    void define_run_graph(NodeSpec& node, Item& source);
    void define_custom(NodeSpec& node, Item& source);

    Loader* loader_;
    std::vector<VariableUse>* uses_;
    std::shared_ptr<Program> program_ = std::make_shared<Program>();
    std::vector<UnitDraft> units_;
    std::vector<VariableDraft> variables_;
    std::vector<NodeDraft> nodes_;
    std::string source_;
    std::size_t depth_ = 0;
    bool too_large_ = false;
    bool has_untyped_variable_ = false; ///< Every use of it would be one more error, so nothing is defined.
    bool incomplete_ = false;           ///< A graph that it runs has errors, which were reported earlier.
};

} // namespace reprise::script::detail
