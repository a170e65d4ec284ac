#include <reprise/ecs/profile.hpp>
#include <reprise/ecs/tbb_executor.hpp>
#include <reprise/input/pad.hpp>
#include <reprise/script/graph.hpp>

#include "ecs/internal/declarations.hpp"
#include "harness/commands.hpp"
#include "harness/internal/process.hpp"
#include "harness/outputs.hpp"

namespace reprise::harness {
namespace detail {
namespace {

void print_warnings_of(const Content& content) {
    for (const Content::Item& item : content.items()) {
        if (const auto* graph = item.as<script::Graph>())
            print_diagnostics(graph->warnings(), item.name);
        else if (const auto* entity = item.as<script::Template>())
            print_diagnostics(entity->warnings, item.name);
    }
}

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

/// Gives the schedule the threads and the profile that the arguments ask for, so that every world of the run has them.
/// Returns the profile, or null.
std::shared_ptr<Profile> instrument(const Arguments& arguments, Schedule& schedule) {
    // With --threads, all work that can overlap is spread over the threads, however small it is.
    if (arguments.threads)
        schedule.run_on(*arguments.threads > 1 ? make_tbb_executor(*arguments.threads) : nullptr, {});
    else if (!schedule.has_executor())
        schedule.run_on(make_tbb_executor());

    if (arguments.perfetto.empty() && !arguments.profile)
        return nullptr;
    // Only a trace needs the single events.
    auto profile = arguments.perfetto.empty() ? std::make_shared<Profile>(0) : std::make_shared<Profile>();
    schedule.report_to(profile);
    return profile;
}

/// Adds the plan and the profile to the report, and writes the trace.
Result<Report> add_findings(const Context& context, const Profile* profile, Report report) {
    if (context.arguments.plan) {
        const Result<std::string> plan = plan_of(context.program.game.schedule, {.content = context.files.content});
        REPRISE_TRY(plan);
        report.say("\n" + *plan);
        report.set("plan", *plan);
    }
    if (context.arguments.profile) {
        report.say("\n" + profile->table());
        report.set("profile", profile_json(*profile));
    }
    if (context.arguments.perfetto.empty())
        return report;
    return write_output(Output::profile, context.arguments.perfetto, profile->trace()).map([&] { return report; });
}

Result<Report> dispatch(const Context& context) {
    switch (context.arguments.command) {
    case Command::synctest: return run_synctest(context);
    case Command::verify: return run_verify(context);
    case Command::diff: return run_diff(context);
    case Command::nettest: return run_nettest(context);
    case Command::host:
    case Command::join:
    case Command::watch: return run_online(context);
    case Command::catalogue: return run_catalogue(context);
    case Command::studio:
    case Command::play: break;
    }
    return run_play(context);
}

/// A stopped world or a lack of memory becomes an error. Nothing is saved then, since the state cannot be trusted; a
/// replay stays valid up to its last digest.
Result<Report> run_command(const Program& given, const Arguments& arguments) try {
    Program program = given;
    if (arguments.command == Command::studio)
        return run_studio(program, arguments);
    Result<Content> content = program.load_content ? program.load_content(arguments.content) : Content();
    REPRISE_TRY(content);
    print_warnings_of(*content);
    const std::shared_ptr<Profile> profile = instrument(arguments, program.game.schedule);
    // A world without history has no journal, so a profile would have no journal bytes to show.
    const Tick history = profile != nullptr ? 8 : 0;
    const Context context{program, arguments, {std::move(*content), history, arguments.accept_other_content}};
    Result<Report> report = dispatch(context);
    REPRISE_TRY(report);
    return add_findings(context, profile.get(), std::move(*report));
} catch (const WorldStopped& stopped) {
    return fail(stopped.what());
} catch (const std::bad_alloc&) {
    return fail("out of memory");
}

} // namespace
} // namespace detail

int run(const Program& program, int argc, const char* const* argv) {
    REPRISE_EXPECTS(program.players >= 1 && std::max(program.players, program.most_players) <= max_players,
                    "a game has from 1 to 8 players");
    REPRISE_EXPECTS(program.buttons.size() <= input::max_buttons, "a pad has 24 buttons");
    const detail::Utf8Console console;
    const std::variant<detail::Arguments, int> parsed = detail::parse_arguments(program, argc, argv);
    const auto* arguments = std::get_if<detail::Arguments>(&parsed);
    if (arguments == nullptr)
        return std::get<int>(parsed);
    const Result<detail::Report> report = detail::run_command(program, *arguments);
    if (report)
        return report->print(arguments->json);
    detail::print_diagnostics(report.error().diagnostics);
    return detail::exit_bad_input;
}

} // namespace reprise::harness
