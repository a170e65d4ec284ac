#pragma once

#include "ai/program.hpp"
#include "core/internal/value_tree.hpp"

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

/// A blackboard as it was at some moment of a turn. Unlike a `Value`, it takes its memory from the world's pool.
class BlackboardCopy {
public:
    BlackboardCopy(const Type& type, const void* from) : type_(&type) {
        bytes_.resize(type.size);
        type.lifetime.copy(bytes_.data(), from);
    }
    BlackboardCopy(const BlackboardCopy&) = delete;
    BlackboardCopy& operator=(const BlackboardCopy&) = delete;
    ~BlackboardCopy() { reprise::detail::destroy_value(*type_, bytes_.data()); }

    /// Writes to `blackboard` those of its fields that differ from `earlier`'s.
    void redo_changes(const BlackboardCopy& earlier, void* blackboard) const {
        for (const Field& field : type_->fields) {
            const std::byte* changed = bytes_.data() + field.offset;
            if (!reprise::detail::equal_members(*field.type, earlier.bytes_.data() + field.offset, changed))
                reprise::detail::replace_value(*field.type, offset_by(blackboard, field.offset), changed);
        }
    }

private:
    const Type* type_;
    Vector<std::byte> bytes_;
};

} // namespace reprise::ai::detail
