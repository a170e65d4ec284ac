#pragma once

#include <reprise/behaviour/detail/state_slot.hpp>
#include <reprise/behaviour/detail/wake_tick.hpp>
#include <reprise/core/value.hpp>

#include "script/formula.hpp"

// What every node of a compiled graph has, and the hooks through which its type defines it. The types are in nodes/.
namespace reprise::script::detail {

using reprise::detail::never;

class CompiledNode;
class ItemReader;
class Owner;
class Run;
class Runtime;
struct InstanceState;
struct Program;
struct RestoredState;
struct StoredState;

using Index = std::uint16_t;
inline constexpr Index no_index = 0xffff;

/// What owns a state. The instance is scope 0. Each state has two scopes: its `While`, with an even number, and an
/// inner scope that it can close and open again while it stays active, with the odd number after that.
using Scope = std::uint16_t;
inline constexpr Scope instance_scope = 0;

[[nodiscard]] constexpr bool is_inner(Scope scope) {
    return scope % 2 == 1;
}

/// The ports of every state. Its own follow, from `first_input` and `first_output` on.
namespace port {
inline constexpr unsigned begin = 0, abort = 1, first_input = 2;
inline constexpr unsigned on_begin = 0, on_end = 1, on_finished = 2, on_aborted = 3, during = 4, first_output = 5;
} // namespace port

/// An action does its work within a pulse, and a state lasts for ticks. The others mark places in the graph.
enum class Role : std::uint8_t { entry, exit, machine_state, action, state };
/// What a state has open between ticks, which `Record::open` stands for.
enum class Opens : std::uint8_t { nothing, inner_scope, effect };
/// The commonest nodes run inside the pulse loop, without their hooks. See pulses.cpp.
enum class Shortcut : std::uint8_t { none, branch, set_variable, wait };
enum class Outcome : std::uint8_t { finished, aborted };

struct StateTraits {
    std::uint32_t words = 0; ///< The 64-bit words of its data, which saves keep as numbers.
    Opens opens = Opens::nothing;
};

/// What a standard node declares. Lists are separated by blanks.
struct NodeSummary {
    constexpr NodeSummary(Role its_role, std::string_view its_name, std::string_view its_properties,
                          std::string_view its_ports, std::string_view its_help, StateTraits its_traits = {})
        : role(its_role), name(its_name), properties(its_properties), ports(its_ports), help(its_help),
          traits(its_traits) {}

    Role role;
    std::string_view name;
    /// Each is `name:type`, or `name?type` if it may be left out. After that, `=` gives the default of an expression,
    /// or the type that a variable must have. `ItemReader::read_properties` says which types are read without a hook.
    std::string_view properties;
    /// Its outputs, or `inputs -> outputs`, besides `In` of an action and the ports of every state.
    std::string_view ports;
    std::string_view help;
    StateTraits traits;
};

/// A field's value: an expression, or for a container a literal.
struct Assignment {
    FieldPath path;
    Expression value = no_expression;
    Value literal;
};

/// The fields that a node gives to a value of one type.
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
    const CompiledNode* to = nullptr;
    Index input = 0;
    Index from = 0; ///< The node and the output that it leaves, for the debugger.
    Index output = 0;
};

/// One node of a program. A type of node derives from this, keeps what it has compiled in members of its own, and
/// overrides the hooks that it needs. All instances share the node, so what changes in play lies in their bytes.
class CompiledNode {
public:
    virtual ~CompiledNode() = default;

    // Compilation, in this order. Each step is done for all nodes before the next one starts.

    /// Adds the ports, variables and further nodes that depend on its properties.
    virtual void declare(ItemReader& /*source*/) {}
    /// Reads its properties, once all variables are known. By default it reads those that need no code of its own.
    virtual void compile(ItemReader& source);
    /// Takes a link from one of its outputs.
    virtual void link(Index output, CompiledNode& to, Index input, ItemReader& source);
    /// Checks what depends on the links.
    virtual void check(ItemReader& /*source*/) {}
    /// Called for a graph without errors, once `data` and `formula` are set.
    virtual void laid_out(Program& /*program*/) {}

    // Play. lifetime.cpp explains how a state begins and ends.

    /// A pulse arrives at an input other than a state's `Begin` and `Abort`.
    virtual void receive(Run& /*run*/, unsigned /*input*/, Owner& /*owner*/) const {}
    /// A state has become active, and reads its properties before it pulses `OnBegin`.
    virtual void prepare(Run& /*run*/) const {}
    /// A state does its starting work, after it has pulsed `While`, which `during` owns.
    virtual void begin(Run& /*run*/, Owner& /*during*/) const {}
    /// A state's `Record::due` has come.
    virtual void update(Run& /*run*/) const {}
    /// A state that has added itself to `Program::listeners` gets a message.
    virtual void hear(Run& /*run*/, const void* /*message*/) const {}
    /// A state in its inner scope has ended, and `inner` has carried the pulses of that.
    virtual void inner_state_ended(Run& /*run*/, const Owner& /*inner*/) const {}
    /// In the silent phase of its end, its inner scope has closed and its `While` has not.
    virtual void inner_scope_ended(Run& /*run*/) const {}
    /// In the silent phase of its end, a state whose record was open undoes its effect. It must not pulse.
    virtual void end(Run& /*run*/) const {}
    /// In the second phase of its end, it becomes idle and pulses `OnEnd`, and then `OnFinished` or `OnAborted`.
    virtual void announce_end(Run& run, Outcome outcome, Owner& owner) const;

    // Saves and tools.

    /// Adds to a save what the first `stored_words` of its data do not tell.
    virtual void save(const InstanceState& /*instance*/, const Content& /*content*/, StoredState& /*stored*/) const {}
    /// Reads that back. False if no run could have left such a state.
    [[nodiscard]] virtual bool restore(const RestoredState& /*state*/) const { return true; }
    /// Undoes the effect of a saved state whose graph has changed since. This node has not been compiled.
    virtual void release(Runtime& /*runtime*/, Entity /*entity*/, const StoredState& /*stored*/) const {}
    /// The state that a machine is in, which saves hold and a debugger shows as active.
    [[nodiscard]] virtual const CompiledNode* active_part(const InstanceState&, const Program&) const {
        return nullptr;
    }

    /// This node, if it is of the standard type `T`. No node of the game's can have the same name.
    template <class T>
    [[nodiscard]] const T* as() const {
        return type == T::about.name ? static_cast<const T*>(this) : nullptr;
    }
    [[nodiscard]] bool is_state() const { return role == Role::state; }
    [[nodiscard]] Scope while_scope() const { return static_cast<Scope>(2 * slot + 2); }
    [[nodiscard]] Scope inner_scope() const { return static_cast<Scope>(2 * slot + 3); }

    Role role = Role::action;
    Shortcut shortcut = Shortcut::none;
    Opens opens = Opens::nothing;
    bool may_own = false;  ///< Whether a state can begin in its `While` scope.
    Index slot = no_index; ///< Of a state's record.
    Index unit = 0;
    Index inner_unit = 0;      ///< The unit of the states in its inner scope.
    Index variable = no_index; ///< The one that it writes.
    std::uint32_t data = 0;    ///< The offset of a state's data in an instance's bytes.
    std::uint32_t data_size = 0;
    std::vector<std::vector<Link>> links;    ///< By output, in file order.
    std::array<Expression, 2> expressions{}; ///< In the order of its properties.
    std::optional<Formula> formula;          ///< The first of them, if it has that shape.
    FieldSet fields;
    std::vector<Capture> captures;

    Index index = 0;
    std::uint32_t stored_words = 0;
    reprise::detail::StateSlot game_data; ///< Only a game's state has data whose layout is the C++ compiler's choice.
    const CompiledNode* parent = nullptr; ///< The machine of a state, the timeline of a window, the window of a hold.
    std::string id;                       ///< With the ids of the subgraph nodes around it.
    std::string stored_id;                ///< `id` before any rename.
    std::string type;
    std::string stored_type;
    std::string name;        ///< Of an entry, an exit, a machine's state or a window.
    std::string stored_name; ///< Of a machine's state.
    std::uint64_t name_id = 0;
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    bool ports_unknown = false; ///< They depend on a file that could not be read.
};

} // namespace reprise::script::detail
