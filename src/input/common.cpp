#include "input/common.hpp"

#include <algorithm>

namespace reprise::input::detail {

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 80;
    const std::string_view start = reprise::detail::first_characters(text, longest);
    return json_quote(start.size() == text.size() ? std::string(text) : std::string(start) + "...");
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string_view take_until(std::string_view& rest, char separator) {
    const std::string_view part = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(part.size() + 1, rest.size()));
    return part;
}

std::string_view take_digits(std::string_view& rest) {
    const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
    rest.remove_prefix(digits.size());
    return digits;
}

std::size_t blank_length(std::string_view text) {
    for (const std::string_view blank : {" ", "\t", "\n", "\r", "\v", "\f", "\xC2\xA0", "\xE3\x80\x80"})
        if (text.starts_with(blank))
            return blank.size();
    return 0;
}

std::string_view without_blanks(std::string_view text) {
    while (const std::size_t blank = blank_length(text))
        text.remove_prefix(blank);
    std::size_t end = 0;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t blank = blank_length(text.substr(at));
        at += std::max<std::size_t>(blank, 1);
        end = blank == 0 ? at : end;
    }
    return text.substr(0, end);
}

bool is_printable_name(std::string_view name) {
    const auto is_control = [](char byte) { return static_cast<unsigned char>(byte) < 0x20 || byte == 0x7F; };
    return !name.empty() && std::none_of(name.begin(), name.end(), is_control);
}

std::int64_t saturated_number(std::string_view digits) {
    std::int64_t value = 0;
    for (const char digit : digits)
        value = std::min(value * 10 + (digit - '0'), std::int64_t{1} << 40U);
    return value;
}

} // namespace reprise::input::detail
