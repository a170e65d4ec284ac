#pragma once

#include <reprise/script/graph.hpp>

#include "core/internal/paths.hpp"

namespace reprise::tool {

/// A file as the content knows it.
struct ContentFile {
    script::Files files;
    std::string name;
};

/// Without a `folder`, the file's own is the content folder.
inline ContentFile locate(const std::string& path, const std::string& folder) {
    using detail::path_text;
    using detail::to_path;
    const std::filesystem::path file = to_path(path);
    if (folder.empty())
        return {script::Files::in_folder(path_text(file.parent_path())), path_text(file.filename())};
    std::error_code ignored;
    return {script::Files::in_folder(folder), path_text(std::filesystem::proximate(file, to_path(folder), ignored))};
}

} // namespace reprise::tool
