#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <reprise/script/detail/erased.hpp>

namespace reprise::script::detail {

enum class NodeKind : std::uint8_t {
    entry,
    exit,
    machine_state,
    // Actions.
    branch,
    set_variable,
    log,
    transition,
    random_branch,
    cooldown,
    for_each,
    set_fields,
    emit_message,
    emit_cue,
    send_command,
    spawn_detached,
    destroy,
    freeze,
    custom_action,
    // States.
    wait,
    repeat,
    switch_on,
    override_variable,
    subgraph,
    machine,
    wait_until,
    sequence,
    move_toward,
    on_message,
    button_held,
    on_command,
    on_actor_state,
    spawn,
    hold_component,
    hold_cue,
    run_graph,
    timeline,
    window,
    custom_state,
};

[[nodiscard]] constexpr bool is_state(NodeKind kind) {
    return kind >= NodeKind::wait;
}
[[nodiscard]] constexpr bool is_action(NodeKind kind) {
    return kind >= NodeKind::branch && !is_state(kind);
}

/// The ports of every state. Its own follow, from `first_input` and `first_output` on.
namespace port {
inline constexpr unsigned begin = 0, abort = 1, first_input = 2;
inline constexpr unsigned on_begin = 0, on_end = 1, on_finished = 2, on_aborted = 3, during = 4, first_output = 5;
/// Those of a `StateMachineState`.
inline constexpr unsigned on_start = 0, on_tick = 1, on_left = 2;
} // namespace port

/// A type of node, as files and the catalogue know it.
struct NodeType {
    struct Property {
        std::string name;
        std::string type; ///< That of an expression; `any`; or what else it holds, such as `variable` or `fields`.
        bool required = false;
        std::string help;
    };

    std::string name;
    NodeKind kind = NodeKind::entry;
    std::string help;
    std::vector<Property> properties;
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
};

[[nodiscard]] const std::vector<NodeType>& standard_nodes();
[[nodiscard]] NodeType describe(const CustomNode& node);

} // namespace reprise::script::detail
