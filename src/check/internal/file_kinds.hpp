#pragma once

#include <reprise/core/json.hpp>
#include <reprise/script/graph.hpp>

// The kinds of content file, for `reprise check` and the studio. To add one, write its function and add its row.
namespace reprise::check {

/// What a good file holds.
struct Checked {
    /// Such as `12 commands`.
    std::string summary;
    std::vector<Diagnostic> warnings;
};

/// A file, and what it is checked against.
struct SourceFile {
    std::string path; ///< For messages.
    std::string text;
    /// The buttons of the latest command file that was checked; the default ones before any.
    std::vector<std::string>* buttons = nullptr;
    /// Gives the game's catalogue, if there is one.
    std::function<Result<std::optional<Json>>()> catalogue;
    script::Files content; ///< The folder that a graph may not leave.
    std::string name;      ///< The file's, within that.
};

/// A file is of the first kind that its `format` names; failing that, its name's ending; failing that, a key of its.
/// A MUGEN file is known by its sections, whatever its name.
struct FileKind {
    std::string_view id;
    /// For messages.
    std::string_view name;
    /// The JSON key `format`, without its `/VERSION`. Like the next two, empty if it tells nothing.
    std::string_view format;
    /// In lower case.
    std::string_view ending;
    /// A top-level JSON key that only this kind has.
    std::string_view key;
    Result<Checked> (*check)(const SourceFile& file);
};

[[nodiscard]] std::span<const FileKind> file_kinds();

/// Null if nothing tells. `json` is `text` parsed, or null if it is no JSON.
[[nodiscard]] const FileKind* kind_of(std::string_view path, std::string_view text, const Json* json);

/// Finds every problem of a file of any kind.
[[nodiscard]] Result<Checked> check_file(const SourceFile& file);

/// Content that holds only the script library of `catalogue`, if there is one. Graphs compile in it, but cannot run.
[[nodiscard]] Result<Content> checking_content(const std::optional<Json>& catalogue);

} // namespace reprise::check
