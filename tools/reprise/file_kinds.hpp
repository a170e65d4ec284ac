#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <reprise/core/diagnostics.hpp>

// The kinds of file that `reprise check` knows. To add one, write its function in a new check_KIND.cpp, declare it
// here, and add its row.
namespace reprise::tool {

/// What a good file holds.
struct Checked {
    /// Such as `12 commands`.
    std::string summary;
    std::vector<Diagnostic> warnings;
};

struct SourceFile {
    std::string path;
    std::string text;
    /// The buttons of the latest command file that was checked; the default ones before any.
    std::vector<std::string>* buttons = nullptr;
    /// What `--catalogue` names, if anything. See `check_with_catalogue`.
    std::string catalogue;
    /// What `--content` names, if anything.
    std::string content;
};

/// A file is of the first kind that its `format` names; failing that, its name's ending; failing that, a key of its.
struct FileKind {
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

Result<Checked> check_commands(const SourceFile& file);
Result<Checked> check_trace(const SourceFile& file);
Result<Checked> check_machine(const SourceFile& file);
Result<Checked> check_timeline(const SourceFile& file);
Result<Checked> check_tree(const SourceFile& file);
Result<Checked> check_graph(const SourceFile& file);
Result<Checked> check_template(const SourceFile& file);
Result<Checked> check_catalogue(const SourceFile& file);

inline const std::vector<FileKind> file_kinds{
    {"command list", "reprise-commands", "commands.json", "commands", check_commands},
    {"MUGEN command file", "", ".cmd", "", check_commands},
    {"trace", "", ".trace", "", check_trace},
    {"state machine", "reprise-machine", "machine.json", "states", check_machine},
    {"timeline", "reprise-timeline", "timeline.json", "steps", check_timeline},
    {"behaviour tree", "reprise-tree", "tree.json", "root", check_tree},
    {"graph", "reprise-graph", "graph.json", "links", check_graph},
    {"entity template", "reprise-entity", "entity.json", "components", check_template},
    {"catalogue", "reprise-catalogue", "catalogue.json", "catalogue", check_catalogue},
};

} // namespace reprise::tool
