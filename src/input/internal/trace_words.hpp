#pragma once

#include <functional>

#include <reprise/input/trace.hpp>

namespace reprise::input::detail {

/// A word after a line's count, as written. Blanks within parentheses or double quotes do not end it.
struct TraceWord {
    std::string text;
    Location location;
};

/// One line of a trace, with its words not yet given a meaning.
struct TraceRun {
    std::uint32_t count = 0; ///< For how many ticks it holds; at least 1.
    std::vector<TraceWord> words;
    Facing facing = Facing::right;
    bool frozen = false;
};

/// Splits a trace into runs, for callers that have words of their own. `file` is the name for messages. For each run
/// it calls `check` on every word, and then `keep`. What `check` refuses is reported with the trace's other errors.
[[nodiscard]] Result<> parse_trace(std::string_view text, std::string_view file,
                                   const std::function<Result<>(const TraceWord&)>& check,
                                   const std::function<void(const TraceRun&)>& keep);

/// The key that `word` names: a direction or one of `buttons`, in any letter case.
/// Precondition: `buttons.size() <= max_buttons`.
[[nodiscard]] Result<Pad> parse_key(const TraceWord& word, std::span<const std::string> buttons);

} // namespace reprise::input::detail
