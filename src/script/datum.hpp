#pragma once

#include <reprise/core/detail/catalogue.hpp>
#include <reprise/core/json.hpp>

#include "core/internal/format.hpp"
#include "core/internal/reflect.hpp"
#include "script/internal/values.hpp"

// Values as bytes and as text.
namespace reprise::script::detail {

using reprise::detail::Catalogue;
using reprise::detail::find_named;
using reprise::detail::format;
using reprise::detail::offset_by;
using reprise::detail::suggestion;

/// Room for any value. Text is its length in one byte, and then its letters.
using ValueBytes = std::array<std::uint8_t, max_text + 1>;

/// The longest text that lies in a variable's own bytes. For a longer text they hold only its length, and the text is
/// spilled to a `ValueBytes` elsewhere. Only an instance that has had such a text pays for that memory.
inline constexpr std::size_t short_text = 79;

[[nodiscard]] constexpr bool is_number(ValueType type) {
    return type == ValueType::integer || type == ValueType::fixed;
}

[[nodiscard]] constexpr bool is_vector(ValueType type) {
    return type == ValueType::vec2 || type == ValueType::vec3;
}

/// The bytes of a bool, a number, an entity or one lane of a vector.
inline constexpr std::uint32_t word_size = 8;

/// The bytes that a variable takes in an instance, which are whole words.
[[nodiscard]] constexpr std::uint32_t size_of(ValueType type) {
    if (is_vector(type))
        return word_size * (type == ValueType::vec2 ? 2 : 3);
    return type == ValueType::text ? short_text + 1 : word_size;
}

[[nodiscard]] inline std::string_view text_of(const Datum& datum) {
    return from_datum<std::string_view>(datum);
}

[[nodiscard]] inline bool spills(ValueType type, const Datum& value) {
    return type == ValueType::text && text_of(value).size() > short_text;
}

[[nodiscard]] inline bool is_spilled(ValueType type, const std::uint8_t* variable) {
    return type == ValueType::text && *variable > short_text;
}

/// The C++ type of such values. Except for text and entities, its bytes are the first bytes of the `Datum`.
[[nodiscard]] const Type& cpp_type_of(ValueType type);

/// Reads what `store` wrote. Text is not copied, so the result points into `from`.
[[nodiscard]] Datum load(ValueType type, const std::uint8_t* from);
/// Writes `size_of(type)` bytes, or all of a `ValueBytes` if the value `spills`. Equal values give equal bytes. False,
/// and nothing is written, for text that is too long.
bool store(ValueType type, std::uint8_t* to, const Datum& value);

/// `scan_datum`, and then `store`.
[[nodiscard]] Result<> scan(ValueType type, ValueBytes& to, std::string_view text);

/// `; did you mean ...?` among items that have a `name`.
template <class Items>
[[nodiscard]] std::string suggest_among(std::string_view word, const Items& items) {
    return suggestion(word, reprise::detail::names_of(items));
}

} // namespace reprise::script::detail
