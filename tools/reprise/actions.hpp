#pragma once

#include <span>
#include <string>
#include <vector>

#include <reprise/core/diagnostics.hpp>

// What the subcommands do. Each prints its result, and leaves errors to `main`.
namespace reprise::tool {

/// Writes the template game into a new or empty folder, and prints how to build it.
Result<> new_game(const std::string& folder);
Result<> check_files(std::span<const std::string> paths, const std::string& catalogue, const std::string& content);
Result<> machine_draw(const std::string& path, bool dot);

struct GraphRun {
    std::string path;
    std::string content;
    std::vector<std::string> settings;
    int ticks = 0;
    int rollback = 0;
    bool json = false;
};
/// Gives the exit status, which tells whether a tick had a fault.
Result<int> graph_run(const GraphRun& run);

Result<> input_run(const std::string& commands_path, const std::string& trace_path, bool consume);
Result<> input_explain(const std::string& commands_path, const std::string& trace_path, const std::string& name);
Result<> input_import(const std::string& path);
Result<> input_disassemble(const std::string& commands_path);

} // namespace reprise::tool
