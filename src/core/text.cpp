#include <reprise/core/text.hpp>

#include <algorithm>
#include <array>

#include <reprise/core/files.hpp>

namespace reprise {
namespace {

bool is_continuation(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
}

void append_utf8(std::string& text, char32_t code) {
    constexpr std::array<unsigned, 4> leads{0x00, 0xC0, 0xE0, 0xF0};
    constexpr std::array<char32_t, 3> limits{0x80, 0x800, 0x10000};
    const auto extra = std::upper_bound(limits.begin(), limits.end(), code) - limits.begin();
    text += static_cast<char>(leads[extra] | (code >> (6 * extra)));
    for (auto left = extra - 1; left >= 0; --left)
        text += static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3FU));
}

/// The length of the well-formed UTF-8 character that `bytes` starts with, or 0.
std::size_t utf8_length(std::string_view bytes) {
    const auto lead = static_cast<unsigned char>(bytes[0]);
    if (lead < 0x80)
        return 1;
    const std::size_t length = std::size_t{2} + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
    if (lead < 0xC2 || lead > 0xF4 || bytes.size() < length)
        return 0;
    char32_t code = lead & (0x7FU >> length);
    for (const char byte : bytes.substr(1, length - 1)) {
        if (!is_continuation(byte))
            return 0;
        code = (code << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
    }
    constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
    return code < smallest[length] || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000) ? 0 : length;
}

char32_t from_windows_1252(unsigned char byte) {
    constexpr std::array<char16_t, 32> from_0x80{0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021,
                                                 0x02C6, 0x2030, 0x0160, 0x2039, 0x0152, 0x008D, 0x017D, 0x008F,
                                                 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                                 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

/// `high` is the place of the high byte in each pair.
std::string from_utf16(std::string_view bytes, std::size_t high) {
    constexpr char32_t replacement = 0xFFFD;
    const auto unit = [&](std::size_t at) -> char32_t {
        if (at + 1 >= bytes.size())
            return replacement;
        return static_cast<unsigned char>(bytes[at + high]) * 256U + static_cast<unsigned char>(bytes[at + 1 - high]);
    };
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 2) {
        char32_t code = unit(at);
        if ((code & 0xFC00U) == 0xD800 && (unit(at + 2) & 0xFC00U) == 0xDC00) {
            at += 2;
            code = 0x10000 + ((code & 0x3FFU) << 10U) + (unit(at) & 0x3FFU);
        } else if ((code & 0xF800U) == 0xD800) {
            code = replacement;
        }
        append_utf8(text, code);
    }
    return text;
}

std::string from_any_encoding(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE"))
        return from_utf16(bytes, 1);
    if (bytes.starts_with("\xFE\xFF"))
        return from_utf16(bytes, 0);
    // Without a mark, UTF-16 shows in the zero high bytes of its ASCII characters.
    const std::string_view sample = bytes.substr(0, 4096);
    std::array<std::size_t, 2> zeros{};
    for (std::size_t at = 0; at < sample.size(); ++at)
        zeros[at % 2] += sample[at] == '\0' ? 1 : 0;
    const std::size_t high = zeros[1] > zeros[0] ? 1 : 0;
    if (zeros[high] * 8 > sample.size() && zeros[high] > 4 * zeros[1 - high])
        return from_utf16(bytes, high);
    return detail::valid_utf8(bytes);
}

} // namespace

std::string decode_text(std::string_view bytes) {
    const std::string decoded = from_any_encoding(bytes);
    std::string_view rest = decoded;
    while (rest.starts_with("\xEF\xBB\xBF"))
        rest.remove_prefix(3);
    std::string text;
    text.reserve(rest.size());
    char previous = 0;
    for (const char byte : rest) {
        if (byte != '\n' || previous != '\r')
            text += byte == '\r' ? '\n' : byte;
        previous = byte;
    }
    return text;
}

Result<std::string> read_text(std::string_view path) {
    return read_file(path, max_text_size).map(decode_text);
}

namespace detail {

std::string valid_utf8(std::string_view bytes) {
    std::string text;
    text.reserve(bytes.size());
    while (!bytes.empty()) {
        const std::size_t length = utf8_length(bytes);
        if (length == 0)
            append_utf8(text, from_windows_1252(static_cast<unsigned char>(bytes[0])));
        text += bytes.substr(0, length);
        bytes.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return text;
}

std::size_t character_count(std::string_view text) {
    return text.size() - static_cast<std::size_t>(std::count_if(text.begin(), text.end(), is_continuation));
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
