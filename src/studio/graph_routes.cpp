#include <algorithm>

#include "check/internal/check_file.hpp"
#include "script/internal/variable_uses.hpp"
#include "studio/studio.hpp"

namespace reprise::studio {
namespace {

/// The keys and indexes that lead from `root` to the value or key that starts at `place`; null if there is none.
/// Items lie in the order of the file, so each step goes down into the last one that starts at or before the place.
JsonOutput path_to(const Json& root, const Location& place) {
    const auto position = [](const Location& location) { return std::pair(location.line, location.column); };
    if (place.line == 0 || place.file != root.location().file)
        return nullptr;
    JsonOutput path = JsonOutput::array();
    const auto wanted = position(place);
    for (const Json* at = &root; position(at->location()) != wanted && position(at->key_location()) != wanted;) {
        const bool has_keys = at->kind() == Json::Kind::object;
        const std::span<const Json> items = at->items();
        const auto after = std::partition_point(items.begin(), items.end(), [&](const Json& item) {
            return position(has_keys ? item.key_location() : item.location()) <= wanted;
        });
        if (after == items.begin())
            return nullptr;
        at = &*std::prev(after);
        path.push_back(has_keys ? JsonOutput(at->key()) : JsonOutput(at - items.data()));
    }
    return path;
}

/// Compiles the graph `path`, with `texts` in place of the files that they name.
Result<JsonOutput> analyse_graph(Studio& studio, const Json& request) {
    const Result<std::string> name = string_in(request, "path");
    REPRISE_TRY(name);
    const Result<Content> content = studio.known_types(*name).and_then(check::checking_content);
    REPRISE_TRY(content);
    const script::Files files = studio.files_with(request.find("texts"));
    const Result<std::string> text = files.read(*name);
    REPRISE_TRY(text);

    const Json root = Json::parse(*text, *name).value_or(Json());
    Error errors;
    JsonOutput uses = JsonOutput::array();
    for (const script::detail::VariableUse& use : script::detail::find_variable_uses(*content, files, *name, errors))
        uses.push_back({{"variable", use.variable},
                        {"path", path_to(root, use.string)},
                        {"offset", use.offset},
                        {"read", use.is_read}});
    JsonOutput problems = JsonOutput::array();
    for (const Diagnostic& problem : errors.diagnostics)
        problems.push_back(
            {{"message", problem.message}, {"file", problem.location.file}, {"path", path_to(root, problem.location)}});
    return JsonOutput{{"problems", std::move(problems)}, {"uses", std::move(uses)}};
}

} // namespace

Routes graph_routes() {
    return {{"graph/analyse", analyse_graph}};
}

} // namespace reprise::studio
