#include <reprise/input.hpp>

#include "studio/studio.hpp"

namespace reprise::studio {
namespace {

/// Ten minutes. The lab asks again after every key.
constexpr std::uint64_t most_lab_ticks = 36'000;

/// Ticks on which the cleaned pad stayed the same. A firing starts a new one, so that it has a place in the history.
struct HistoryLine {
    std::uint32_t tick = 0;
    std::uint32_t count = 0;
    input::Frame frame;
    std::vector<std::string> fired;
    std::string taken;
};

std::vector<HistoryLine> play_in_lab(const input::CommandList& commands, std::span<const input::PadRun> trace) {
    std::vector<HistoryLine> lines;
    // Taking a command uses up input, so one reader shows what fires and another what a game would get.
    input::Reader watcher;
    input::Reader game;
    std::uint32_t tick = 0;
    for (const input::PadRun& run : trace) {
        for (const std::uint32_t end = tick + run.count; tick < end; ++tick) {
            watcher.update(commands, run.pad, run.facing, run.frozen);
            game.update(commands, run.pad, run.facing, run.frozen);
            HistoryLine line{tick, 1, watcher.controller().now()};
            watcher.for_each_fired([&](input::CommandId id) { line.fired.push_back(commands.name(id)); });
            if (const auto taken = run.frozen ? std::nullopt : game.take(commands))
                line.taken = commands.name(*taken);
            if (!lines.empty() && lines.back().frame.held() == line.frame.held() &&
                lines.back().frame.facing() == line.frame.facing() &&
                (line.fired.empty() || line.fired == lines.back().fired) &&
                (line.taken.empty() || line.taken == lines.back().taken))
                ++lines.back().count;
            else
                lines.push_back(std::move(line));
        }
    }
    return lines;
}

std::string history_line_json(const HistoryLine& line) {
    return json_object({{"tick", std::to_string(line.tick)},
                        {"count", std::to_string(line.count)},
                        {"held", std::to_string(line.frame.held().bits)},
                        {"pressed", std::to_string(line.frame.pressed().bits)},
                        {"fired", json_array(line.fired, json_quote)},
                        {"taken", line.taken.empty() ? "null" : json_quote(line.taken)}});
}

Result<input::CommandList> commands_in(const Json& request) {
    return string_in(request, "text").and_then([&](const std::string& text) {
        return input::CommandList::parse(text, string_in(request, "path").value_or(""));
    });
}

Result<std::string> describe_commands(const Json& request) {
    return commands_in(request).map([](const input::CommandList& commands) {
        const auto entry_json = [](const input::CommandSpec& entry) {
            return json_object({{"name", json_quote(entry.name)},
                                {"command", json_quote(entry.command)},
                                {"window", std::to_string(entry.window)},
                                {"buffer", std::to_string(entry.buffer)},
                                {"priority", std::to_string(entry.priority)}});
        };
        return json_object({{"buttons", json_array(commands.source().buttons, json_quote)},
                            {"commands", json_array(commands.source().commands, entry_json)}});
    });
}

Result<std::string> play_commands(const Json& request) {
    const Result<input::CommandList> commands = commands_in(request);
    if (!commands)
        return fail(commands.error());
    Result<std::vector<input::PadRun>> trace = string_in(request, "trace").and_then([&](const std::string& text) {
        return input::parse_pad_trace(text, commands->source().buttons, "trace");
    });
    if (!trace)
        return fail(trace.error());
    std::uint64_t ticks = 0;
    // Turning the player round mirrors whatever facings the trace has.
    const bool turned = string_in(request, "facing").value_or("") == "left";
    for (input::PadRun& run : *trace) {
        ticks += run.count;
        if (turned)
            run.facing = run.facing == input::Facing::left ? input::Facing::right : input::Facing::left;
    }
    if (ticks > most_lab_ticks)
        return fail("the lab plays at most " + std::to_string(most_lab_ticks) + " ticks", {"trace"});
    const Result<input::CommandId> id = commands->id(string_in(request, "explain").value_or(""));
    return json_object({{"history", json_array(play_in_lab(*commands, *trace), history_line_json)},
                        {"explanation", id ? json_quote(input::explain(*commands, *trace, *id)) : "null"}});
}

} // namespace

void add_input_routes(Routes& routes, Studio& /*studio*/) {
    routes.add_text("input/describe", describe_commands);
    routes.add_text("input/play", play_commands);
}

} // namespace reprise::studio
