#pragma once

#include <algorithm>
#include <filesystem>
#include <string>

namespace reprise::detail {

/// From UTF-8, whatever the system's code page.
inline std::filesystem::path to_path(std::string_view text) {
    return {std::u8string(text.begin(), text.end())};
}

/// In UTF-8, with `/` between the parts.
inline std::string path_text(const std::filesystem::path& path) {
    const std::u8string text = path.generic_u8string();
    return {text.begin(), text.end()};
}

/// Precondition: both are canonical.
inline bool is_within(const std::filesystem::path& folder, const std::filesystem::path& path) {
    return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

} // namespace reprise::detail
