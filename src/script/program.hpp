#pragma once

#include <deque>

#include <reprise/input/commands.hpp>
#include <reprise/input/pad.hpp>
#include <reprise/script/graph.hpp>
#include <reprise/script/library.hpp>

#include "script/formula.hpp"
#include "script/node_types.hpp"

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

using Index = std::uint16_t;
inline constexpr Index no_index = 0xffff;
inline constexpr Tick never = std::numeric_limits<Tick>::max();

/// What owns a state: the instance, a state's `While`, or the one further scope that a state can have open.
using Scope = std::uint16_t;
inline constexpr Scope instance_scope = 0;

enum class Status : std::uint8_t { pending, running, closing, done };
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

enum class Access : std::uint8_t { getset, get, set, hidden };
enum class Source : std::uint8_t { own, shared, expression, field, alias };

struct VariableSpec {
    Source source = Source::own;
    ValueType type = ValueType::boolean;
    Access access = Access::hidden;
    Index target = no_index; ///< Of an alias: the variable at the end of its chain.
    std::uint32_t at = 0;    ///< An offset, an expression, or an index of `Code::fields`.
    std::uint64_t id = 0;    ///< Of its name within its file.
    std::vector<Index> overrides;
    std::string name; ///< With the ids of the subgraph nodes around it.
    ValueBytes initial{};

    [[nodiscard]] Datum initial_value() const { return load(type, initial.data()); }
};

/// A field's value: an expression, or for a container a literal.
struct Assignment {
    FieldPath path;
    Expression value = no_expression;
    Value literal;
};

struct FieldSet {
    const Type* type = nullptr;
    std::vector<Assignment> assignments;
};

/// Copies a field into a variable.
struct Capture {
    FieldPath path;
    Index variable = no_index;
};

struct Link {
    Index node = 0;
    Index input = 0;
};

struct LinkRange {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
};

enum class Mode : std::uint8_t { set, add, multiply };

/// What running a node usually needs.
struct NodeSpec {
    NodeKind kind = NodeKind::entry;
    bool owns = false;       ///< Whether a state can begin in its `While` scope.
    bool only_waits = false; ///< A `Wait` for a formula, with nothing linked to `OnBegin` or `While`.
    Index index = 0;
    Index slot = no_index; ///< Of a state's record.
    Index unit = 0;
    Index variable = no_index;
    Index partner = no_index; ///< A subgraph's unit, a machine's first state, or the machine or timeline of a part.
    std::uint32_t outputs = 0;
    std::uint32_t data = 0;
    std::uint32_t data_size = 0;
    std::array<Expression, 2> expressions{};
    std::optional<Formula> formula; ///< The first expression, if it has that shape.

    [[nodiscard]] bool is_state() const { return slot != no_index; }
    [[nodiscard]] Scope while_scope() const { return static_cast<Scope>(2 * slot + 2); }
    [[nodiscard]] Scope inner_scope() const { return static_cast<Scope>(2 * slot + 3); }
};

/// The rest of a node. Each kind uses a few of these.
struct NodeDetail {
    std::string id;
    std::string type;
    std::string name; ///< Of an entry, an exit, a machine's state or a transition's target.
    std::uint64_t name_id = 0;
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;

    Index output = no_index; ///< Of its subgraph for an exit, and of its timeline for a window.
    std::vector<Index> members;
    Mode mode = Mode::set;
    ValueType value_type = ValueType::boolean;
    Tick from = 0;
    Tick to = 0;
    bool flag = false; ///< A window rearms, or a command is consumed.
    std::vector<Expression> weights;
    std::vector<FieldSet> fields;
    std::vector<Capture> captures;
    std::vector<std::pair<Index, Expression>> settings; ///< Of the variables of a graph that is run elsewhere.
    std::vector<const Type*> with;
    std::vector<const Type*> without;
    std::optional<FieldPath> path; ///< To a message's addressee, a pad or a reader.
    const Type* message = nullptr;
    input::Pad button;
    input::CommandId command = 0;
    Ref<Graph> graph;
    Ref<Template> entity_template;
    const CustomNode* custom = nullptr;
    std::size_t custom_index = 0;
};

/// One file's place in the program. Ranges include those of its subgraphs.
struct Unit {
    Index node = no_index; ///< The `Subgraph` that runs it.
    Index end_unit = 0;
    Index first_node = 0;
    Index end_node = 0;
    Index first_variable = 0;
    Index end_variable = 0;
    std::vector<Index> entries;
};

struct Program {
    std::string name;
    std::uint64_t hash = 0;
    std::size_t run_depth = 0; ///< The longest chain of `RunGraph` nodes that starts here.
    std::vector<NodeSpec> nodes;
    std::vector<NodeDetail> details;
    std::vector<Index> states;        ///< The node of each record.
    std::vector<Index> custom_states; ///< Those of them that are the game's own, by the place of their data.
    std::vector<LinkRange> outputs;
    std::vector<Link> links;
    std::vector<Unit> units;
    std::vector<VariableSpec> variables;
    std::size_t root_variables = 0; ///< The first so many are those of the file itself.
    std::vector<Index> shared;      ///< The variables of entity scope.
    std::vector<Index> listeners;
    Code code;
    std::optional<input::CommandList> commands;
    std::vector<std::uint8_t> initial; ///< An instance's bytes, but for the variables that `start_spilled`.
    std::vector<Index> start_spilled;
    std::vector<std::uint32_t> texts; ///< Where an instance's bytes hold a string, in rising order.

    [[nodiscard]] const NodeSpec& node_of(Scope scope) const { return nodes[states[scope / 2 - 1]]; }
    [[nodiscard]] bool linked(const NodeSpec& node, unsigned output) const {
        return outputs[node.outputs + output].from != outputs[node.outputs + output].to;
    }
    [[nodiscard]] Index resolved(Index variable) const {
        return variables[variable].source == Source::alias ? variables[variable].target : variable;
    }
    /// The file's own variable with this id, or null.
    [[nodiscard]] const VariableSpec* find_variable(std::uint64_t id) const;
    /// Why the outside may not read or write it; empty if it may.
    [[nodiscard]] std::string refusal(const VariableSpec& variable, bool writes) const;
};

/// A library's insides.
struct Registry {
    const fsm::Catalogue& types;
    const std::vector<MessageType>& messages;
    const std::vector<CustomNode>& nodes;
    const std::vector<GameFunction>& functions;
    bool only_checks;

    /// Of the content's library, or of an empty one.
    [[nodiscard]] static Registry of(const Content& content);
};

} // namespace reprise::script::detail
