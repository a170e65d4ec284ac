#pragma once

#include <algorithm>
#include <cstdint>
#include <filesystem>
#include <string>

// MinGW's <filesystem> sees no links, and only whole seconds. These work alike on every system.
namespace reprise::detail {

/// From UTF-8, whatever the system's code page.
[[nodiscard]] std::filesystem::path to_path(std::string_view text);

/// In UTF-8, with `/` between the parts.
inline std::string path_text(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

/// The absolute path with every link followed. Empty if nothing is there.
[[nodiscard]] std::filesystem::path real_path(const std::filesystem::path& path);

/// The file that writing to `path` creates or replaces, as `real_path` would name it. Empty if it has no folder.
[[nodiscard]] std::filesystem::path destination(std::filesystem::path path);

/// Precondition: both are from `real_path`.
inline bool is_within(const std::filesystem::path& folder, const std::filesystem::path& path) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

/// Whether it is a symbolic link or a junction, even one that leads nowhere.
[[nodiscard]] bool is_link(const std::filesystem::path& path);

/// A hash of a file's size and of the time at which it was last written.
[[nodiscard]] std::uint64_t file_stamp(const std::filesystem::path& path);

} // namespace reprise::detail
