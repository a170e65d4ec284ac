#pragma once

#include <reprise/ai/detail/leaf.hpp>

namespace reprise::ai {
namespace detail {
struct Draft;
}

/// A part of a tree that is being put together. `Builder` makes the game's own leaves, and checks and compiles the
/// whole.
class Node {
public:
    explicit Node(detail::Draft draft);

    /// A copy of the node with an id, which must be unique in its tree. Saves identify the node by it, even if it
    /// moves.
    [[nodiscard]] Node id(std::string_view name) const;
    /// A copy of a node that was renamed. Saves, digests and the content's hash go on using its `first_id`.
    [[nodiscard]] Node was(std::string_view first_id) const;
    /// A copy that says, for its whole tree, that a node was removed or changed on purpose. A saved agent then forgets
    /// that node, or starts afresh if it was running, where it would otherwise be refused.
    [[nodiscard]] Node dropped(std::string_view first_id) const;

private:
    friend struct detail::Draft;
    std::shared_ptr<const detail::Draft> draft_;
};

/// Runs its children in order until one fails. It resumes at the one that is running.
[[nodiscard]] Node sequence(std::vector<Node> children);
/// Runs its children in order until one succeeds. It resumes at the one that is running.
[[nodiscard]] Node selector(std::vector<Node> children);
/// These start from their first child on every tick, and halt a running child that they no longer reach.
[[nodiscard]] Node reactive_sequence(std::vector<Node> children);
[[nodiscard]] Node reactive_selector(std::vector<Node> children);

/// How many children must succeed, or fail, to end a parallel node.
enum class Policy : std::uint8_t { any, all };
/// Runs all children that have not finished. It ends, and halts the rest, as soon as a policy is met. If all have
/// finished and neither policy is met, it fails.
[[nodiscard]] Node parallel(std::vector<Node> children, Policy success = Policy::all, Policy failure = Policy::any);

/// These change how their child ends.
[[nodiscard]] Node invert(Node child);
[[nodiscard]] Node always_succeed(Node child);
[[nodiscard]] Node always_fail(Node child);

/// Stands for an unlimited number of times or ticks.
inline constexpr Tick forever = (std::numeric_limits<Tick>::max)();

/// Runs its child until it has succeeded `times` times, or fails. A child starts at most once on a tick.
[[nodiscard]] Node repeat(int times, Node child);
/// Runs its child until it succeeds, or has failed `times` times. A child starts at most once on a tick.
[[nodiscard]] Node retry(int times, Node child);
/// Halts its child, and fails, `ticks` ticks after it started.
[[nodiscard]] Node timeout(Tick ticks, Node child);
/// Fails for `ticks` ticks after its child has ended or was halted, unless that child failed as soon as it started.
[[nodiscard]] Node cooldown(Tick ticks, Node child);

/// Succeeds after `ticks` ticks.
[[nodiscard]] Node wait(Tick ticks);
/// Succeeds after a random number of ticks, from `ticks` to `up_to`.
[[nodiscard]] Node wait(Tick ticks, Tick up_to);
/// Succeeds with a probability from 0 to 1, and otherwise fails.
[[nodiscard]] Node chance(Fixed probability);
/// Sends a command and succeeds; fails if the actor's buffer refuses it.
[[nodiscard]] Node send(const actor::Payload& command, actor::Options options = {});
/// The same for a command whose type is at hand, which lets the tree be hashed before any instruction set lists it.
[[nodiscard]] Node send(const Type& type, const void* command, actor::Options options);
template <reprise::detail::PayloadValue Command>
[[nodiscard]] Node send(const Command& command, actor::Options options = {}) {
    reprise::detail::expect_payload<Command>();
    return send(type_of<Command>(), &command, options);
}
/// Succeeds if the actor is in this state, or in one that is nested in it.
[[nodiscard]] Node in_state(std::string_view state);
/// Detaches the controller, and runs until that has happened.
[[nodiscard]] Node leave();

/// Succeeds if the actor gave this inform on its last tick, and otherwise fails.
[[nodiscard]] Node informed(const Type& inform);
template <class Inform>
[[nodiscard]] Node informed() {
    return informed(type_of<Inform>());
}
/// Runs until the actor gives this inform. One that it gave before the node started does not count.
[[nodiscard]] Node await(const Type& inform);
template <class Inform>
[[nodiscard]] Node await() {
    return await(type_of<Inform>());
}

} // namespace reprise::ai
