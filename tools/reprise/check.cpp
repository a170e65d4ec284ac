#include <reprise/core/files.hpp>
#include <reprise/core/text.hpp>
#include <reprise/input/pad.hpp>

#include "actions.hpp"
#include "check/internal/check_file.hpp"
#include "content_file.hpp"
#include "output.hpp"

namespace reprise::tool {
namespace {

/// The nearest `catalogue.json` beside or above the file; empty if there is none.
std::string nearest_catalogue(const std::string& path) {
    std::error_code ignored;
    std::filesystem::path folder = std::filesystem::absolute(detail::to_path(path), ignored).lexically_normal();
    while (folder.has_relative_path()) {
        folder = folder.parent_path();
        if (const auto candidate = folder / "catalogue.json"; std::filesystem::is_regular_file(candidate, ignored))
            return detail::path_text(candidate);
    }
    return {};
}

Result<std::optional<Json>> read_catalogue(const std::string& path) {
    if (path.empty())
        return std::nullopt;
    return Json::load(path).map([](const Json& json) { return std::optional(json); });
}

} // namespace

Result<> check_files(std::span<const std::string> paths, const std::string& catalogue, const std::string& content) {
    std::vector<std::string> buttons = input::default_buttons();
    Error errors;
    for (const std::string& path : paths) {
        const std::string nearest = nearest_catalogue(path);
        const ContentFile where = locate(path, content.empty() ? nearest.substr(0, nearest.rfind('/') + 1) : content);
        const auto types = [&] { return read_catalogue(catalogue.empty() ? nearest : catalogue); };
        const Result<check::Checked> checked = read_file(path, max_text_size).and_then([&](std::string bytes) {
            return check::check_file({path, std::move(bytes), &buttons, types, where.files, where.name, true});
        });
        if (checked) {
            print_diagnostics(checked->warnings);
            print(path + ": ok, " + checked->summary + "\n");
        } else {
            const std::vector<Diagnostic>& found = checked.error().diagnostics;
            errors.diagnostics.insert(errors.diagnostics.end(), found.begin(), found.end());
        }
    }
    if (!errors.diagnostics.empty())
        return fail(std::move(errors));
    return {};
}

} // namespace reprise::tool
