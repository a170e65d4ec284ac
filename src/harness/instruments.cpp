#include "harness/instruments.hpp"

#include <reprise/core/json.hpp>
#include <reprise/ecs/tbb_executor.hpp>

#include "core/format.hpp"
#include "ecs/world_core.hpp"
#include "harness/outputs.hpp"

namespace reprise::harness::detail {
namespace {

std::string profile_row_json(const Profile::Row& row) {
    return format(R"({{"name": {}, "runs": {}, "nanoseconds": {}, "longest_nanoseconds": {}, "journal_bytes": {}}})",
                  json_quote(row.name), row.runs, row.time.count(), row.longest.count(), row.journal_bytes);
}

std::string profile_json(const Profile& profile) {
    std::string systems;
    for (const Profile::Row& row : profile.systems())
        systems += (systems.empty() ? "" : ", ") + profile_row_json(row);
    return format(R"({{"steps": {}, "systems": [{}]}})", profile_row_json(profile.steps()), systems);
}

} // namespace

Instruments::Instruments(const Arguments& arguments, Schedule& schedule) {
    // Whoever names a number wants to see those threads at work, however little there is to do.
    if (arguments.threads)
        schedule.run_on(*arguments.threads > 1 ? make_tbb_executor(*arguments.threads) : nullptr, {});
    else if (!schedule.has_executor())
        schedule.run_on(make_tbb_executor());

    if (!arguments.perfetto.empty())
        profile_ = std::make_shared<Profile>();
    else if (arguments.profile)
        profile_ = std::make_shared<Profile>(0);
    if (profile_ != nullptr)
        schedule.report_to(profile_);
}

Result<Report> Instruments::add_findings(const Context& context, Report report) const {
    if (context.arguments.plan) {
        const auto bound = WorldCore::make(std::make_shared<const Schedule>(context.program.game.schedule),
                                           {.content = context.files.content});
        if (!bound)
            return fail(bound.error());
        const std::string plan = Plan(**bound).text();
        report.say("\n" + plan);
        report.set("plan", json_quote(plan));
    }
    if (context.arguments.profile) {
        report.say("\n" + profile_->table());
        report.set("profile", profile_json(*profile_));
    }
    if (context.arguments.perfetto.empty())
        return report;
    return write_output(Output::profile, context.arguments.perfetto, profile_->trace()).map([&] { return report; });
}

} // namespace reprise::harness::detail
