#pragma once

#include <reprise/core/value.hpp>
#include <reprise/state/vector.hpp>

#include "core/reflect.hpp"

namespace reprise::ai::detail {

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
    void redo_changes(const BlackboardCopy& earlier, void* blackboard, const Content& content) const {
        for (const Field& field : type_->fields) {
            const std::byte* changed = bytes_.data() + field.offset;
            if (!first_difference(*field.type, earlier.bytes_.data() + field.offset, changed, content))
                continue;
            reprise::detail::replace_value(*field.type, reprise::detail::offset_by(blackboard, field.offset), changed);
        }
    }

private:
    const Type* type_;
    Vector<std::byte> bytes_;
};

} // namespace reprise::ai::detail
