#include "ai/takeover.hpp"

namespace reprise::ai::detail {
namespace {

/// What a part of a tree will do if it is reached: succeed at once, start something that takes time, or either fail or
/// depend on the world.
enum class Prospect : std::uint8_t { succeeds, acts, unsure };

bool is_sequence(NodeKind kind) {
    return kind == NodeKind::sequence || kind == NodeKind::reactive_sequence;
}

Prospect prospect_of(std::span<const Op> ops, std::uint32_t node);

/// The prospect of running the siblings from `first` to `end` in sequence.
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

/// The prospect of what is left of `within` once `node` has succeeded.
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

/// Whether a test lies on the way from `within` to `node`. If none does, `node` has been reached on every tick without
/// displacing anything, so reaching it shows nothing. Under a reactive sequence, the only such test is an earlier child
/// of a selector.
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

bool takes_over(std::span<const Op> ops, std::uint32_t reactive, std::uint32_t leaf, Work work) {
    const bool in_selector = ops[reactive].kind == NodeKind::reactive_selector;
    const std::uint32_t branch = branch_with(ops, reactive, leaf);
    const bool guarded = is_guarded(ops, branch, leaf, in_selector);
    if (work != Work::set)
        return guarded && (work == Work::action_starts || ops[leaf].leaf.halt != nullptr);
    // If the branch succeeds, that ends a selector, whereas a sequence goes on to the incumbent.
    const Prospect rest = prospect_after(ops, branch, leaf);
    return in_selector ? rest != Prospect::unsure : guarded && rest == Prospect::acts;
}

} // namespace reprise::ai::detail
