#include <reprise/core/files.hpp>
#include <reprise/core/json.hpp>
#include <reprise/core/text.hpp>
#include <reprise/script/library.hpp>

#include "core/paths.hpp"
#include "harness/commands.hpp"

namespace reprise::harness::detail {
namespace {

/// The other commands read the file that they are given, so a slip here must not cost a replay or a graph.
Result<> check_replaceable(const std::string& path) {
    std::error_code ignored;
    if (to_path(path).filename() == "catalogue.json" || !std::filesystem::is_regular_file(to_path(path), ignored))
        return {};
    const Result<std::string> text = read_text(path);
    const Result<Json> json = text.and_then([](const std::string& read) { return Json::parse(read); });
    if ((text && text->empty()) || (json && json->find("catalogue") != nullptr))
        return {};
    return fail("this is no catalogue, so it is not replaced; name a new file", {path});
}

} // namespace

Result<Report> run_catalogue(const Context& context) {
    const Arguments& arguments = context.arguments;
    std::string path = arguments.first_file;
    if (path.empty())
        path = (arguments.content.empty() ? "." : arguments.content) + "/catalogue.json";
    REPRISE_TRY(check_replaceable(path));
    return write_file(path, script::Library::catalogue_json(context.files.content)).map([&] {
        Report report;
        report.say("wrote " + path);
        report.set("file", json_quote(path));
        return report;
    });
}

} // namespace reprise::harness::detail
