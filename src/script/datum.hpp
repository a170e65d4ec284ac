#pragma once

#include <optional>

#include <reprise/core/json.hpp>
#include <reprise/script/values.hpp>

#include "core/format.hpp"
#include "core/reflect.hpp"

// Values as bytes and as text.
namespace reprise::script::detail {

using reprise::detail::find_named;
using reprise::detail::format;
using reprise::detail::offset_by;
using reprise::detail::suggestion;

using ValueBytes = std::array<std::uint8_t, max_text + 1>;

/// As files spell them, by `ValueType`.
inline constexpr std::array<std::string_view, 7> type_names{"bool", "int", "fixed", "vec2", "vec3", "string", "entity"};

[[nodiscard]] constexpr std::string_view name_of(ValueType type) {
    return type_names[static_cast<std::size_t>(type)];
}

[[nodiscard]] constexpr bool is_number(ValueType type) {
    return type == ValueType::integer || type == ValueType::fixed;
}

[[nodiscard]] constexpr bool is_vector(ValueType type) {
    return type == ValueType::vec2 || type == ValueType::vec3;
}

/// A multiple of 8.
[[nodiscard]] constexpr std::uint32_t size_of(ValueType type) {
    return type == ValueType::text   ? sizeof(ValueBytes)
           : type == ValueType::vec3 ? 24
           : type == ValueType::vec2 ? 16
                                     : 8;
}

[[nodiscard]] inline std::string_view text_of(const Datum& datum) {
    return from_datum<std::string_view>(datum);
}

/// Text stays where it is.
[[nodiscard]] Datum load(ValueType type, const std::uint8_t* from);
/// Equal values give equal bytes. False, and nothing is written, for text that is too long.
bool store(ValueType type, std::uint8_t* to, const Datum& value);

[[nodiscard]] std::string print(ValueType type, const Datum& value);
/// Reads what `print` wrote; a vector needs no brackets.
[[nodiscard]] Result<> scan(ValueType type, std::uint8_t* to, std::string_view text);

/// `; did you mean ...?` among items that have a `name`.
template <class Items>
[[nodiscard]] std::string suggest_among(std::string_view word, const Items& items) {
    std::vector<std::string_view> names;
    names.reserve(items.size());
    for (const auto& item : items)
        names.emplace_back(item.name);
    return suggestion(word, names);
}

} // namespace reprise::script::detail
