#include "game_name.hpp"

#include <algorithm>

#include <reprise/core/text.hpp>

namespace reprise::tool {
namespace {

bool is_ascii(char byte) {
    return static_cast<unsigned char>(byte) < 0x80;
}

bool is_control(char byte) {
    return is_ascii(byte) && (byte < ' ' || byte == '\x7F');
}

/// Letters, digits, and all beyond ASCII.
bool is_plain(char byte) {
    return !is_ascii(byte) || (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') ||
           (byte >= '0' && byte <= '9');
}

/// Ninja makes a target of a program's name, and Windows keeps some names for devices.
bool is_taken(const std::string& name) {
    constexpr std::string_view taken = " all clean edit_cache help install list_install_components package"
                                       " package_source rebuild_cache reprise test aux con nul prn ";
    const bool is_port = name.size() == 4 && (name.starts_with("com") || name.starts_with("lpt")) &&
                         name.back() >= '0' && name.back() <= '9';
    return is_port || name.starts_with("reprise_") || taken.find(" " + name + " ") != std::string_view::npos;
}

} // namespace

std::string program_name(std::string_view name) {
    // The limit leaves room for the endings that build tools add.
    constexpr std::size_t longest = 64;
    std::string program;
    const std::string lower = lower_case(name);
    for (std::string_view rest = lower, letter; !rest.empty() && program.size() < longest;
         rest.remove_prefix(letter.size())) {
        letter = detail::first_characters(rest, 1);
        const char byte = letter[0];
        if (is_plain(byte) || (byte == '-' && !program.empty()))
            program += letter;
        else if (!program.empty() && program.back() != '_' && byte != '\'')
            program += '_';
    }
    if (program.ends_with('_'))
        program.pop_back();
    if (program.empty())
        return "game";
    return is_taken(program) ? "game_" + program : program;
}

std::string escaped_for_cpp(std::string_view text) {
    std::string escaped;
    for (const char byte : text) {
        const auto code = static_cast<unsigned char>(byte);
        if (!is_ascii(byte) || is_control(byte)) {
            // Octal ends after three digits, and means the same bytes under every compiler's character set.
            escaped += '\\';
            for (const unsigned shift : {6U, 3U, 0U})
                escaped += static_cast<char>('0' + ((code >> shift) & 7U));
            continue;
        }
        if (byte == '"' || byte == '\\' || (byte == '?' && escaped.ends_with('?')))
            escaped += '\\';
        escaped += byte;
    }
    return escaped;
}

std::string escaped_for_markdown(std::string_view text) {
    std::string escaped;
    for (const char byte : text) {
        if (std::string_view("\\`*_[]<>#&~$").find(byte) != std::string_view::npos)
            escaped += '\\';
        escaped += is_control(byte) ? ' ' : byte;
    }
    return escaped;
}

std::string shell_word(std::string_view text) {
    const auto is_safe = [](char byte) {
        return is_plain(byte) || std::string_view("/._-+=:").find(byte) != std::string_view::npos;
    };
    if (std::all_of(text.begin(), text.end(), is_safe))
        return std::string(text);
#ifdef _WIN32
    return '"' + std::string(text) + '"';
#else
    std::string word = "'";
    for (const char byte : text)
        word += byte == '\'' ? std::string("'\\''") : std::string(1, byte);
    return word + "'";
#endif
}

} // namespace reprise::tool
