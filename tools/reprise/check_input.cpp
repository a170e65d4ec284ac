#include <reprise/input/commands.hpp>
#include <reprise/input/trace.hpp>

#include "file_kinds.hpp"

namespace reprise::tool {

Result<Checked> check_commands(const SourceFile& file) {
    return input::CommandList::parse(file.text, file.path).map([&](const input::CommandList& commands) {
        const std::size_t entries = commands.source().commands.size();
        *file.buttons = commands.source().buttons;
        std::string summary = std::to_string(entries) + (entries == 1 ? " command" : " commands");
        if (commands.size() != entries)
            summary += " under " + std::to_string(commands.size()) + (commands.size() == 1 ? " name" : " names");
        return Checked{summary, commands.source().warnings};
    });
}

Result<Checked> check_trace(const SourceFile& file) {
    const Result<std::vector<input::TraceRun>> runs = input::parse_trace(file.text, file.path);
    if (!runs)
        return fail(runs.error());
    Error errors;
    std::uint32_t ticks = 0;
    for (const input::TraceRun& run : *runs) {
        ticks += run.count;
        for (const input::TraceWord& word : run.words) {
            // Only a game can judge its own fields and events.
            if (word.text.starts_with('!') || word.text.find('=') != std::string::npos)
                continue;
            if (const Result<input::Pad> key = input::parse_key(word, *file.buttons); !key)
                errors.diagnostics.push_back(key.error().diagnostics[0]);
        }
    }
    if (!errors.diagnostics.empty())
        return fail(std::move(errors));
    return Checked{std::to_string(ticks) + (ticks == 1 ? " tick" : " ticks")};
}

} // namespace reprise::tool
