#include "studio/editable_text.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include <utf8/unchecked.h>

#include <reprise/core/text.hpp>
#include <reprise/input/command_file.hpp>

namespace reprise::studio {
namespace {

using reprise::detail::first_characters;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
constexpr std::string_view little_endian_mark = "\xFF\xFE";
constexpr std::string_view big_endian_mark = "\xFE\xFF";
constexpr std::uint32_t stand_in_base = 0xF700;

bool is_utf16(std::string_view bytes) {
    return bytes.starts_with(little_endian_mark) || bytes.starts_with(big_endian_mark);
}

/// Whether the character is from U+F780 to U+F7FF, which stand for the bytes beyond ASCII.
bool is_stand_in(std::string_view character) {
    return character >= "\xEF\x9E\x80" && character <= "\xEF\x9F\xBF";
}

/// If the file itself has a character that looks like a stand-in, its bytes get stand-ins too, so that they come back.
std::string with_stand_ins(std::string_view bytes) {
    std::string text;
    for (std::string_view character; !bytes.empty(); bytes.remove_prefix(character.size())) {
        character = first_characters(bytes, 1);
        if (reprise::detail::is_utf8(character) && !is_stand_in(character))
            text += character;
        else
            for (const char byte : character)
                utf8::unchecked::append(stand_in_base + static_cast<unsigned char>(byte), std::back_inserter(text));
    }
    return text;
}

std::string without_stand_ins(std::string_view text) {
    std::string bytes;
    for (std::string_view character; !text.empty(); text.remove_prefix(character.size())) {
        character = first_characters(text, 1);
        if (is_stand_in(character))
            bytes += static_cast<char>(utf8::unchecked::peek_next(character.data()) - stand_in_base);
        else
            bytes += character;
    }
    return bytes;
}

/// The line ends of a file, in order.
std::vector<std::string_view> line_ends_of(std::string_view bytes) {
    const std::size_t unit = is_utf16(bytes) ? 2 : 1;
    const std::size_t low = bytes.starts_with(big_endian_mark) ? 1 : 0;
    std::vector<std::string_view> ends;
    char previous = 0;
    for (std::size_t at = 0; at + unit <= bytes.size(); at += unit) {
        const char letter = unit == 1 || bytes[at + 1 - low] == 0 ? bytes[at + low] : '\0';
        if (letter == '\n' && previous == '\r')
            ends.back() = "\r\n";
        else if (letter == '\n' || letter == '\r')
            ends.emplace_back(letter == '\n' ? "\n" : "\r");
        previous = letter;
    }
    return ends;
}

/// Gives each line of `text` a line end; `ends` are those of `old_text`. Before the first change and after the last
/// one, each line end is kept by its position. Between them, a line that the old text has too keeps the end that it had
/// there, and a new line gets the file's most common one.
std::string with_line_ends(std::string_view text, std::string_view old_text, std::span<const std::string_view> ends) {
    const auto same_start =
        std::mismatch(text.begin(), text.end(), old_text.begin(), old_text.end()).first - text.begin();
    const auto same_end =
        std::mismatch(text.rbegin(), text.rend() - same_start, old_text.rbegin(), old_text.rend() - same_start).first;
    const auto head = static_cast<std::size_t>(std::count(text.begin(), text.begin() + same_start, '\n'));
    const auto tail = static_cast<std::size_t>(std::count(text.rbegin(), same_end, '\n'));
    const auto lines = static_cast<std::size_t>(std::count(text.begin(), text.end(), '\n'));
    const auto take_line = [](std::string_view& rest) {
        const std::string_view line = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(line.size() + 1);
        return line;
    };

    std::multimap<std::string_view, std::string_view> between;
    for (std::size_t index = 0; index < ends.size() - tail; ++index)
        if (const std::string_view line = take_line(old_text); index >= head)
            between.emplace(line, ends[index]);
    const std::string_view usual = std::max<std::string_view>({"\n", "\r\n", "\r"}, [&](auto one, auto other) {
        return std::count(ends.begin(), ends.end(), one) < std::count(ends.begin(), ends.end(), other);
    });

    std::string result;
    for (std::size_t index = 0; index < lines; ++index) {
        const std::string_view line = take_line(text);
        std::string_view end = usual;
        if (index < head || lines - index <= tail)
            end = ends[index < head ? index : ends.size() - (lines - index)];
        else if (const auto same = between.lower_bound(line); same != between.end() && same->first == line)
            end = between.extract(same).mapped();
        result += line;
        // An LF right after a CR would read as one CRLF, and an empty line would be lost.
        result += end == "\n" && result.ends_with('\r') ? "\r" : end;
    }
    return result.append(text);
}

std::string as_utf16(std::string_view text, std::string_view mark) {
    std::u16string units;
    utf8::unchecked::utf8to16(text.begin(), text.end(), std::back_inserter(units));
    std::string bytes(mark);
    for (const char16_t unit : units) {
        const auto high = static_cast<char>(unit >> 8U);
        const auto low = static_cast<char>(unit);
        bytes += mark == big_endian_mark ? std::string{high, low} : std::string{low, high};
    }
    return bytes;
}

} // namespace

Result<std::string> editable_text(std::string_view bytes, std::string_view name) {
    return !is_utf16(bytes) && input::is_mugen(bytes) ? with_stand_ins(decode_text(bytes)) : parse_text(bytes, name);
}

std::string loadable_text(const std::string& text) {
    return input::is_mugen(text) ? without_stand_ins(text) : text;
}

Result<std::string> edited_bytes(std::string_view old_bytes, std::string_view text, std::string_view name) {
    const Result<std::string> old_text = editable_text(old_bytes, name);
    REPRISE_TRY(old_text);
    std::string bytes = with_line_ends(decode_text(text), *old_text, line_ends_of(old_bytes));
    if (is_utf16(old_bytes))
        bytes = as_utf16(bytes, old_bytes.substr(0, big_endian_mark.size()));
    else if (input::is_mugen(old_bytes) || input::is_mugen(text))
        bytes = without_stand_ins(bytes);
    if (old_bytes.starts_with(utf8_mark))
        bytes.insert(0, utf8_mark);
    // The studio must be able to open what it has saved.
    REPRISE_TRY(editable_text(bytes, name));
    return bytes;
}

} // namespace reprise::studio
