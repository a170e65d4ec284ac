#pragma once

#include "ai/program.hpp"

// A reactive node learns that an earlier child takes over only from the result of that child's tick. By then the child
// has begun its work, and the `halt` of the running child, the incumbent, might undo that work. So where the tree's
// shape shows that a takeover is coming, the incumbent is halted first. A child that is merely tried must not halt it,
// or the incumbent would start again on every tick. Where the shape does not tell, the incumbent is halted afterwards,
// and what its successor has written to the blackboard is then written again.
namespace reprise::ai::detail {

/// What a leaf is about to do.
enum class Work : std::uint8_t { set, action_starts, action_writes };

/// Whether that work of `leaf`, which lies in an earlier child of `reactive`, shows that this child takes over.
[[nodiscard]] bool takes_over(std::span<const Op> ops, std::uint32_t reactive, std::uint32_t leaf, Work work);

} // namespace reprise::ai::detail
