#include <reprise/script/library.hpp>

#include "harness/commands.hpp"
#include "harness/outputs.hpp"

namespace reprise::harness::detail {

Result<Report> run_catalogue(const Context& context) {
    const Arguments& arguments = context.arguments;
    std::string path = arguments.first_file;
    if (path.empty())
        path = (arguments.content.empty() ? "." : arguments.content) + "/catalogue.json";
    return write_output(Output::catalogue, path, script::Library::catalogue_json(context.files.content)).map([&] {
        Report report;
        report.say("wrote " + path);
        report.set("file", path);
        return report;
    });
}

} // namespace reprise::harness::detail
