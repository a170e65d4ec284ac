#pragma once

#include <reprise/core/fields.hpp>
#include <reprise/core/json.hpp>

// The fields of a blackboard, as files name them.
namespace reprise::ai::detail {

/// One field. Without a type it is none.
struct Key {
    const Type* type = nullptr;
    std::size_t offset = 0;

    /// Whether it is a `bool`, an integer, a `Fixed` or an enumeration.
    [[nodiscard]] bool is_number() const;
    /// Below, at or above 0 as the field in `blackboard` is to the one of its type at `value`. Needs a number.
    [[nodiscard]] int compare(const void* blackboard, const void* value) const;
    /// The field in `blackboard`, held within the range of `Fixed`. Needs a number.
    [[nodiscard]] Fixed measure(const void* blackboard) const;
};

/// The field that a JSON string names, such as `target.x`. Otherwise none, and reported to `object`.
[[nodiscard]] Key find_key(const Type& blackboard, const Json& path, ObjectReader& object);

} // namespace reprise::ai::detail
