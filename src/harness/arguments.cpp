#include "harness/arguments.hpp"

#include <charconv>

#include <CLI/CLI.hpp>

namespace reprise::harness::detail {
namespace {

// CLI11's own conversion reads 010 as 8, and -1 as the largest seed.
template <class Number, class Target>
CLI::Option* add_number(CLI::App& command, const std::string& flag, Target& target, Number least, Number most,
                        const std::string& help) {
    const auto read = [=, &target](const std::string& text) {
        Number number{};
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (error != std::errc() || end != text.data() + text.size() || number < least || number > most)
            throw CLI::ValidationError(flag, "\"" + text + "\" is no whole number from " + std::to_string(least) +
                                                 " to " + std::to_string(most));
        target = number;
    };
    return command.add_option_function<std::string>(flag, read, help)->type_name("N");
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

void add_ticks(CLI::App& command, Arguments& arguments, const std::string& help) {
    add_number<Tick>(command, "--ticks", arguments.ticks, 0, 1'000'000'000, help);
}

void add_match(CLI::App& command, Arguments& arguments) {
    for (std::size_t player = 0; player < arguments.players.size(); ++player)
        command
            .add_option("--p" + std::to_string(player + 1), arguments.players[player],
                        "Who plays: bot, keys, pad, or a trace file")
            ->type_name("WHO");
    add_ticks(command, arguments, "Simulate exactly this many more ticks");
    CLI::Option* seed = add_number<std::uint64_t>(command, "--seed", arguments.seed, 0,
                                                  std::numeric_limits<std::uint64_t>::max(), "The seed; 0 by default");
    CLI::Option* set = command.add_option("--set", arguments.assignments, "Change a field of the match's set-up")
                           ->type_name("FIELD=VALUE")
                           ->allow_extra_args(false);
    command.add_option("--load", arguments.load, "Start from this save")->type_name("F.save")->excludes(seed, set);
    command.add_option("--save", arguments.save, "Save the final state")->type_name("F.save");
    command.add_option("--record", arguments.record, "Record a replay")->type_name("F.replay");
    command.add_flag("--headless", arguments.headless, "Open no window, and run at full speed");
}

} // namespace

std::variant<Arguments, int> parse_arguments(const Program& program, int argc, const char* const* argv) {
    Arguments arguments{.players = std::vector<std::string>(static_cast<std::size_t>(program.players)),
                        .content = program.content_folder};
    CLI::App app(program.game.name + ", a game on Reprise. Without a command it plays.", program.game.name);
    app.require_subcommand(1);
    const auto add_command = [&](const char* name, Command which, const char* help) -> CLI::App& {
        return *app.add_subcommand(name, help)->callback([&arguments, which] { arguments.command = which; });
    };

    CLI::App& play = add_command("play", Command::play, "Play a match");
    add_match(play, arguments);
    CLI::App& synctest =
        add_command("synctest", Command::synctest, "Rewind and simulate again on every tick, and compare");
    add_number<Tick>(synctest, "--depth", arguments.depth, 1, 600, "How many ticks to rewind; 8 by default");
    add_match(synctest, arguments);
    CLI::App& verify = add_command("verify", Command::verify, "Simulate a replay and check its digests");
    verify.add_option("replay", arguments.first_file, "The replay")->required()->type_name("F.replay");
    add_ticks(verify, arguments, "Stop after this many ticks");
    CLI::App& diff = add_command("diff", Command::diff, "Find the first difference between two saves or replays");
    diff.add_option("a", arguments.first_file, "A save or a replay")->required()->type_name("FILE");
    diff.add_option("b", arguments.second_file, "Another")->required()->type_name("FILE");
    for (CLI::App* command : {&play, &synctest, &verify, &diff})
        add_common(*command, program, arguments);

    std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
    if (words.empty() || (words[0].starts_with('-') && words[0] != "--help" && words[0] != "-h"))
        words.insert(words.begin(), "play");
    try {
        constexpr std::array<std::string_view, 4> commands{"play", "synctest", "verify", "diff"};
        if (!words[0].starts_with('-') && std::find(commands.begin(), commands.end(), words[0]) == commands.end())
            throw CLI::ValidationError("there is no command \"" + words[0] + "\"" + suggestion(words[0], commands));
        std::reverse(words.begin(), words.end());
        app.parse(words);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : 2;
    }
    return arguments;
}

} // namespace reprise::harness::detail
