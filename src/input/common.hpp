#pragma once

#include <reprise/core/json.hpp>
#include <reprise/core/text.hpp>

#include "core/internal/format.hpp"

// This module's `detail` hides core's.
namespace reprise::input::detail {

using reprise::detail::character_count;
using reprise::detail::format;
using reprise::detail::suggestion;

/// Users' text for a message: in quotes, with control characters escaped, and cut short if it is long.
[[nodiscard]] std::string quote(std::string_view text);

/// `count` and `noun`, in the plural if need be.
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);

/// Removes the text up to and including the next `separator` from `rest`, and returns it without the separator.
std::string_view take_until(std::string_view& rest, char separator);

/// Removes the digits at the start of `rest`, and returns them.
std::string_view take_digits(std::string_view& rest);

/// The value of `digits`, or 2^40 if it is larger.
[[nodiscard]] std::int64_t saturated_number(std::string_view digits);

/// The length in bytes of the white space character that `text` starts with, or 0. Pasted text has no-break spaces.
[[nodiscard]] std::size_t blank_length(std::string_view text);

/// `text` without the blanks of `blank_length` at its ends.
[[nodiscard]] std::string_view without_blanks(std::string_view text);

/// Whether `name` can stand in a line of output: it is not empty, and has no control character.
[[nodiscard]] bool is_printable_name(std::string_view name);

[[nodiscard]] constexpr bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

} // namespace reprise::input::detail
