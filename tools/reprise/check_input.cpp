#include "input/trace_words.hpp"
#include <reprise/input/commands.hpp>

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
    const auto check_word = [&](const input::detail::TraceWord& word) {
        // Only a game can judge its own fields and events.
        if (word.text.starts_with('!') || word.text.find('=') != std::string::npos)
            return Result<>();
        return input::detail::parse_key(word, *file.buttons).map([](input::Pad /*key*/) {});
    };
    return input::detail::parse_trace(file.text, file.path, check_word)
        .map([](const std::vector<input::detail::TraceRun>& runs) {
            std::uint32_t ticks = 0;
            for (const input::detail::TraceRun& run : runs)
                ticks += run.count;
            return Checked{std::to_string(ticks) + (ticks == 1 ? " tick" : " ticks")};
        });
}

} // namespace reprise::tool
