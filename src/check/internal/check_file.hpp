#pragma once

#include <reprise/core/json.hpp>
#include <reprise/script/graph.hpp>

// Checks content files without the game, for `reprise check` and the studio.
namespace reprise::check {

/// The result of checking a file that has no errors.
struct Checked {
    /// Such as `12 commands`.
    std::string summary;
    std::vector<Diagnostic> warnings;
};

/// A file, and what it is checked against.
struct SourceFile {
    std::string path; ///< For messages.
    std::string bytes;
    /// The button names for a trace. Checking a command file replaces them with its own.
    std::vector<std::string>* buttons = nullptr;
    /// Gives the game's catalogue, if there is one.
    std::function<Result<std::optional<Json>>()> catalogue;
    script::Files content; ///< The folder that a graph may not leave.
    std::string name;      ///< The file's name within that folder.
    /// Whether `path` is a real path, so that a map's tilesets may be anywhere, as they may for the game.
    bool is_on_disk = false;
};

/// Finds every problem of a file of any kind.
[[nodiscard]] Result<Checked> check_file(const SourceFile& file);

/// The kind that `check_file` takes the file for, such as `graph` or `mugen`; empty if it cannot tell.
[[nodiscard]] std::string_view kind_of(std::string_view path, std::string_view bytes);

/// Content that holds only the script library of `catalogue`, if there is one. Graphs compile in it, but cannot run.
[[nodiscard]] Result<Content> checking_content(const std::optional<Json>& catalogue);

} // namespace reprise::check
