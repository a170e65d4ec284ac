#pragma once

#include <reprise/ai/builder.hpp>
#include <reprise/behaviour/detail/state_slot.hpp>

#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"

// A tree as it was declared, in code or in a file, and as it is compiled.
namespace reprise::ai::detail {

using reprise::detail::format;
using reprise::detail::offset_by;

enum class NodeKind : std::uint8_t {
    // With any number of children.
    sequence,
    selector,
    reactive_sequence,
    reactive_selector,
    parallel,
    utility,
    // With one.
    invert,
    always_succeed,
    always_fail,
    repeat,
    retry,
    timeout,
    cooldown,
    // With none.
    wait,
    chance,
    send,
    in_state,
    leave,
    informed,
    await,
    condition,
    action,
    set,
    compare,
    // The one child of each is the behaviour of one of a utility node's options.
    option,
};
REPRISE_ENUM(NodeKind, sequence, selector, reactive_sequence, reactive_selector, parallel, utility, invert,
             always_succeed, always_fail, repeat, retry, timeout, cooldown, wait, chance, send, in_state, leave,
             informed, await, condition, action, set, compare, option);

/// The name that files use.
[[nodiscard]] inline std::string_view name_of(NodeKind kind) {
    return type_of<NodeKind>().enumerators[static_cast<std::size_t>(kind)].name;
}

/// A field of the blackboard, as a file names it. A key whose `type` is null stands for no field.
struct Key : reprise::detail::FieldPlace {
    std::uint64_t stored_id = 0; ///< Of its path in stored names.
};

/// A consideration whose input may also be a field of the blackboard.
struct Factor {
    Consideration consideration;
    Key key;
};

/// Where a field must lie, relative to the operand, for a `compare` node to succeed.
struct Comparison {
    bool below = false;
    bool equal = false;
    bool above = false;
};

/// The settings of one node. Each kind uses a few of these.
struct Settings {
    NodeKind kind = NodeKind::sequence;
    Tick count = 1; ///< Ticks or times.
    Tick up_to = 0; ///< The longest `wait`.
    Fixed amount;   ///< A probability, a weight or an inertia.
    Pick pick = Pick::best;
    Policy success = Policy::all;
    Policy failure = Policy::any;
    Leaf leaf;
    std::vector<Factor> factors;
    std::string name; ///< Of an inform, a state or a leaf's type.
    actor::Payload command;
    actor::Options options;
    Key key;
    Value operand;
    Comparison comparison;
    std::string id;
    Location location;
    const Type* message = nullptr; ///< Of the command or the inform, if it is known.
    std::string was;               ///< Empty unless it was renamed.
    std::vector<std::string> dropped;
};

struct Draft {
    Settings settings;
    std::vector<Node> children;

    [[nodiscard]] static const Draft& of(const Node& node) { return *node.draft_; }
};

/// One compiled node. Its first child follows it, and each further child is the `end` of the one before.
struct Op : Settings {
    std::uint32_t end = 0;
    std::uint32_t value_at = 0;      ///< In an agent's memory; 0 if it has no value.
    reprise::detail::StateSlot data; ///< Empty unless it is an action that changes its fields.
    std::uint64_t inform = 0;        ///< The `Type::id` of `name`.
    std::string stored_id;
    std::string stored_name; ///< What `name` was at first.
};

/// The id under which `Content::has_part` knows a node.
[[nodiscard]] constexpr std::uint64_t node_part(std::string_view id) {
    return reprise::detail::combine(name_id("node"), name_id(id));
}

/// A tree's nodes, each before those within it.
struct Program {
    const void* tag = nullptr; ///< Of the `Self` type.
    std::vector<Op> ops;
    std::vector<std::uint32_t> with_data; ///< The nodes that have `data`.
    std::size_t memory_size = 0;
    std::vector<std::string> dropped;
    reprise::detail::NameFunction system = nullptr; ///< See `Runner`.

    /// Null unless `tree` is in the content.
    [[nodiscard]] static const Program* of(Ref<Tree> tree, const Content& content) {
        const Tree* found = content.find(tree);
        return found != nullptr ? found->program_.get() : nullptr;
    }
    /// `ops.size()` if no node has this id.
    [[nodiscard]] std::uint32_t find(std::string_view id) const;
};

/// Checks the tree, gives every node an id, and lays out an agent's memory. Leaves must have been made for `tag`.
[[nodiscard]] Result<Program> compile(const Node& root, const void* tag, const Content& content);

} // namespace reprise::ai::detail
