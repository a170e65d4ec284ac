#pragma once

#include <map>

#include "script/program.hpp"

namespace reprise::script::detail {

/// Reads graphs and templates, and all that they refer to, into a copy of the content.
class Loader {
public:
    struct File {
        Json json;
        std::string canonical; ///< Without comments, spacing and layout.
    };

    Loader(Content original, const Files& files);

    /// Turns `path`, which is relative to the file `from`, into a name within the content folder.
    [[nodiscard]] static Result<std::string> resolve(std::string_view from, std::string_view path);
    /// Reads and parses a file, or gives the result of the first time.
    [[nodiscard]] const Result<File>& file(const std::string& name);
    /// Resolves `path` into `name`, and reads that file. If that fails, it reports the error and gives null.
    [[nodiscard]] const File* referred(std::string_view from, const Json* path, ObjectReader& object,
                                       std::string& name);

    /// Compiles a graph unless that is done. Null if it has errors. Precondition: its file can be read.
    const Program* graph(const std::string& name);
    /// These are read by `finish`, so that a template and a graph may name each other.
    void want_graph(std::string name) { wanted_.emplace_back(std::move(name), true); }
    void want_template(std::string name) { wanted_.emplace_back(std::move(name), false); }
    [[nodiscard]] Result<Content> finish();

    Content content;
    Registry registry;
    Catalogue types;
    Error errors;
    std::vector<std::string> compiling; ///< The graphs that contain or run the present one, outermost first.

private:
    void read_template(const std::string& name);

    const Files* files_;
    std::map<std::string, Result<File>> read_;
    std::map<std::string, const Program*> graphs_;
    std::vector<std::pair<std::string, bool>> wanted_;
};

} // namespace reprise::script::detail
