#pragma once

#include <map>
#include <set>

#include "script/program.hpp"

namespace reprise::script::detail {

/// Reads graphs and templates, and all that they refer to, into a copy of the content.
class Loader {
public:
    struct File {
        std::string name;
        Json json;
        std::string version_1_text; ///< See `Spelling`. It is as written, with any renames.
    };

    Loader(Content original, const Files& files);

    /// Turns `path`, which is relative to the file `from`, into a name within the content folder.
    [[nodiscard]] static Result<std::string> resolve(std::string_view from, std::string_view path);
    /// Reads and parses a file, or gives the result of the first time.
    [[nodiscard]] const Result<File>& file(const std::string& name);
    /// Reads the file that `path` names within the file `from`. If that fails, it reports the error and gives null.
    [[nodiscard]] const File* referred(const File& from, const Json* path, ObjectReader& object);

    /// Compiles a graph unless that is done. Null if it has errors.
    const Program* graph(const File& source);
    /// Has `finish` read a graph or a template. They are read late so that each may name the other.
    void want(const File& source, bool is_graph) { wanted_.emplace_back(&source, is_graph); }
    [[nodiscard]] Result<Content> finish();

    Content content;
    Registry registry;
    Catalogue types;
    Error errors;
    std::vector<std::string> compiling; ///< The graphs that contain or run the present one, outermost first.

private:
    void read_template(const File& source);

    const Files* files_;
    std::map<std::string, Result<File>> read_;
    std::set<const File*> broken_; ///< The graphs whose errors have been reported.
    std::vector<std::pair<const File*, bool>> wanted_;
};

} // namespace reprise::script::detail
