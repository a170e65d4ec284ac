#pragma once

#include <reprise/ai/builder.hpp>
#include <reprise/core/value.hpp>

#include "ai/blackboard.hpp"
#include "core/format.hpp"

// A tree as it was declared, in code or in a file.
namespace reprise::ai::detail {

using reprise::detail::format;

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

/// As files have them, in the same order.
inline constexpr std::array<std::string_view, 25> kind_names{"sequence",
                                                             "selector",
                                                             "reactive_sequence",
                                                             "reactive_selector",
                                                             "parallel",
                                                             "utility",
                                                             "invert",
                                                             "always_succeed",
                                                             "always_fail",
                                                             "repeat",
                                                             "retry",
                                                             "timeout",
                                                             "cooldown",
                                                             "wait",
                                                             "chance",
                                                             "send",
                                                             "in_state",
                                                             "leave",
                                                             "informed",
                                                             "await",
                                                             "condition",
                                                             "action",
                                                             "set",
                                                             "compare",
                                                             "option"};

[[nodiscard]] inline std::string_view name_of(NodeKind kind) {
    return kind_names[static_cast<std::size_t>(kind)];
}

/// A consideration whose input may also be a field of the blackboard.
struct Factor {
    Consideration consideration;
    Key key;
};

/// Which outcomes of `Key::compare` pass.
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
};

struct Draft {
    Settings settings;
    std::vector<Node> children;

    [[nodiscard]] static const Draft& of(const Node& node) { return *node.draft_; }
};

} // namespace reprise::ai::detail
