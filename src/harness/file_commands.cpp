// `diff` and `catalogue`, which play no match of their own.
#include <reprise/core/files.hpp>
#include <reprise/script/library.hpp>

#include "harness/commands.hpp"
#include "harness/outputs.hpp"
#include "sim/internal/files.hpp"

namespace reprise::harness::detail {

Result<Report> run_diff(const Context& context) {
    const Arguments& arguments = context.arguments;
    const Result<std::string> left = read_file(arguments.first_file);
    const Result<std::string> right = read_file(arguments.second_file);
    REPRISE_TRY(left);
    REPRISE_TRY(right);
    Report report;
    // For a diff, `ticks` and `digest` tell where the first file ends.
    const reprise::detail::LookAtWorld describe_end = [&](const World& world) {
        report.set("ticks", world.tick());
        report.set("digest", to_hex(world.digest()));
    };
    const Result<std::optional<Difference>> difference = reprise::detail::compare_files(
        context.program.game, {arguments.first_file, *left}, {arguments.second_file, *right}, context.files,
        arguments.json ? describe_end : nullptr);
    REPRISE_TRY(difference);
    report.set_difference(*difference);
    report.say(*difference ? "first difference at " + (*difference)->text() : "no difference");
    if (*difference)
        report.fail_check();
    return report;
}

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
