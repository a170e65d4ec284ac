#include "studio/studio.hpp"

#include <reprise/script/library.hpp>

namespace reprise::studio {

Studio::Studio() {
    for (Routes more : {file_routes(), input_routes(), graph_routes(), debug_routes()}) {
        routes_.merge(more);
        REPRISE_EXPECTS(more.empty(), "a route has one handler");
    }
}

Result<std::string> Studio::call(const std::string& route, std::string_view body) {
    const auto found = routes_.find(route);
    if (found == routes_.end())
        return fail("there is no route " + json_quote(route));
    try {
        const Result<Json> request = Json::parse(body);
        REPRISE_TRY(request);
        return found->second(*this, *request).map([](const auto& json) { return reprise::detail::json_text(json); });
    } catch (const std::exception& error) {
        // A game's hooks may throw, and the page should say why.
        return fail(error.what());
    }
}

Result<Content> Studio::load_content() {
    if (game == nullptr)
        return Content();
    REPRISE_TRY(folder.check_links());
    Result<Content> content = game->load_content ? game->load_content(folder.path()) : Content();
    if (content)
        game_catalogue_ = script::Library::catalogue_json(*content);
    return content;
}

Result<std::optional<CatalogueFile>> Studio::find_catalogue(std::string_view name) {
    if (game != nullptr && (game_catalogue_ || load_content()))
        return CatalogueFile{"the game's catalogue", game_catalogue_.value_or("")};
    // This looks in the file's own folder, and then in each one above it.
    for (;;) {
        const std::size_t slash = name.rfind('/');
        name = name.substr(0, slash == std::string_view::npos ? 0 : slash);
        const std::string candidate = std::string(name) + (name.empty() ? "" : "/") + "catalogue.json";
        if (folder.has(candidate))
            return folder.files().read(candidate).map([&](std::string text) {
                return std::optional(CatalogueFile{candidate, std::move(text)});
            });
        if (name.empty())
            return std::nullopt;
    }
}

Result<std::optional<Json>> Studio::known_types(std::string_view name) {
    const Result<std::optional<CatalogueFile>> file = find_catalogue(name);
    REPRISE_TRY(file);
    if (!*file)
        return std::nullopt;
    return Json::parse((*file)->text, (*file)->name);
}

script::Files Studio::files_with(const Json* unsaved) const {
    return {[unsaved, saved = folder.files()](const std::string& name) {
        return unsaved != nullptr && unsaved->find(name) != nullptr ? string_in(*unsaved, name) : saved.read(name);
    }};
}

Result<std::string> string_in(const Json& request, std::string_view key) {
    const Json* value = request.find(key);
    if (value == nullptr || value->kind() != Json::Kind::string)
        return fail("the request needs the string " + json_quote(key));
    return value->text();
}

JsonOutput diagnostic_list(std::span<const Diagnostic> diagnostics) {
    JsonOutput list = JsonOutput::array();
    for (const Diagnostic& diagnostic : diagnostics)
        list.push_back({{"message", diagnostic.message},
                        {"file", diagnostic.location.file},
                        {"line", diagnostic.location.line},
                        {"column", diagnostic.location.column},
                        {"severity", diagnostic.severity == Severity::error ? "error" : "warning"}});
    return list;
}

} // namespace reprise::studio
