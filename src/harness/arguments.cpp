#include "harness/arguments.hpp"

#include <CLI/CLI.hpp>

#include <reprise/core/text.hpp>

#include "core/internal/format.hpp"
#include "core/internal/parse_integer.hpp"
#include "core/internal/paths.hpp"
#include "harness/internal/process.hpp"

namespace reprise::harness::detail {
namespace {

// CLI11's own conversion reads 010 as 8, and -1 as the largest seed.
template <class Number, class Target>
CLI::Option* add_number(CLI::App& command, const std::string& flag, Target& target, Number least, Number most,
                        const std::string& help) {
    const auto read = [=, &target](const std::string& text) {
        const std::optional<Number> number = parse_integer<Number>(text);
        if (!number || *number < least || *number > most)
            throw CLI::ValidationError(flag, format("\"{}\" is no whole number from {} to {}", text, least, most));
        target = *number;
    };
    return command.add_option_function<std::string>(flag, read, help)->type_name("N");
}

// CLI11's own checks do not take a path as UTF-8 in all of its versions.
std::string expect_folder(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::is_directory(reprise::detail::to_path(path), ignored) ? "" : "there is no folder " + path;
}

std::string expect_file(const std::string& path) {
    std::error_code ignored;
    const std::filesystem::file_status status = std::filesystem::status(reprise::detail::to_path(path), ignored);
    return exists(status) && !is_directory(status) ? "" : "there is no file " + path;
}

void add_common(CLI::App& command, const Program& program, Arguments& arguments) {
    if (program.load_content)
        command.add_option("--content", arguments.content, "The game's content")->type_name("FOLDER");
    command.add_flag("--accept-other-content", arguments.accept_other_content,
                     "Open a file even if it was made with other content");
    command.add_flag("--json", arguments.json, "Print the report as one JSON object");
    for (const Option& option : program.options) {
        if (bool* const* flag = std::get_if<bool*>(&option.variable))
            command.add_flag(option.flag, **flag, option.help);
        else if (int* const* number = std::get_if<int*>(&option.variable))
            add_number(command, option.flag, **number, std::numeric_limits<int>::min(), std::numeric_limits<int>::max(),
                       option.help);
        else
            command.add_option(option.flag, *std::get<std::string*>(option.variable), option.help);
    }
}

void add_threads(CLI::App& command, Arguments& arguments) {
    add_number<int>(command, "--threads", arguments.threads, 1, 256,
                    "Use this many threads; by default all cores, where the work is worth it");
}

void add_measures(CLI::App& command, Arguments& arguments) {
    command.add_flag("--plan", arguments.plan, "Report which systems can run at once, and why the others wait");
    command.add_flag("--profile", arguments.profile, "Report each system's time and journal bytes");
    command.add_option("--perfetto", arguments.perfetto, "Write those as a trace that Perfetto opens")
        ->type_name("F.json");
}

void add_ticks(CLI::App& command, Arguments& arguments, const std::string& help) {
    add_number<Tick>(command, "--ticks", arguments.ticks, 0, 1'000'000'000, help);
}

void add_players(CLI::App& command, Arguments& arguments, int count) {
    for (std::size_t player = 0; player < static_cast<std::size_t>(count); ++player)
        command
            .add_option("--p" + std::to_string(player + 1), arguments.players[player],
                        "Who plays: bot, keys, pad, or a trace file")
            ->type_name("WHO");
}

void add_setup(CLI::App& command, Arguments& arguments) {
    add_number<std::uint64_t>(command, "--seed", arguments.seed, 0, std::numeric_limits<std::uint64_t>::max(),
                              "The seed; 0 by default");
    command.add_option("--set", arguments.assignments, "Change a field of the match's set-up")
        ->type_name("FIELD=VALUE")
        ->allow_extra_args(false);
}

void add_outputs(CLI::App& command, Arguments& arguments) {
    command.add_option("--save", arguments.save, "Save the final state")->type_name("F.save");
    command.add_option("--record", arguments.record, "Record a replay")->type_name("F.replay");
    command.add_flag("--headless", arguments.headless, "Open no window");
}

void add_slots(CLI::App& command, const Program& program, int& slots) {
    add_number<int>(command, "--players", slots, program.players, std::max(program.players, program.most_players),
                    "How many players the match has");
}

void add_match(CLI::App& command, const Program& program, Arguments& arguments, int& slots) {
    add_slots(command, program, slots);
    add_players(command, arguments, std::max(program.players, program.most_players));
    add_ticks(command, arguments, "Simulate exactly this many more ticks");
    add_setup(command, arguments);
    command.add_option("--load", arguments.load, "Start from this save")
        ->type_name("F.save")
        ->excludes("--seed", "--set", "--players");
    add_outputs(command, arguments);
}

void add_replay(CLI::App& play, Arguments& arguments) {
    CLI::Option* replay = play.add_option("replay", arguments.first_file, "Show this replay, or run it to its end")
                              ->type_name("F.replay")
                              ->excludes("--load", "--seed", "--set", "--players");
    for (std::size_t player = 0; player < arguments.players.size(); ++player)
        replay->excludes("--p" + std::to_string(player + 1));
}

void add_online(CLI::App& command, Arguments& arguments) {
    add_ticks(command, arguments, "End at exactly this tick of the match");
    add_outputs(command, arguments);
    command.add_option("--dumps", arguments.dumps, "Where both states go after a desync; here by default")
        ->type_name("FOLDER")
        ->check(expect_folder);
}

void add_playing(CLI::App& command, const Program& program, Arguments& arguments) {
    add_players(command, arguments, std::max(program.players, program.most_players));
    command.add_option("--pick", arguments.pick, "The local players' pick, such as a character");
    add_number<Tick>(command, "--delay", arguments.delay, 0, 30, "Ticks of input delay; 2 by default");
    add_number<Tick>(command, "--window", arguments.window, 0, 60, "Ticks to predict; 8 by default, and 0 is lockstep");
}

void add_hosting(CLI::App& command, const Program& program, Arguments& arguments, int& slots) {
    add_setup(command, arguments);
    add_slots(command, program, slots);
    command.add_flag("--recover", arguments.recover, "After a desync, go on from the host's state");
}

void add_socket(CLI::App& command, Arguments& arguments) {
    // An empty key is refused, so that an unset variable in a script does not let everybody in.
    const auto is_set = [](const std::string& key) { return key.empty() ? "the key is empty" : ""; };
    command.add_option("--key", arguments.key, "A secret that all must share")->type_name("SECRET")->check(is_set);
    command.add_option("--bind", arguments.bind, "The local IP address; all by default")->type_name("ADDRESS");
    command.add_option("--ticket", arguments.ticket, "Keeps a guest's proof of its slots, to rejoin with")
        ->type_name("FILE");
    add_number<int>(command, "--matches", arguments.matches, 1, 1'000'000, "Leave after this many matches");
    add_number<int>(command, "--timeout", arguments.timeout, 1, 3600,
                    "Seconds of silence that end a connection; 5 by default");
}

void add_conditions(CLI::App& command, Arguments& arguments) {
    add_number<int>(command, "--latency", arguments.latency, 0, 1000, "One way; 50 by default")->type_name("MS");
    add_number<int>(command, "--jitter", arguments.jitter, 0, 1000, "Either way; 10 by default")->type_name("MS");
    const auto read_loss = [&arguments](const std::string& text) {
        const Result<Fixed> percent = Fixed::parse(text);
        if (!percent || *percent < 0 || *percent > 90)
            throw CLI::ValidationError("--loss", "\"" + text + "\" is no number from 0 to 90");
        arguments.loss = percent->to_double();
    };
    command.add_option_function<std::string>("--loss", read_loss, "Of packets; 5 by default")->type_name("PERCENT");
}

// Gives the flags that depend on each other their final values.
void settle_players(Arguments& arguments, int slots) {
    if (!arguments.load.empty())
        return; // The save says how many players there are.
    for (auto player = static_cast<std::size_t>(slots); player < arguments.players.size(); ++player)
        if (!arguments.players[player].empty() && arguments.command != Command::join)
            throw CLI::ValidationError("--p" + std::to_string(player + 1), "there is no such player; see --players");
    if (arguments.command != Command::join)
        arguments.players.resize(static_cast<std::size_t>(slots));
    if (arguments.wait_for > slots)
        throw CLI::ValidationError("--wait-for", "the match has only " + std::to_string(slots) + " players");
    if (arguments.command == Command::watch)
        arguments.local_players = 0;
}

} // namespace

bool has_replay_extension(std::string_view name) {
    return lower_case(name).ends_with(".replay");
}

std::variant<Arguments, int> parse_arguments(const Program& program, int argc, const char* const* argv) {
    const int most_players = std::max(program.players, program.most_players);
    int slots = program.players;
    Arguments arguments{.players = std::vector<std::string>(static_cast<std::size_t>(most_players)),
                        .content = program.content_folder};
    CLI::App app(program.game.name + ", a game on Reprise. Without a command it plays.", program.game.name);
    app.allow_windows_style_options(false); // On Windows too, a word that starts with a slash is a path.
    app.require_subcommand(1);
    const auto add_command = [&](const char* name, Command which, const char* help) -> CLI::App& {
        return *app.add_subcommand(name, help)->callback([&arguments, which] { arguments.command = which; });
    };

    CLI::App& play = add_command("play", Command::play, "Play a match");
    add_match(play, program, arguments, slots);
    add_replay(play, arguments);
    CLI::App& synctest =
        add_command("synctest", Command::synctest, "Rewind and simulate again on every tick, and compare");
    add_number<Tick>(synctest, "--depth", arguments.depth, 1, 600, "How many ticks to rewind; 8 by default");
    synctest.add_flag("--no-fresh-process", arguments.no_fresh_process,
                      "Do not run this program again to find statics");
    add_match(synctest, program, arguments, slots);
    CLI::App& verify = add_command("verify", Command::verify, "Check that replays still play as they were recorded");
    verify.add_option("replays", arguments.replays, "Replays, or folders of them")->required()->type_name("PATH");
    add_ticks(verify, arguments, "Stop after this many ticks");
    CLI::App& diff = add_command("diff", Command::diff, "Find the first difference between two saves or replays");
    diff.add_option("a", arguments.first_file, "A save or a replay")->required()->type_name("FILE");
    diff.add_option("b", arguments.second_file, "Another")->required()->type_name("FILE");
    CLI::App& nettest = add_command("nettest", Command::nettest, "Play online over a simulated network, and compare");
    add_conditions(nettest, arguments);
    CLI::App& host = add_command("host", Command::host, "Host an online match");
    add_number<std::uint16_t>(host, "port", arguments.port, 0, 65535, "The UDP port; with 0 a free one")->required();
    add_number<int>(host, "--wait-for", arguments.wait_for, 1, max_players,
                    "Start with this many players; all by default");
    add_number<int>(host, "--tick-rate", arguments.tick_rate, 1, 240, "Ticks in a second; 60 by default");
    CLI::App& join = add_command("join", Command::join, "Join an online match, or return to one");
    CLI::App& watch = add_command("watch", Command::watch, "Watch an online match");
    for (CLI::App* command : {&join, &watch})
        command->add_option("address", arguments.address, "The host")->required()->type_name("HOST:PORT");
    for (CLI::App* command : {&host, &join})
        add_number<int>(*command, "--local", arguments.local_players, command == &host ? 0 : 1, most_players,
                        "How many play on this machine; 1 by default");
    for (CLI::App* command : {&nettest, &host, &join})
        add_playing(*command, program, arguments);
    for (CLI::App* command : {&nettest, &host})
        add_hosting(*command, program, arguments, slots);
    for (CLI::App* command : {&host, &join, &watch})
        add_socket(*command, arguments);
    for (CLI::App* command : {&nettest, &host, &join, &watch})
        add_online(*command, arguments);
    for (CLI::App* command : {&play, &synctest, &verify, &diff, &nettest, &host, &join, &watch})
        add_threads(*command, arguments);
    for (CLI::App* command : {&play, &synctest, &verify, &nettest, &host, &join, &watch})
        add_measures(*command, arguments);
    CLI::App& studio = add_command("studio", Command::studio, "Edit the content and debug replays, in a browser");
    studio.add_option("replay", arguments.first_file, "A replay or a save to debug")
        ->type_name("F.replay")
        ->check(expect_file);
    studio.add_option("other", arguments.second_file, "The second save of a desync dump")
        ->type_name("F.save")
        ->check(expect_file);
    add_players(studio, arguments, program.players);
    add_ticks(studio, arguments, "The length of a match that the debugger starts");
    add_setup(studio, arguments);
    add_number<std::uint16_t>(studio, "--port", arguments.port, 0, 65535, "The TCP port; a free one by default");
    CLI::App& catalogue =
        add_command("catalogue", Command::catalogue, "List the game's types, for tools without the game");
    catalogue.add_option("file", arguments.first_file, "By default catalogue.json in the content folder")
        ->type_name("FILE");
    std::vector<std::string_view> commands;
    for (CLI::App* command : app.get_subcommands({})) {
        add_common(*command, program, arguments);
        commands.emplace_back(command->get_name());
    }

    std::vector<std::string> words = utf8_arguments(argc, argv);
    if (words.empty() || has_replay_extension(words[0]) ||
        (words[0].starts_with('-') && words[0] != "--help" && words[0] != "-h"))
        words.insert(words.begin(), "play");
    try {
        if (!words[0].starts_with('-') && std::find(commands.begin(), commands.end(), words[0]) == commands.end())
            throw CLI::ValidationError("there is no command \"" + words[0] + "\"" + suggestion(words[0], commands));
        std::reverse(words.begin(), words.end());
        app.parse(words);
        settle_players(arguments, slots);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : exit_bad_input;
    }
    return arguments;
}

} // namespace reprise::harness::detail
