#pragma once

#include <reprise/script/graph.hpp>
#include <reprise/script/library.hpp>

#include "script/compiled_node.hpp"

// A compiled graph. Its subgraphs are expanded in place, each as a unit.
namespace reprise::script::detail {

namespace limits {
inline constexpr std::size_t nodes = 4096;
inline constexpr std::size_t variables = 4096;
inline constexpr std::size_t source_bytes = std::size_t{4} << 20U;
inline constexpr std::size_t subgraph_depth = 32;
inline constexpr std::size_t run_graph_depth = 8;
inline constexpr std::size_t variable_depth = 32;
inline constexpr std::size_t variable_cost = 4096;
inline constexpr std::size_t branches = 64;
inline constexpr std::size_t timeline_targets = 16;
inline constexpr std::size_t spawned_with_graphs = 262'144;
inline constexpr std::uint32_t pulses_in_a_tick = 10'000;
inline constexpr std::uint32_t pulse_depth = 256;
} // namespace limits

/// An instance is `pending` until its first turn, and `closing` from the silent phase of its end until it is `done`.
enum class Status : std::uint8_t { pending, running, closing, done };
/// A state is `ending` between the two phases of its end.
enum class Phase : std::uint8_t { idle, active, ending };

/// A state's part of an instance. All zero while it is idle.
struct Record {
    Phase phase = Phase::idle;
    bool open = false; ///< Its inner scope is open, or its effect is in force.
    Scope owner = instance_scope;
    Tick due = 0; ///< It is updated on every tick of the entity's clock from this one on.
};

/// An instance's bytes are its status, one record for each state, the variables, and the states' data.
inline constexpr std::size_t records_offset = 8;

/// What the game or a parent graph may do with a variable. Files write `none` as "private".
enum class Access : std::uint8_t { getset, get, set, none };
/// Where a variable's value comes from. A `shared` one lies with the entity, and an `alias` is another's second name.
enum class Source : std::uint8_t { own, shared, expression, field, alias };
enum class OverrideMode : std::uint8_t { set, add, multiply };

/// An `Override` node, as its variable sees it. The node's data is the priority in one word, and then the value.
struct OverrideSite {
    const CompiledNode* node = nullptr;
    OverrideMode mode = OverrideMode::set;
    ValueType type = ValueType::boolean;

    [[nodiscard]] std::uint32_t value_at() const { return node->data + word_size; }
};

/// A node that hears a type of message while it is active.
struct Listener {
    const CompiledNode* node = nullptr;
    const Type* message = nullptr;
    std::optional<std::size_t> addressee; ///< The offset of the field that must name the graph's entity.
};

struct VariableSpec {
    Source source = Source::own;
    ValueType type = ValueType::boolean;
    Access access = Access::none;
    Index target = no_index;     ///< Of an alias: the variable at the end of its chain.
    std::uint32_t at = 0;        ///< An offset, an expression, or an index of `Code::fields`.
    std::uint64_t id = 0;        ///< Of its name within its file.
    std::uint64_t stored_id = 0; ///< The same of its stored name. Variables of entity scope are shared by this.
    std::vector<OverrideSite> overrides;
    std::string name; ///< With the ids of the subgraph nodes around it.
    ValueBytes initial{};
    std::string stored_name; ///< `name` before any rename.

    [[nodiscard]] Datum initial_value() const { return load(type, initial.data()); }
    [[nodiscard]] std::string mismatch(ValueType wanted) const {
        return format("variable {} is {}, not {}", json_quote(name), name_of(type), name_of(wanted));
    }
};

/// An id or a variable's name, without the ids of the subgraph nodes around it.
[[nodiscard]] inline std::string_view local_name(std::string_view name) {
    return name.substr(name.rfind('/') + 1);
}

/// One file's place in the program. Ranges include those of its subgraphs.
struct Unit {
    const CompiledNode* node = nullptr; ///< The `Subgraph` that runs it.
    Index end_unit = 0;
    Index end_node = 0; ///< Its nodes directly follow `node`.
    Index first_variable = 0;
    Index end_variable = 0;
    std::vector<const CompiledNode*> entries;
};

struct Program {
    std::string name;
    std::uint64_t hash = 0;           ///< Of what decides its play.
    std::uint64_t version_1_hash = 0; ///< Also of its descriptions, and of the graphs that it runs. Digests cover it.
    std::vector<std::string> dropped; ///< Stored names of variables, of machines' states and of other graphs.
    std::size_t run_depth = 0;        ///< The longest chain of `RunGraph` nodes that starts here.
    std::vector<std::unique_ptr<CompiledNode>> nodes;
    std::vector<const CompiledNode*> states;      ///< The node of each record.
    std::vector<const CompiledNode*> game_states; ///< Those of them that have `game_data`.
    std::vector<Unit> units;
    std::vector<VariableSpec> variables;
    std::size_t root_variables = 0; ///< The file's own variables come first, and this is their number.
    std::vector<Index> shared;      ///< The variables of entity scope.
    std::vector<Listener> listeners;
    std::vector<Diagnostic> warnings;
    Code code;
    std::vector<std::uint8_t> initial; ///< An instance's bytes, but for the variables that `start_spilled`.
    std::vector<Index> start_spilled;
    std::vector<std::uint32_t> texts; ///< Where an instance's bytes hold a string, in rising order.

    /// The state that a scope belongs to. Precondition: it is not the instance's.
    [[nodiscard]] const CompiledNode& node_of(Scope scope) const { return *states[scope / 2 - 1]; }
    /// The variable itself, or the one that it is an alias of.
    [[nodiscard]] Index resolved(Index variable) const {
        return variables[variable].source == Source::alias ? variables[variable].target : variable;
    }
    [[nodiscard]] Index resolved(const VariableSpec& variable) const {
        return resolved(static_cast<Index>(&variable - variables.data()));
    }
    /// The file's own variable with this id, or null.
    [[nodiscard]] const VariableSpec* find_variable(std::uint64_t id) const;
    /// The same by name. The failure suggests the nearest.
    [[nodiscard]] Result<const VariableSpec*> variable_named(std::string_view wanted) const;
    [[nodiscard]] bool is_own(const VariableSpec& variable) const {
        return &variable < variables.data() + root_variables;
    }
    [[nodiscard]] bool drops(std::string_view stored_name) const;
    /// Why the game, or a graph that runs this one, may not read or write it; empty if it may.
    [[nodiscard]] std::string refusal(const VariableSpec& variable, bool writes) const;
};

/// The private members of a library.
struct Registry {
    const Catalogue& types;
    const std::vector<MessageType>& messages;
    const std::vector<CustomNode>& nodes;
    const std::vector<GameFunction>& functions;
    bool only_checks;

    /// Of the content's library, or of an empty one.
    [[nodiscard]] static Registry of(const Content& content);
};

} // namespace reprise::script::detail
