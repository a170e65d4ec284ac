#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <reprise/core/diagnostics.hpp>

namespace reprise {

/// The largest file that `read_text` accepts: 64 MiB.
inline constexpr std::size_t max_text_size = std::size_t{64} << 20U;

/// A text file's `bytes` as valid UTF-8, with `\n` line ends and no byte-order mark. It reads UTF-8, and UTF-16 that
/// starts with a mark. Anything else is an error that names `file` and the line.
[[nodiscard]] Result<std::string> parse_text(std::string_view bytes, std::string_view file = {});

/// The file at `path`, through `parse_text`.
[[nodiscard]] Result<std::string> read_text(std::string_view path);

/// Like `parse_text`, but bytes that it would refuse stay as they are, so the caller must check them. Use it for
/// formats that allow any bytes. The result is valid UTF-8 whenever `parse_text` would succeed.
[[nodiscard]] std::string decode_text(std::string_view bytes);

/// `text` with its ASCII letters in lower case, whatever the locale.
[[nodiscard]] std::string lower_case(std::string_view text);

/// `text` without the ASCII white space at its ends.
[[nodiscard]] std::string_view trim(std::string_view text);

namespace detail {

[[nodiscard]] bool is_utf8(std::string_view bytes);

/// `bytes` with U+FFFD in place of whatever is not UTF-8. That loses information, so it is only for display.
[[nodiscard]] std::string valid_utf8(std::string_view bytes);

/// The number of characters in `text`, which is what columns count. From the first byte that is not UTF-8 on, each
/// byte counts as one.
[[nodiscard]] std::size_t character_count(std::string_view text);

/// The first `count` characters of `text`, or all if it has fewer. A byte that is not UTF-8 counts as one.
[[nodiscard]] std::string_view first_characters(std::string_view text, std::size_t count);

} // namespace detail
} // namespace reprise
