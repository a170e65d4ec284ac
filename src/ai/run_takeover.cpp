#include "ai/run.hpp"

// A reactive node learns that an earlier child takes over only from that child's tick, and by then the child has begun
// its work, which the old child's `halt` would wipe. Where the tree's shape shows that a takeover is coming, the old
// child is halted first. A mere try must not halt it, or it would start again on every tick. So elsewhere it is halted
// afterwards, and what the successor has written is then written again.
namespace reprise::ai::detail {
namespace {

/// What is known in advance of a part of a tree, if it is reached.
enum class Prospect : std::uint8_t { succeeds, acts, unsure };

bool is_sequence(NodeKind kind) {
    return kind == NodeKind::sequence || kind == NodeKind::reactive_sequence;
}

Prospect prospect_of(std::span<const Op> ops, std::uint32_t node);

/// Of the siblings from `first` to `end`, in a sequence.
Prospect prospect_of_rest(std::span<const Op> ops, std::uint32_t first, std::uint32_t end) {
    Prospect prospect = Prospect::succeeds;
    for (std::uint32_t node = first; node != end && prospect == Prospect::succeeds; node = ops[node].end)
        prospect = prospect_of(ops, node);
    return prospect;
}

Prospect prospect_of(std::span<const Op> ops, std::uint32_t node) {
    switch (ops[node].kind) {
    case NodeKind::set:
    case NodeKind::send: return Prospect::succeeds;
    case NodeKind::wait:
    case NodeKind::await:
    case NodeKind::leave:
    case NodeKind::action: return Prospect::acts;
    case NodeKind::sequence:
    case NodeKind::reactive_sequence:
    case NodeKind::parallel:
    case NodeKind::timeout:
    case NodeKind::repeat:
    case NodeKind::retry:
    case NodeKind::always_succeed: return prospect_of_rest(ops, node + 1, ops[node].end);
    default: return Prospect::unsure;
    }
}

/// The child of `parent` that is `node` or has it within.
std::uint32_t branch_with(std::span<const Op> ops, std::uint32_t parent, std::uint32_t node) {
    std::uint32_t child = parent + 1;
    while (ops[child].end <= node)
        child = ops[child].end;
    return child;
}

/// Of what is left of `within` once `node` has succeeded.
Prospect prospect_after(std::span<const Op> ops, std::uint32_t within, std::uint32_t node) {
    if (within == node)
        return Prospect::succeeds;
    const std::uint32_t child = branch_with(ops, within, node);
    if (const Prospect inner = prospect_after(ops, child, node); inner != Prospect::succeeds)
        return inner;
    const NodeKind kind = ops[within].kind;
    if (kind == NodeKind::invert || kind == NodeKind::always_fail)
        return Prospect::unsure;
    return is_sequence(kind) ? prospect_of_rest(ops, ops[child].end, ops[within].end) : Prospect::succeeds;
}

/// Whether something decides if `node` is reached from `within`. If not, it has been tried on every tick without
/// displacing anything. In a reactive sequence, only a selector's turning to a later child is such a decision.
bool is_guarded(std::span<const Op> ops, std::uint32_t within, std::uint32_t node, bool in_selector) {
    for (std::uint32_t child = 0; within != node; within = child) {
        child = branch_with(ops, within, node);
        const NodeKind kind = ops[within].kind;
        const bool is_later = child != within + 1;
        if ((kind == NodeKind::selector || kind == NodeKind::reactive_selector) && is_later)
            return true;
        if (in_selector && ((is_sequence(kind) && is_later) || kind == NodeKind::cooldown || kind == NodeKind::utility))
            return true;
    }
    return false;
}

} // namespace

void before_write(Run& run) {
    run.make_way(Run::Work::action_writes);
}

void Run::make_way(Work work) {
    const auto displaces = [&](std::uint32_t reactive) {
        const bool in_selector = ops_[reactive].kind == NodeKind::reactive_selector;
        const std::uint32_t branch = branch_with(ops_, reactive, working_);
        const bool guarded = is_guarded(ops_, branch, working_, in_selector);
        if (work != Work::set)
            return guarded && (work == Work::action_starts || ops_[working_].leaf.halt != nullptr);
        // A success ends a selector, and lets a sequence go on to the old child.
        const Prospect rest = prospect_after(ops_, branch, working_);
        return in_selector ? rest != Prospect::unsure : guarded && rest == Prospect::acts;
    };
    for (Incumbent* incumbent = incumbents_; incumbent != nullptr; incumbent = incumbent->outer) {
        if (!memory_->runs(incumbent->child))
            continue;
        if (displaces(incumbent->reactive))
            give_up(*incumbent);
        else if (work != Work::action_starts && !incumbent->before)
            incumbent->before.emplace(*host_->blackboard, host_->read_blackboard(turn_));
    }
}

void Run::give_up(Incumbent& incumbent) {
    if (!incumbent.before || !memory_->runs(incumbent.child))
        return displace(incumbent.child);
    const BlackboardCopy after(*host_->blackboard, host_->read_blackboard(turn_));
    displace(incumbent.child);
    after.redo_changes(*incumbent.before, host_->write_blackboard(turn_), *host_->services->content);
}

} // namespace reprise::ai::detail
