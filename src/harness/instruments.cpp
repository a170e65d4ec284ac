#include "harness/instruments.hpp"

#include <reprise/ecs/tbb_executor.hpp>

#include "ecs/internal/declarations.hpp"
#include "harness/outputs.hpp"

namespace reprise::harness::detail {
namespace {

JsonOutput profile_row_json(const Profile::Row& row) {
    return {{"name", row.name},
            {"runs", row.runs},
            {"nanoseconds", row.time.count()},
            {"longest_nanoseconds", row.longest.count()},
            {"journal_bytes", row.journal_bytes}};
}

JsonOutput profile_json(const Profile& profile) {
    JsonOutput systems = JsonOutput::array();
    for (const Profile::Row& row : profile.systems())
        systems.push_back(profile_row_json(row));
    return {{"steps", profile_row_json(profile.steps())}, {"systems", std::move(systems)}};
}

} // namespace

Instruments::Instruments(const Arguments& arguments, Schedule& schedule) {
    // With --threads, all work that can overlap is spread over the threads, however small it is.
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
        const Result<std::string> plan = plan_of(context.program.game.schedule, {.content = context.files.content});
        REPRISE_TRY(plan);
        report.say("\n" + *plan);
        report.set("plan", *plan);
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
