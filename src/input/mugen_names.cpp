#include "input/mugen.hpp"

#include <charconv>
#include <iterator>

#include <utf8/unchecked.h>

#include "input/common.hpp"
#include "input/internal/stored_text.hpp"

namespace reprise::input::detail {

std::string escaped_name(std::string_view bytes) {
    if (reprise::detail::is_utf8(bytes))
        return std::string(bytes);
    std::string name;
    for (const char byte : bytes) {
        const unsigned code = static_cast<unsigned char>(byte);
        name += code >= 0x80 || byte == '\\' ? format("\\x{:02X}", code) : std::string(1, byte);
    }
    return name;
}

std::string stored_name(std::string_view name) {
    constexpr std::size_t escape_length = 4;
    std::string bytes;
    for (std::string_view rest = name; !rest.empty();) {
        const bool is_escape = rest.starts_with("\\x") && rest.size() >= escape_length;
        auto code = static_cast<unsigned char>(rest[0]);
        if (is_escape)
            std::from_chars(rest.data() + 2, rest.data() + escape_length, code, 16);
        bytes += static_cast<char>(code);
        rest.remove_prefix(is_escape ? escape_length : 1);
    }
    // A name may also have a backslash of its own.
    return stored_text(escaped_name(bytes) == name ? std::string_view(bytes) : name);
}

std::string stored_text(std::string_view bytes) {
    // The keys of the bytes from 0x80 to 0x9F. A higher byte's key is its own number.
    constexpr std::u16string_view keys = u"\u20AC\x81\u201A\u0192\u201E\u2026\u2020\u2021\u02C6\u2030\u0160\u2039\u0152"
                                         u"\x8D\u017D\x8F\x90\u2018\u2019\u201C\u201D\u2022\u2013\u2014\u02DC\u2122"
                                         u"\u0161\u203A\u0153\x9D\u017E\u0178";
    std::string text;
    for (auto at = bytes.begin(); at != bytes.end();) {
        const auto invalid = utf8::find_invalid(at, bytes.end());
        text.append(at, invalid);
        if (invalid == bytes.end())
            break;
        const std::uint32_t code = static_cast<unsigned char>(*invalid);
        utf8::unchecked::append(code - 0x80 < keys.size() ? keys[code - 0x80] : code, std::back_inserter(text));
        at = invalid + 1;
    }
    return text;
}

} // namespace reprise::input::detail
