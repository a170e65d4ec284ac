#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <reprise/core/diagnostics.hpp>

namespace reprise {

/// The largest file that `read_file` accepts unless told otherwise: 1 GiB.
inline constexpr std::size_t max_file_size = std::size_t{1} << 30U;

/// The bytes of the file at `path` (UTF-8). Fails for a missing or unreadable file, a folder, or over `limit` bytes.
[[nodiscard]] Result<std::string> read_file(std::string_view path, std::size_t limit = max_file_size);

/// Replaces the file at `path` with `bytes`. They are written under another name, flushed and renamed, so a failure
/// leaves the old file as it was. The file keeps its permissions, and one that is read-only is refused. A symbolic link
/// is followed, even to a file that does not exist yet.
[[nodiscard]] Result<> write_file(std::string_view path, std::string_view bytes);

} // namespace reprise
