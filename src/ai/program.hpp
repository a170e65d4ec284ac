#pragma once

#include <reprise/behaviour/detail/state_slot.hpp>

#include "ai/draft.hpp"

namespace reprise::ai::detail {

/// One compiled node. Its first child follows it, and each further child is the `end` of the one before.
struct Op : Settings {
    std::uint32_t end = 0;
    std::uint32_t value_at = 0;      ///< In an agent's memory; 0 if it has no value.
    reprise::detail::StateSlot data; ///< Empty unless it is an action that changes its fields.
    std::uint64_t inform = 0;        ///< The `Type::id` of `name`.
};

/// A tree's nodes, each before those within it.
struct Program {
    const void* tag = nullptr; ///< Of the `Self` type.
    std::vector<Op> ops;
    std::vector<std::uint32_t> with_data; ///< The nodes that have `data`.
    std::size_t memory_size = 0;

    /// Null unless `tree` is in the content.
    [[nodiscard]] static const Program* of(Ref<Tree> tree, const Content& content) {
        const Tree* found = content.find(tree);
        return found != nullptr ? found->program_.get() : nullptr;
    }
    /// `ops.size()` if no node has this id.
    [[nodiscard]] std::uint32_t find(std::string_view id) const;
};

/// Checks the tree, gives every node an id, and lays out an agent's memory. Leaves must have been made for `tag`.
[[nodiscard]] Result<Program> compile(const Node& root, const void* tag);

} // namespace reprise::ai::detail
