#pragma once

#include <cstdio>
#include <memory>

#include <reprise/core/diagnostics.hpp>

namespace reprise::detail {

struct FileCloser {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

/// A file that is written as things happen. What has been appended survives the death of the process.
class GrowingFile {
public:
    /// Replaces the file at `path` as `write_file` does, so an old one goes only once `beginning` is safely there.
    [[nodiscard]] static Result<GrowingFile> create(std::string_view path, std::string_view beginning);

    [[nodiscard]] Result<> append(std::string_view bytes);
    /// Overwrites some bytes once all the others are on the disk, and closes the file.
    [[nodiscard]] Result<> close(long offset, std::string_view patch);

private:
    GrowingFile(std::string path, OpenFile file) : path_(std::move(path)), file_(std::move(file)) {}

    std::string path_;
    OpenFile file_;
};

} // namespace reprise::detail
