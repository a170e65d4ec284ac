#include <reprise/input.hpp>

#include "studio/editable_text.hpp"
#include "studio/studio.hpp"

namespace reprise::studio {
namespace {

/// The lab plays its whole trace again after every key, so a trace is limited to ten minutes.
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

Result<input::CommandList> commands_in(const Json& request) {
    return string_in(request, "text").and_then([&](const std::string& text) {
        return input::CommandList::parse(loadable_text(text), string_in(request, "path").value_or(""));
    });
}

Result<JsonOutput> describe_commands(Studio& /*studio*/, const Json& request) {
    return commands_in(request).map([](const input::CommandList& commands) {
        JsonOutput entries = JsonOutput::array();
        for (const input::CommandSpec& entry : commands.source().commands)
            entries.push_back({{"name", entry.name},
                               {"command", entry.command},
                               {"window", entry.window},
                               {"buffer", entry.buffer},
                               {"priority", entry.priority}});
        return JsonOutput{{"buttons", commands.source().buttons}, {"commands", std::move(entries)}};
    });
}

Result<JsonOutput> play_commands(Studio& /*studio*/, const Json& request) {
    const Result<input::CommandList> commands = commands_in(request);
    REPRISE_TRY(commands);
    Result<std::vector<input::PadRun>> trace = string_in(request, "trace").and_then([&](const std::string& text) {
        return input::parse_pad_trace(text, commands->source().buttons, "trace");
    });
    REPRISE_TRY(trace);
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
    JsonOutput history = JsonOutput::array();
    for (const HistoryLine& line : play_in_lab(*commands, *trace))
        history.push_back({{"tick", line.tick},
                           {"count", line.count},
                           {"held", line.frame.held().bits},
                           {"pressed", line.frame.pressed().bits},
                           {"fired", line.fired},
                           {"taken", line.taken.empty() ? JsonOutput() : JsonOutput(line.taken)}});
    return JsonOutput{{"history", std::move(history)},
                      {"explanation", id ? JsonOutput(input::explain(*commands, *trace, *id)) : JsonOutput()}};
}

} // namespace

Routes input_routes() {
    return {{"input/describe", describe_commands}, {"input/play", play_commands}};
}

} // namespace reprise::studio
