#include "catalogue.hpp"

#include <filesystem>

namespace reprise::tool {

std::string nearest_catalogue(const std::string& path) {
    std::error_code ignored;
    std::filesystem::path folder =
        std::filesystem::absolute(std::u8string(path.begin(), path.end()), ignored).lexically_normal();
    while (folder.has_relative_path()) {
        folder = folder.parent_path();
        if (const auto candidate = folder / "catalogue.json"; std::filesystem::is_regular_file(candidate, ignored)) {
            const std::u8string name = candidate.u8string();
            return {name.begin(), name.end()};
        }
    }
    return {};
}

std::string counted(std::size_t count, std::string_view noun) {
    return (std::to_string(count) + " ").append(noun).append(count == 1 ? "" : "s");
}

Result<Checked>
check_with_catalogue(const SourceFile& file,
                     const std::function<Result<std::string>(const Json&, const fsm::Catalogue*)>& check) {
    const Result<Json> json = Json::parse(file.text, file.path);
    if (!json)
        return fail(json.error());
    const std::string path = file.catalogue.empty() ? nearest_catalogue(file.path) : file.catalogue;
    if (path.empty())
        return check(*json, nullptr).map([](const std::string& summary) {
            return Checked{summary + "; without a catalogue, the game's types and their fields were not checked"};
        });
    return Json::load(path)
        .and_then(fsm::Catalogue::from_json)
        .and_then([&](const fsm::Catalogue& catalogue) { return check(*json, &catalogue); })
        .map([](const std::string& summary) { return Checked{summary}; });
}

Result<Checked> check_catalogue(const SourceFile& file) {
    return Json::parse(file.text, file.path)
        .and_then(fsm::Catalogue::from_json)
        .map([](const fsm::Catalogue& catalogue) { return Checked{counted(catalogue.entries().size(), "type")}; });
}

} // namespace reprise::tool
