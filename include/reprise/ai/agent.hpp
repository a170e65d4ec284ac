#pragma once

#include <reprise/ai/tree.hpp>
#include <reprise/ecs/entity.hpp>
#include <reprise/fsm/payload.hpp>
#include <reprise/state/vector.hpp>

namespace reprise::ai {
namespace detail {

class Memory;

/// Only the children of a running parallel node stay `succeeded` or `failed`.
enum class Phase : std::uint8_t { idle, running, succeeded, failed };
REPRISE_ENUM(Phase, idle, running, succeeded, failed);

struct StoredNode {
    std::string id;
    std::string kind;
    Phase phase = Phase::idle;
    Tick value = 0; ///< A reading of the actor's clock, or a count; 1 for a chosen option.
    reprise::detail::StoredValue data;
    static std::string reprise_name() { return "reprise.StoredNode"; }
};
REPRISE_FIELDS(StoredNode, id, kind, phase, value, data);

struct StoredAgent {
    Ref<Tree> tree;
    std::vector<StoredNode> nodes; ///< The nodes that have anything to remember, sorted by id.
    static std::string reprise_name() { return "reprise.StoredAgent"; }
};
REPRISE_FIELDS(StoredAgent, tree, nodes);

} // namespace detail

/// The component of a controller that follows a tree, run by `Controllers`. It is written only when a node starts or
/// ends, or an action changes its fields.
class Agent {
public:
    /// Has no tree.
    Agent() = default;
    /// Follows `tree`, from its root.
    explicit Agent(Ref<Tree> tree) : tree_(tree) {}
    Agent(const Agent& other);
    Agent(Agent&& other) noexcept;
    Agent& operator=(const Agent& other);
    Agent& operator=(Agent&& other) noexcept;
    ~Agent();

    /// The tree that it follows.
    [[nodiscard]] Ref<Tree> tree() const { return tree_; }
    /// The ids of the nodes that are running, each before those within it.
    [[nodiscard]] std::vector<std::string_view> running(const Content& content) const;
    /// Whether the node with this id is running. If no tree in `content` has such a node, that is a fault within a
    /// tick, and elsewhere this throws a `std::runtime_error`.
    [[nodiscard]] bool running(std::string_view id, const Content& content) const;
    /// The name of the option that was chosen last, in the first utility node that has one; otherwise empty.
    [[nodiscard]] std::string_view chosen(const Content& content) const;

    /// See `HasStoredForm`. These name every running node with its timer and fields, which also suits a debugger.
    [[nodiscard]] detail::StoredAgent to_stored(const Content& content) const;
    [[nodiscard]] detail::StoredAgent to_shown(const Content& content) const;
    static Result<Agent> from_stored(const detail::StoredAgent& stored, const Content& content);
    static std::string reprise_name() { return "reprise.Agent"; }
    /// For the checksum.
    void write_canonical(reprise::detail::CanonicalBytes& out) const;

private:
    friend class detail::Memory;

    Ref<Tree> tree_;
    Vector<std::uint8_t> bytes_;

    friend REPRISE_FIELDS(Agent, tree_, bytes_);
};

} // namespace reprise::ai

REPRISE_DETAIL_COMPILED_TYPE(reprise::ai::Agent);
