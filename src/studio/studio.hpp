#pragma once

#include <map>

#include <reprise/core/json.hpp>

#include "core/internal/json_output.hpp"
#include "studio/content_folder.hpp"
#include "studio/internal/serve.hpp"

namespace reprise::studio {

using reprise::detail::JsonOutput;

class Studio;

/// The handlers of `POST /api/NAME`, by name. They run one at a time, though not always on one thread.
using Routes = std::map<std::string, std::function<Result<JsonOutput>(Studio& studio, const Json& request)>>;

[[nodiscard]] Routes file_routes();
[[nodiscard]] Routes input_routes();
[[nodiscard]] Routes graph_routes();
[[nodiscard]] Routes debug_routes();

struct CatalogueFile {
    std::string name; ///< For messages.
    std::string text;
};

/// Answers the page's requests, and holds what their handlers share.
class Studio {
public:
    ContentFolder folder;
    const ServedGame* game = nullptr; ///< Null under `reprise studio`.
    std::uint64_t saves = 0;          ///< How many files the page has saved.

    Studio();

    /// Gives a route's answer to the request `body`, as JSON text.
    [[nodiscard]] Result<std::string> call(const std::string& route, std::string_view body);

    /// The game's content, read anew. It is empty if there is no game.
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
    Routes routes_;
};

/// The member `key` of a request, which must be a string.
[[nodiscard]] Result<std::string> string_in(const Json& request, std::string_view key);

/// An array of objects with `message`, `file`, `line`, `column` and `severity`.
[[nodiscard]] JsonOutput diagnostic_list(std::span<const Diagnostic> diagnostics);

} // namespace reprise::studio
