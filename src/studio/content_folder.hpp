#pragma once

#include <reprise/core/files.hpp>
#include <reprise/script/graph.hpp>

#include "core/internal/paths.hpp"

namespace reprise::studio {

/// The studio's only way to files. A name is a path within the folder, with `/` between its parts. No part may start
/// with a dot, and no link may lead outside.
class ContentFolder {
public:
    struct File {
        std::string name;
        std::uint64_t stamp = 0; ///< Changes with the file's size and time.

        friend auto operator<=>(const File&, const File&) = default;
    };

    /// A game without content has no folder: every name is refused.
    ContentFolder() = default;
    [[nodiscard]] static Result<ContentFolder> open(const std::string& path);

    [[nodiscard]] std::string path() const { return reprise::detail::path_text(root_); }
    /// The real path of a regular file, or of one that could be created.
    [[nodiscard]] Result<std::string> resolve(std::string_view name) const;
    [[nodiscard]] bool has(std::string_view name) const;
    [[nodiscard]] Result<std::string> read(std::string_view name, std::size_t limit = max_file_size) const;
    /// Replaces the file in one step, and creates missing folders.
    [[nodiscard]] Result<> write(std::string_view name, std::string_view bytes) const;
    /// Names each link that leads outside, which a reader that opens files by itself would follow.
    [[nodiscard]] Result<> check_links() const;
    /// The files, sorted by name.
    [[nodiscard]] std::vector<File> list() const;
    /// The folder as the loader of graphs reads it. Its messages carry names within the folder.
    [[nodiscard]] script::Files files() const;

private:
    std::filesystem::path root_;
};

} // namespace reprise::studio
