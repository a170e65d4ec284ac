#include "studio/encoding.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <utility>

#include <reprise/core/text.hpp>

namespace reprise::studio {
namespace {

using reprise::detail::valid_utf8;

enum class Charset : std::uint8_t { utf8, windows_1252, utf16_little, utf16_big };

/// Takes the first character off valid UTF-8.
std::string_view take_character(std::string_view& text) {
    std::size_t length = 1;
    while (length < text.size() && (static_cast<unsigned char>(text[length]) & 0xC0U) == 0x80U)
        ++length;
    return std::exchange(text, text.substr(length)).substr(0, length);
}

std::string utf16_of(std::string_view character, Charset order) {
    std::uint32_t code =
        static_cast<unsigned char>(character[0]) & (character.size() == 1 ? 0x7FU : 0x7FU >> character.size());
    for (const char byte : character.substr(1))
        code = (code << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
    const auto unit = [&](std::uint32_t value) {
        const char high = static_cast<char>(value >> 8U);
        const char low = static_cast<char>(value);
        return order == Charset::utf16_big ? std::string{high, low} : std::string{low, high};
    };
    return code < 0x10000 ? unit(code) : unit(0xD800 + ((code - 0x10000) >> 10U)) + unit(0xDC00 + (code & 0x3FFU));
}

/// A character that Windows-1252 lacks stays UTF-8, which `decode_text` reads in the same file.
std::string windows_1252_of(std::string_view character) {
    for (unsigned code = 0x80; code <= 0xFF && character.size() > 1; ++code)
        if (std::string byte(1, static_cast<char>(code)); valid_utf8(byte) == character)
            return byte;
    return std::string(character);
}

std::string encode(std::string_view text, Charset charset) {
    if (charset == Charset::utf8)
        return std::string(text);
    std::string bytes;
    while (!text.empty()) {
        const std::string_view character = take_character(text);
        bytes += charset == Charset::windows_1252 ? windows_1252_of(character) : utf16_of(character, charset);
    }
    return bytes;
}

/// Splits after each line end: CRLF, CR or LF.
std::vector<std::string_view> lines_in(std::string_view bytes, Charset charset) {
    const std::string cr = encode("\r", charset);
    const std::string lf = encode("\n", charset);
    std::vector<std::string_view> lines;
    std::size_t start = 0;
    for (std::size_t at = 0; at < bytes.size(); at += lf.size()) {
        const std::string_view rest = bytes.substr(at);
        if (rest.size() <= lf.size() || rest.starts_with(lf) ||
            (rest.starts_with(cr) && !rest.substr(cr.size()).starts_with(lf))) {
            lines.push_back(bytes.substr(start, at + lf.size() - start));
            start = at + lf.size();
        }
    }
    return lines;
}

/// Whichever gives the file's first character back: that asks `decode_text` for its guess without repeating it.
Charset charset_of(std::string_view bytes, std::string_view text) {
    for (const Charset order : {Charset::utf16_little, Charset::utf16_big}) {
        std::string_view rest = text;
        if (bytes.starts_with(encode("\xEF\xBB\xBF", order)))
            return order;
        const std::string_view first = text.empty() ? "\n" : take_character(rest);
        if (bytes.starts_with(encode(first, order)) || (first == "\n" && bytes.starts_with(encode("\r", order))))
            return order;
    }
    return valid_utf8(bytes) == bytes ? Charset::utf8 : Charset::windows_1252;
}

std::string usual_line_end(const std::vector<std::string_view>& lines, Charset charset) {
    const auto count = [&](std::string_view end) {
        const std::string bytes = encode(end, charset);
        return std::count_if(lines.begin(), lines.end(), [&](std::string_view line) { return line.ends_with(bytes); });
    };
    const auto both = count("\r\n");
    const auto lf = count("\n") - both;
    const auto cr = count("\r");
    return encode(lf >= std::max(both, cr) ? "\n" : both >= cr ? "\r\n" : "\r", charset);
}

} // namespace

std::string encode_like(std::string_view old_bytes, std::string_view text) {
    const std::string old_text = decode_text(old_bytes);
    const Charset charset = charset_of(old_bytes, old_text);
    std::string bytes = encode("\xEF\xBB\xBF", charset);
    if (!old_bytes.starts_with(bytes))
        bytes.clear();
    const std::vector<std::string_view> raw = lines_in(old_bytes.substr(bytes.size()), charset);
    const std::vector<std::string_view> before = lines_in(old_text, Charset::utf8);
    const std::vector<std::string_view> after = lines_in(text, Charset::utf8);
    const std::string line_end = usual_line_end(raw, charset);

    // Equal lines are paired in order, but those after the last change from the end.
    const auto tail = static_cast<std::size_t>(
        std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin());
    const bool aligned = raw.size() == before.size();
    std::map<std::string_view, std::deque<std::string_view>> kept;
    for (std::size_t line = 0; aligned && line < before.size() - tail; ++line)
        kept[before[line]].push_back(raw[line]);
    for (std::size_t index = 0; index < after.size(); ++index) {
        const std::string_view line = after[index];
        if (const std::size_t left = after.size() - index; aligned && left <= tail) {
            bytes += raw[raw.size() - left];
        } else if (const auto same = kept.find(line); same != kept.end() && !same->second.empty()) {
            bytes += same->second.front();
            same->second.pop_front();
        } else {
            bytes += line.ends_with('\n') ? encode(line.substr(0, line.size() - 1), charset) + line_end
                                          : encode(line, charset);
        }
    }
    // Such as a kept CR before a new empty line: the text matters more than its form.
    return decode_text(bytes) == decode_text(text) ? bytes : std::string(text);
}

} // namespace reprise::studio
