#include <reprise/core/files.hpp>
#include <reprise/core/text.hpp>
#include <reprise/input.hpp>

#include "actions.hpp"
#include "output.hpp"

namespace reprise::tool {
namespace {

Result<input::CommandList> load_commands(const std::string& path) {
    Result<input::CommandList> commands = input::CommandList::load(path);
    if (commands)
        print_diagnostics(commands->source().warnings);
    return commands;
}

void play(const input::CommandList& commands, std::span<const input::PadRun> trace, bool consume) {
    constexpr std::uint32_t ticks_between_progress = 4096; // Reading the clock takes as long as a tick.
    std::int64_t total = 0;
    for (const input::PadRun& run : trace)
        total += run.count;
    Progress progress;
    input::Reader reader;
    std::uint32_t tick = 0;
    const auto report = [&](input::CommandId id) {
        progress.erase();
        print(std::to_string(tick) + ' ' + commands.name(id) + '\n');
    };
    for (const input::PadRun& run : trace) {
        for (const std::uint32_t end = tick + run.count; tick < end; ++tick) {
            if (tick % ticks_between_progress == 0)
                progress.show(tick, total);
            reader.update(commands, run.pad, run.facing, run.frozen);
            if (!consume)
                reader.for_each_fired(report);
            else if (const auto taken = run.frozen ? std::nullopt : reader.take(commands))
                report(*taken);
        }
    }
}

} // namespace

Result<> input_run(const std::string& commands_path, const std::string& trace_path, bool consume) {
    return load_commands(commands_path).and_then([&](const input::CommandList& commands) {
        return input::load_pad_trace(trace_path, commands.source().buttons).map([&](const auto& trace) {
            play(commands, trace, consume);
        });
    });
}

Result<> input_explain(const std::string& commands_path, const std::string& trace_path, const std::string& name) {
    const Result<input::CommandList> commands = load_commands(commands_path);
    REPRISE_TRY(commands);
    const Result<input::CommandId> id = commands->id(name);
    if (!id)
        return fail(id.error(), commands_path);
    return input::load_pad_trace(trace_path, commands->source().buttons).map([&](const auto& trace) {
        print(input::explain(*commands, trace, *id));
    });
}

Result<> input_import(const std::string& path) {
    return read_file(path, max_text_size)
        .and_then([&](const std::string& bytes) { return input::parse_mugen(bytes, path); })
        .map([](const input::CommandFile& file) {
            print_diagnostics(file.warnings);
            print(input::to_json(file));
        });
}

Result<> input_disassemble(const std::string& commands_path) {
    return load_commands(commands_path).map([](const input::CommandList& commands) { print(commands.disassemble()); });
}

} // namespace reprise::tool
