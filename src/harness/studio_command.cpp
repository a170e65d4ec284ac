#include "harness/internal/studio_command.hpp"

#include "harness/new_match.hpp"
#include "harness/players.hpp"
#include "harness/served_game.hpp"

namespace reprise::harness::detail {
namespace {

using debug::detail::ContentLoader;

Result<debug::detail::Session> debugged_match(const Program& program, const ContentLoader& load,
                                              const Arguments& arguments) {
    Result<Players> players = Players::choose(program, arguments, false);
    REPRISE_TRY(players);
    const auto start = [&program, load, arguments, request = Request{arguments.seed.value_or(0), players->sources()}] {
        return load().and_then([&](const Content& content) {
            return new_match_world({program, arguments, {content}}, request);
        });
    };
    Result<World> first = start();
    REPRISE_TRY(first.and_then([&](const World& world) { return players->load_traces(arguments, world); }));

    const std::optional<Tick> given = arguments.ticks ? arguments.ticks : players->longest_trace();
    const auto play = [chosen = std::move(*players), finished = given ? nullptr : program.finished](
                          const World& world) -> Result<std::optional<TickInput>> {
        if (finished && finished(world))
            return std::nullopt;
        TickInput input = world.blank_input();
        return chosen.fill(world, world.tick(), input).map([&] { return std::optional(std::move(input)); });
    };
    const Tick ticks = given.value_or(program.finished ? debug::detail::most_ticks : ticks_per_minute);
    return debug::detail::open_match(*first, ticks, play, start, program.buttons);
}

Result<> announce_and_serve(const std::string& folder, const studio::ServedGame* game, std::uint16_t port,
                            bool as_json) {
    const auto announce = [as_json](const std::string& url, const Error& content_errors) {
        print_diagnostics(content_errors.diagnostics);
        Report report;
        report.say("The studio is at " + url + "\nOpen that in a browser on this machine. Ctrl+C ends it.");
        report.set("url", url);
        return report.print(as_json) == 0 ? Result<>() : fail("nobody could learn the studio's address");
    };
    return studio::serve(folder, game, port, announce);
}

} // namespace

studio::ServedGame served_game(const Program& program, const Arguments& arguments) {
    const auto new_match = [&program, arguments](const ContentLoader& load, std::optional<Tick> ticks,
                                                 std::optional<std::uint64_t> seed) {
        Arguments chosen = arguments;
        chosen.ticks = ticks ? ticks : chosen.ticks;
        chosen.seed = seed ? seed : chosen.seed;
        return debugged_match(program, load, chosen);
    };
    std::vector<std::string> files{arguments.first_file, arguments.second_file};
    std::erase(files, "");
    return {program.game,         program.buttons,  program.summary, program.debug_shapes,
            program.load_content, std::move(files), new_match};
}

Result<Report> run_studio(const Program& program, const Arguments& arguments) {
    const studio::ServedGame game = served_game(program, arguments);
    return announce_and_serve(arguments.content, &game, arguments.port, arguments.json).map([] { return Report(); });
}

Result<> serve_folder(const std::string& folder, std::uint16_t port) {
    return announce_and_serve(folder, nullptr, port, false);
}

} // namespace reprise::harness::detail
