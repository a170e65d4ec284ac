#pragma once

#include <stdexcept>

#include <gmock/gmock.h>

#include <reprise/input.hpp>

namespace reprise::input::testing {

using ::testing::HasSubstr;

template <class T>
std::string error_of(const Result<T>& result) {
    return result ? "no error" : result.error().text();
}

/// A list from the text between the brackets of `commands`.
inline CommandList list_of(const std::string& entries, const std::string& other_keys = {}) {
    return must(CommandList::parse("{" + other_keys + R"("commands": [)" + entries + "]}"));
}

/// A trace with `;` for its line ends.
inline std::vector<PadRun> trace_of(const CommandList& commands, std::string lines) {
    std::replace(lines.begin(), lines.end(), ';', '\n');
    return must(parse_pad_trace(lines, commands.source().buttons));
}

/// Plays `lines` to `reader`, and gives `TICK NAME;` for each firing.
inline std::string play(Reader& reader, const CommandList& commands, const std::string& lines) {
    std::string fired;
    int tick = 0;
    for (const PadRun& run : trace_of(commands, lines)) {
        for (std::uint32_t repeat = 0; repeat < run.count; ++repeat, ++tick) {
            reader.update(commands, run.pad, run.facing, run.frozen);
            reader.for_each_fired([&](CommandId id) { fired += std::to_string(tick) + " " + commands.name(id) + ";"; });
        }
    }
    return fired;
}

inline std::string play(const CommandList& commands, const std::string& lines) {
    Reader reader;
    return play(reader, commands, lines);
}

} // namespace reprise::input::testing
