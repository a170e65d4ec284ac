#pragma once

#include <map>

#include <reprise/core/json.hpp>

#include "core/json_output.hpp"
#include "studio/content_folder.hpp"
#include "studio/internal/serve.hpp"

namespace reprise::studio {

using reprise::detail::JsonOutput;

/// The requests that the page can make. Handlers run one at a time, though not always on one thread.
class Routes {
public:
    using Handler = std::function<Result<JsonOutput>(const Json& request)>;

    /// Answers `POST /api/NAME`. Precondition: the name is not taken.
    void add(std::string name, Handler handler);
    /// Gives the answer to the request `body`, as JSON text.
    [[nodiscard]] Result<std::string> call(const std::string& name, std::string_view body) const;

private:
    std::map<std::string, Handler> handlers_;
};

struct CatalogueFile {
    std::string name; ///< For messages.
    std::string text;
};

/// What all routes share.
class Studio {
public:
    ContentFolder folder;
    const ServedGame* game = nullptr; ///< Null under `reprise studio`.
    std::uint64_t saves = 0;          ///< How many files the page has saved.

    /// The game's content, read anew. Precondition: there is a game.
    [[nodiscard]] Result<Content> load_content();
    /// The catalogue for the file `name`: the game's own, or else the nearest within the folder, if there is one.
    [[nodiscard]] Result<std::optional<CatalogueFile>> find_catalogue(std::string_view name);
    /// That catalogue, parsed.
    [[nodiscard]] Result<std::optional<Json>> known_types(std::string_view name);
    /// The folder's files, but with the page's texts for those that `unsaved` names. That is an object in a request, or
    /// null, and must outlive the result.
    [[nodiscard]] script::Files files_with(const Json* unsaved) const;

private:
    std::optional<std::string> game_catalogue_; ///< Of the latest content that loaded.
};

/// The member `key` of a request, which must be a string.
[[nodiscard]] Result<std::string> string_in(const Json& request, std::string_view key);

/// An array of objects with `message`, `file`, `line`, `column` and `severity`.
[[nodiscard]] JsonOutput diagnostic_list(std::span<const Diagnostic> diagnostics);

void add_file_routes(Routes& routes, Studio& studio);
void add_input_routes(Routes& routes, Studio& studio);
void add_graph_routes(Routes& routes, Studio& studio);
void add_debug_routes(Routes& routes, Studio& studio);

} // namespace reprise::studio
