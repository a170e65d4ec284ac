#pragma once

#include <reprise/core/fields.hpp>
#include <reprise/core/json.hpp>
#include <reprise/state/vector.hpp>

#include "core/internal/field_path.hpp"

// A blackboard without its C++ type.
namespace reprise::ai::detail {

/// One field, as a file names it. A key whose `type` is null stands for no field.
struct Key : reprise::detail::FieldPlace {
    /// Whether it is a `bool`, an integer, a `Fixed` or an enumeration.
    [[nodiscard]] bool is_number() const;
    /// Below, at or above 0 as the field in `blackboard` is to the one of its type at `value`. Needs a number.
    [[nodiscard]] int compare(const void* blackboard, const void* value) const;
    /// The field in `blackboard`, held within the range of `Fixed`. Needs a number.
    [[nodiscard]] Fixed measure(const void* blackboard) const;
};

/// The field that a JSON string names, such as `target.x`. Otherwise none, and reported to `object`.
[[nodiscard]] Key find_key(const Type& blackboard, const Json& path, ObjectReader& object);

/// A blackboard as it was at some moment of a turn. Unlike a `Value`, it takes its memory from the world's pool.
class BlackboardCopy {
public:
    BlackboardCopy(const Type& type, const void* from);
    BlackboardCopy(const BlackboardCopy&) = delete;
    BlackboardCopy& operator=(const BlackboardCopy&) = delete;
    ~BlackboardCopy();

    /// Writes to `blackboard` those of its fields that differ from `earlier`'s.
    void redo_changes(const BlackboardCopy& earlier, void* blackboard) const;

private:
    const Type* type_;
    Vector<std::byte> bytes_;
};

} // namespace reprise::ai::detail
