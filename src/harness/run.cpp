#include <reprise/input/pad.hpp>

#include "harness/commands.hpp"
#include "harness/instruments.hpp"
#include "harness/internal/process.hpp"

namespace reprise::harness {
namespace {

Result<detail::Report> dispatch(const detail::Context& context) {
    switch (context.arguments.command) {
    case detail::Command::synctest: return run_synctest(context);
    case detail::Command::verify: return run_verify(context);
    case detail::Command::diff: return run_diff(context);
    case detail::Command::nettest: return run_nettest(context);
    case detail::Command::host:
    case detail::Command::join:
    case detail::Command::watch: return run_online(context);
    case detail::Command::catalogue: return run_catalogue(context);
    case detail::Command::studio:
    case detail::Command::play: break;
    }
    return run_play(context);
}

Result<detail::Report> run_command(Program program, const detail::Arguments& arguments) {
    if (arguments.command == detail::Command::studio)
        return run_studio(program, arguments);
    Result<Content> content = program.load_content ? program.load_content(arguments.content) : Content();
    REPRISE_TRY(content);
    const detail::Instruments instruments(arguments, program.game.schedule);
    const detail::Context context{
        program, arguments, {std::move(*content), instruments.history(), arguments.accept_other_content}};
    return dispatch(context).and_then(
        [&](detail::Report report) { return instruments.add_findings(context, std::move(report)); });
}

/// Turns a stopped world or a lack of memory into an error. Nothing is saved then, since the state cannot be trusted;
/// a replay stays valid up to its last digest.
Result<detail::Report> run_unless_machine_fails(const Program& program, const detail::Arguments& arguments) {
    try {
        return run_command(program, arguments);
    } catch (const WorldStopped& stopped) {
        return fail(stopped.what());
    } catch (const std::bad_alloc&) {
        return fail("out of memory");
    }
}

} // namespace

int run(const Program& program, int argc, const char* const* argv) {
    REPRISE_EXPECTS(program.players >= 1 && std::max(program.players, program.most_players) <= max_players,
                    "a game has from 1 to 8 players");
    REPRISE_EXPECTS(program.buttons.size() <= input::max_buttons, "a pad has 24 buttons");
    const detail::Utf8Console console;
    const std::variant<detail::Arguments, int> parsed = detail::parse_arguments(program, argc, argv);
    const auto* arguments = std::get_if<detail::Arguments>(&parsed);
    if (arguments == nullptr)
        return std::get<int>(parsed);
    const Result<detail::Report> report = run_unless_machine_fails(program, *arguments);
    if (report)
        return report->print(arguments->json);
    detail::print_diagnostics(report.error().diagnostics);
    return detail::exit_bad_input;
}

} // namespace reprise::harness
