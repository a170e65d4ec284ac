#pragma once

#include <optional>

#include <reprise/core/content.hpp>
#include <reprise/script/values.hpp>

// The values of expressions, for the modules that print them or supply them.
namespace reprise::script::detail {

/// The types as files spell them, in the order of `ValueType`.
inline constexpr std::array<std::string_view, 7> type_names{"bool", "int", "fixed", "vec2", "vec3", "string", "entity"};

[[nodiscard]] constexpr std::string_view name_of(ValueType type) {
    return type_names[static_cast<std::size_t>(type)];
}

[[nodiscard]] std::string print(ValueType type, const Datum& value);
/// Reads what `print` wrote. A vector needs no brackets, and text stays where it is.
[[nodiscard]] Result<Datum> scan_datum(ValueType type, std::string_view text);

/// What an expression sees in a field of this type, or nothing if the field is no single value. An enumerator and a
/// `Ref` read as their names, and a float reads as `fixed`.
[[nodiscard]] std::optional<ValueType> value_type_in(const Type& type);
/// Reads the field at `at`. Text stays where it is. Precondition: `seen_as` is `value_type_in(type)`.
[[nodiscard]] Datum load_value(const Type& type, ValueType seen_as, const void* at, const Content& content);

} // namespace reprise::script::detail
