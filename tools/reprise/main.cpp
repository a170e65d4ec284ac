#include <algorithm>
#include <exception>
#include <iostream>

#include <CLI/CLI.hpp>

#include "actions.hpp"
#include "harness/internal/process.hpp"
#include "harness/internal/studio_command.hpp"
#include "output.hpp"

namespace reprise::tool {
namespace {

using harness::detail::exit_bad_input;

struct Arguments {
    std::vector<std::string> files;
    std::string commands;
    std::string trace;
    std::string name;
    std::string catalogue;
    std::string content;
    GraphRun graph;
    std::string folder = ".";
    std::uint16_t port = 0;
    bool consume = false;
    bool dot = false;
};

void add_check(CLI::App& app, Arguments& given, Result<>& result) {
    CLI::App* command = app.add_subcommand("check", "Report every error in content files");
    command->add_option("FILE", given.files, "Any content file; a trace uses the buttons of a command file before it")
        ->required();
    command->add_option("--catalogue", given.catalogue,
                        "The game's types; by default the nearest catalogue.json beside or above each file");
    command->add_option("--content", given.content,
                        "The folder that graphs may not leave; by default the nearest catalogue's, or the file's own");
    command->callback([&] { result = check_files(given.files, given.catalogue, given.content); });
}

void add_graph(CLI::App& app, GraphRun& given, Result<>& result, int& status) {
    CLI::App* graph = app.add_subcommand("graph", "Work on StateScript graphs")->require_subcommand(1);
    CLI::App* run = graph->add_subcommand("run", "Run one instance, and print TICK VALUE for each Log");
    run->add_option("GRAPH", given.path, "A *.graph.json file")->required();
    run->add_option("--ticks", given.ticks, "How many ticks to run")->required()->check(CLI::Range(0, 2'000'000'000));
    run->add_option("--set", given.settings, "T:VAR=VALUE writes a variable at the start of tick T")
        ->allow_extra_args(false);
    run->add_option("--rollback", given.rollback, "After every tick, rewind so many and simulate them again")
        ->check(CLI::Range(0, 1'000'000));
    run->add_option("--content", given.content, "The folder that subgraphs may not leave; by default the graph's own");
    run->add_flag("--json", given.json, "Print the log and the faults as one JSON object");
    run->callback([&] { result = graph_run(given).map([&](int ended) { status = ended; }); });
}

void add_new(CLI::App& app, Arguments& given, Result<>& result) {
    CLI::App* command = app.add_subcommand("new", "Make a small working game, named after its folder");
    command->add_option("FOLDER", given.name, "A new or empty folder")->required();
    command->callback([&] { result = new_game(given.name); });
}

void add_machine(CLI::App& app, Arguments& given, Result<>& result) {
    CLI::App* machine = app.add_subcommand("machine", "Work on state machines")->require_subcommand(1);
    CLI::App* draw = machine->add_subcommand("draw", "Print a machine's diagram in Mermaid");
    draw->add_option("FILE", given.name, "A machine (.json)")->required();
    draw->add_flag("--dot", given.dot, "Print Graphviz DOT instead");
    draw->callback([&] { result = machine_draw(given.name, given.dot); });
}

void add_studio(CLI::App& app, Arguments& given, Result<>& result) {
    CLI::App* command = app.add_subcommand("studio", "Serve the editors and the debugger to a browser on this machine");
    command->add_option("FOLDER", given.folder, "The content folder; the current one by default");
    command->add_option("--port", given.port, "The TCP port; a free one by default");
    command->callback([&] { result = harness::detail::serve_folder(given.folder, given.port); });
}

void add_input(CLI::App& app, Arguments& given, Result<>& result) {
    CLI::App* input = app.add_subcommand("input", "Try out, explain and import command lists")->require_subcommand(1);
    const auto add = [&](const std::string& name, const std::string& description, bool takes_trace) {
        CLI::App* command = input->add_subcommand(name, description);
        command->add_option("COMMANDS", given.commands, "A command file: JSON, MUGEN or Ikemen GO")->required();
        if (takes_trace)
            command->add_option("TRACE", given.trace, "Lines such as \"2 down right LP\"")->required();
        return command;
    };

    CLI::App* run = add("run", "Print TICK NAME for each command that fires in a trace", true);
    run->add_flag("--consume", given.consume, "Act like a game: take the best available command on each tick");
    run->callback([&] { result = input_run(given.commands, given.trace, given.consume); });

    CLI::App* explain = add("explain", "Tell how far a command got in a trace, and why it failed", true);
    explain->add_option("NAME", given.name, "The command's name")->required();
    explain->callback([&] { result = input_explain(given.commands, given.trace, given.name); });

    CLI::App* convert = input->add_subcommand("import", "Print the command file that equals a MUGEN file");
    convert->add_option("FILE", given.commands, "A command file of MUGEN or Ikemen GO")->required();
    convert->callback([&] { result = input_import(given.commands); });

    add("disassemble", "Print the bytecode and the steps that a command list compiles to", false)->callback([&] {
        result = input_disassemble(given.commands);
    });
}

/// CLI11 says only that a subcommand is required when one is misspelt.
std::string usage_error(const CLI::App* app, const CLI::Error& error) {
    std::string path = app->get_name();
    while (!app->get_subcommands().empty()) {
        app = app->get_subcommands().front();
        path += " " + app->get_name();
    }
    std::vector<std::string_view> names;
    for (const CLI::App* command : app->get_subcommands({}))
        names.emplace_back(command->get_name());
    std::string cause = error.what();
    if (const std::vector<std::string> rest = app->remaining(); !names.empty() && !rest.empty())
        cause = "unknown command or option \"" + rest[0] + "\"" + detail::suggestion(rest[0], names);
    return path + ": " + cause + "\nRun \"" + path + " --help\" for its usage.\n";
}

int run(int argc, char** argv) {
    CLI::App app("Works on the content of Reprise games.", "reprise");
    app.allow_windows_style_options(false); // On Windows too, a word that starts with a slash is a path.
    app.set_version_flag("--version", "reprise " REPRISE_VERSION);
    app.footer("Exit status: 0 done, 1 a check failed, 2 bad input or usage.");
    app.failure_message(usage_error);
    app.require_subcommand(1);
    Arguments given;
    Result<> result;
    int status = 0;
    add_new(app, given, result);
    add_check(app, given, result);
    add_input(app, given, result);
    add_machine(app, given, result);
    add_graph(app, given.graph, result, status);
    add_studio(app, given, result);
    try {
        std::vector<std::string> words = harness::detail::utf8_arguments(argc, argv);
        std::reverse(words.begin(), words.end());
        app.parse(words);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : exit_bad_input;
    }
    if (result && !std::cout.flush())
        result = fail("cannot write to standard output");
    if (result)
        return status;
    print_diagnostics(result.error().diagnostics);
    return exit_bad_input;
}

} // namespace
} // namespace reprise::tool

int main(int argc, char** argv) {
    const reprise::harness::detail::Utf8Console console;
    try {
        return reprise::tool::run(argc, argv);
    } catch (const std::exception& error) {
        std::cerr << "reprise: " << error.what() << '\n';
        return reprise::tool::exit_bad_input;
    }
}
