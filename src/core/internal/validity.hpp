#pragma once

#include <reprise/core/content.hpp>

// What a value of a described type may be. A reader of files, text or packets parses its own syntax, and leaves the
// verdict to these functions. Each `store_` function leaves the value as it was when it refuses.
namespace reprise::detail {

/// The numbers that a type can hold, as far as `std::int64_t` reaches.
struct IntegerRange {
    std::int64_t least = 0;
    std::int64_t most = 0;
};

/// What the width, the sign and the limits of a `Ranged` allow together. For an enumeration it is the range of the
/// integer beneath, and for a `Fixed` or a float that of its bits.
[[nodiscard]] IntegerRange integer_range(const Type& type);

/// Stores a number if it fits. `negative` says whether `bits` stand for a number below zero or for one from 2^63 up.
[[nodiscard]] bool store_integer(const Type& type, void* value, std::uint64_t bits, bool negative);

/// Whether the bytes of a bool, number or enumeration are a value that a player may send: in range, finite and listed.
[[nodiscard]] bool is_possible_number(const Type& type, const void* value);

/// Stores the enumerator with this name. The failure suggests the nearest.
[[nodiscard]] Result<> store_enumerator(const Type& type, void* value, std::string_view name);

/// Whether files hold a name for `type`, as they do for a `Ref`.
[[nodiscard]] inline bool is_stored_as_name(const Type& type) {
    return type.stored.type == &type_of<std::string>();
}

/// Stores a name in a type that `is_stored_as_name`. A `Ref` takes content of its type, or an empty name.
[[nodiscard]] Result<> store_name(const Type& type, void* value, const std::string& name, const Content& content);

/// Judges a whole value that comes from a player. That is stricter than for a save, which must give back whatever the
/// game put into it: floats must be finite, enumerations must have listed values, and each `Ref` must name content of
/// its type or nothing. Each part with a stored form is rebuilt from that form. Precondition: it holds no container.
[[nodiscard]] Result<> admit_value(const Type& type, void* value, const Content& content);

} // namespace reprise::detail
