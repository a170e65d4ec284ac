#include <reprise/core/text.hpp>

#include <algorithm>
#include <iterator>

// Only utfcpp's unchecked half compiles without exceptions. It is given nothing that `find_invalid` has not passed.
#include <utf8/unchecked.h>

#include <reprise/core/files.hpp>

#include "core/internal/format.hpp"

namespace reprise {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view utf16_little_mark = "\xFF\xFE";
constexpr std::string_view utf16_big_mark = "\xFE\xFF";

std::size_t valid_length(std::string_view bytes) {
    return static_cast<std::size_t>(utf8::find_invalid(bytes.begin(), bytes.end()) - bytes.begin());
}

bool has_utf16_mark(std::string_view bytes) {
    return bytes.starts_with(utf16_little_mark) || bytes.starts_with(utf16_big_mark);
}

struct FromUtf16 {
    std::string text; ///< Up to the first damage.
    bool whole = false;
};

/// The unchecked conversion turns a lone surrogate into some other character, so the result is converted back, and
/// counts only as far as that gives the same units.
FromUtf16 from_utf16(std::string_view bytes) {
    const std::size_t high = bytes.starts_with(utf16_big_mark) ? 0 : 1;
    std::u16string units;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2)
        units += static_cast<char16_t>(static_cast<unsigned char>(bytes[at + high]) << 8U |
                                       static_cast<unsigned char>(bytes[at + 1 - high]));
    const auto to_utf8 = [](std::u16string from) {
        // A lead surrogate at the very end takes this for its partner, and does not read past the string.
        from += u' ';
        std::string text;
        utf8::unchecked::utf16to8(from.begin(), from.end(), std::back_inserter(text));
        text.pop_back();
        return text;
    };
    const std::string text = to_utf8(units);
    std::u16string back;
    utf8::unchecked::utf8to16(text.data(), text.data() + valid_length(text), std::back_inserter(back));
    const auto damage = std::mismatch(units.begin(), units.end(), back.begin(), back.end()).first;
    if (damage != units.end())
        return {to_utf8({units.begin(), damage}), false};
    return {text, bytes.size() % 2 == 0};
}

/// Without marks at the start, and with `\n` for CRLF and CR.
std::string normalised_text(std::string_view bytes) {
    while (bytes.starts_with(utf8_mark))
        bytes.remove_prefix(utf8_mark.size());
    std::string text;
    text.reserve(bytes.size());
    char previous = 0;
    for (const char byte : bytes) {
        if (byte != '\n' || previous != '\r')
            text += byte == '\r' ? '\n' : byte;
        previous = byte;
    }
    return text;
}

/// The error for a file that cannot be read beyond the text `before`.
Failure refuse_encoding(std::string_view cause, std::string_view before, std::string_view file) {
    const auto line = static_cast<std::uint32_t>(std::count(before.begin(), before.end(), '\n'));
    const auto column = static_cast<std::uint32_t>(detail::character_count(before.substr(before.rfind('\n') + 1)));
    return fail(detail::format("{}; save the file as UTF-8", cause), {std::string(file), line + 1, column + 1});
}

} // namespace

std::string decode_text(std::string_view bytes) {
    if (!has_utf16_mark(bytes))
        return normalised_text(bytes);
    const FromUtf16 converted = from_utf16(bytes);
    return converted.whole ? normalised_text(converted.text) : std::string(bytes);
}

Result<std::string> parse_text(std::string_view bytes, std::string_view file) {
    std::string text = decode_text(bytes);
    if (has_utf16_mark(bytes) && has_utf16_mark(text))
        return refuse_encoding("this is damaged UTF-16", normalised_text(from_utf16(bytes).text), file);
    // UTF-32, and UTF-16 without a mark, can be valid UTF-8 by accident, but their zero bytes are in no text.
    const std::size_t end = std::min(valid_length(text), text.find('\0'));
    if (end == text.size())
        return text;
    return refuse_encoding(
        detail::format("this is not UTF-8 text: it has the byte 0x{:02X}", static_cast<unsigned char>(text[end]) + 0),
        std::string_view(text).substr(0, end), file);
}

Result<std::string> read_text(std::string_view path) {
    return read_file(path, max_text_size).and_then([&](const std::string& bytes) { return parse_text(bytes, path); });
}

namespace detail {

bool is_utf8(std::string_view bytes) {
    return utf8::is_valid(bytes.begin(), bytes.end());
}

std::string valid_utf8(std::string_view bytes) {
    std::string text;
    utf8::unchecked::replace_invalid(bytes.begin(), bytes.end(), std::back_inserter(text));
    return text;
}

std::size_t character_count(std::string_view text) {
    const std::size_t valid = valid_length(text);
    return static_cast<std::size_t>(utf8::unchecked::distance(text.data(), text.data() + valid)) + text.size() - valid;
}

std::string_view first_characters(std::string_view text, std::size_t count) {
    constexpr std::size_t longest_character = 4;
    const char* end = text.data();
    for (std::string_view rest = text; count > 0 && !rest.empty(); --count, rest = text.substr(end - text.data())) {
        if (valid_length(rest.substr(0, longest_character)) > 0)
            utf8::unchecked::next(end);
        else
            ++end;
    }
    return text.substr(0, end - text.data());
}

} // namespace detail

std::string lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z')
            letter = static_cast<char>(letter - 'A' + 'a');
    return lower;
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view blanks = " \t\n\v\f\r";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

} // namespace reprise
