#pragma once

#include <reprise/core/diagnostics.hpp>

#include "core/internal/file_handle.hpp"

namespace reprise::detail {

/// A regular file that takes an old one's place only once its beginning is on the disk, and can then grow.
///
/// The beginning is written to a draft, `.reprise-N.tmp` in the same folder, which is then renamed. A process that is
/// killed in between leaves its draft behind, and the next writer in that folder removes it.
class OutputFile {
public:
    [[nodiscard]] static Result<OutputFile> create(std::string_view path, std::string_view beginning);
    /// Fails where `create` would, short of a full disk, and changes nothing.
    [[nodiscard]] static Result<> probe(std::string_view path);

    /// What has been appended survives the death of the process. After a failure the file ends in a part of `bytes`, so
    /// every later call fails in the same way and writes nothing.
    [[nodiscard]] Result<> append(std::string_view bytes);
    /// Overwrites some bytes once all the others are on the disk, and closes the file.
    [[nodiscard]] Result<> close(long offset, std::string_view patch);

private:
    OutputFile(std::string path, FileHandle file) : path_(std::move(path)), file_(std::move(file)) {}

    [[nodiscard]] Result<> outcome() const;

    std::string path_;
    FileHandle file_;
    std::error_code error_;
};

[[nodiscard]] Failure file_failure(std::string_view verb, std::string_view path, std::string_view cause);

} // namespace reprise::detail
