#include "script/variable_uses.hpp"
#include "studio/studio.hpp"

namespace reprise::studio {
namespace {

/// Tells which keys and indexes lead to a place in a JSON file.
class JsonPaths {
public:
    JsonPaths(std::string file, std::string_view text) : file_(std::move(file)) {
        if (const Result<Json> json = Json::parse(text, file_))
            add(*json, "");
    }

    /// A JSON array, or null for a place in another file.
    [[nodiscard]] std::string at(const Location& place) const {
        const auto found = place.file == file_ ? paths_.find({place.line, place.column}) : paths_.end();
        return found != paths_.end() ? "[" + found->second + "]" : "null";
    }

private:
    void add(const Json& json, const std::string& path) {
        for (const Location& place : {json.location(), json.key_location()})
            if (place.line != 0)
                paths_.try_emplace({place.line, place.column}, path);
        std::size_t index = 0;
        for (const Json& item : json.items())
            add(item, path + (path.empty() ? "" : ",") +
                          (json.kind() == Json::Kind::object ? json_quote(item.key()) : std::to_string(index++)));
    }

    std::string file_;
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::string> paths_;
};

/// Compiles the graph `path`, with `texts` in place of the files that they name.
Result<std::string> analyse_graph(Studio& studio, const Json& request) {
    const Result<std::string> name = string_in(request, "path");
    const Result<Content> content =
        name.and_then([&](const std::string& path) { return studio.checking_content(path); });
    if (!content)
        return fail(content.error());
    const Json* texts = request.find("texts");
    const script::Files saved = studio.folder.files();
    const script::Files files{[&](const std::string& file) -> Result<std::string> {
        return texts != nullptr && texts->find(file) != nullptr ? string_in(*texts, file) : saved.read(file);
    }};
    const Result<std::string> text = files.read(*name);
    if (!text)
        return fail(text.error());

    Error errors;
    const std::vector<script::detail::VariableUse> uses =
        script::detail::find_variable_uses(*content, files, *name, errors);
    const JsonPaths paths(*name, *text);
    const auto problem_json = [&](const Diagnostic& problem) {
        return json_object({{"message", json_quote(problem.message)},
                            {"file", json_quote(problem.location.file)},
                            {"path", paths.at(problem.location)}});
    };
    const auto use_json = [&](const script::detail::VariableUse& use) {
        return json_object({{"variable", json_quote(use.variable)},
                            {"path", paths.at(use.string)},
                            {"offset", std::to_string(use.offset)},
                            {"read", json_bool(use.is_read)}});
    };
    return json_object(
        {{"problems", json_array(errors.diagnostics, problem_json)}, {"uses", json_array(uses, use_json)}});
}

} // namespace

void add_graph_routes(Routes& routes, Studio& studio) {
    routes.add_text("graph/analyse", [&studio](const Json& request) { return analyse_graph(studio, request); });
}

} // namespace reprise::studio
