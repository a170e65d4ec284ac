#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace reprise::detail {

/// The decimal number that all of `text` spells, if it fits. It takes no blank and no `+`, whatever the locale.
template <class Integer>
[[nodiscard]] std::optional<Integer> parse_integer(std::string_view text) {
    Integer number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

} // namespace reprise::detail
