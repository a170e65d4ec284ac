#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <reprise/core/diagnostics.hpp>

namespace reprise {

/// The largest file that `read_text` accepts: 64 MiB.
inline constexpr std::size_t max_text_size = std::size_t{64} << 20U;

/// A text file's `bytes` as valid UTF-8, with `\n` line ends and no byte-order mark.
/// Reads UTF-8 and UTF-16 of either byte order, with or without a mark, and CRLF or CR line ends.
/// A byte that is no part of a UTF-8 character is read as Windows-1252.
[[nodiscard]] std::string decode_text(std::string_view bytes);

/// The file at `path`, through `decode_text`.
[[nodiscard]] Result<std::string> read_text(std::string_view path);

/// `text` with its ASCII letters in lower case, whatever the locale.
[[nodiscard]] std::string lower_case(std::string_view text);

/// `text` without the ASCII white space at its ends.
[[nodiscard]] std::string_view trim(std::string_view text);

namespace detail {

/// `bytes` as valid UTF-8: whatever is not is read as Windows-1252.
[[nodiscard]] std::string valid_utf8(std::string_view bytes);

/// The number of characters in UTF-8 `text`, which is what columns count.
[[nodiscard]] std::size_t character_count(std::string_view text);

} // namespace detail
} // namespace reprise
