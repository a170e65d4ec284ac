#pragma once

#include "check/internal/check_file.hpp"

namespace reprise::check {

/// A kind of content file, and the clues that tell it from the others. A clue is empty where a kind has none.
/// To add a kind, write its function and add its row in file_kinds.cpp.
struct FileKind {
    std::string_view id;
    std::string_view name;   ///< For messages.
    std::string_view format; ///< The JSON key `format`, without its `/VERSION`.
    std::string_view ending; ///< The end of the file's name, in lower case.
    std::string_view key;    ///< A top-level JSON key that only this kind has.
    /// `json` is the file as it was parsed to tell its kind. A check that has no use for it may free it.
    Result<Checked> (*check)(const SourceFile& file, Result<Json>& json);
};

[[nodiscard]] std::span<const FileKind> file_kinds();

} // namespace reprise::check
