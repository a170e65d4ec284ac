#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <reprise/input/pad.hpp>

namespace reprise::input {

/// The most ticks that one trace may hold: over 19 days at 60 a second.
inline constexpr std::uint32_t max_trace_ticks = 100'000'000;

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

/// One line of a trace that holds only keys.
struct PadRun {
    std::uint32_t count = 0; ///< For how many ticks it holds; at least 1.
    Pad pad;
    Facing facing = Facing::right;
    bool frozen = false;
};

/// Splits a trace into runs, for callers that have words of their own. `file` is the name for messages.
/// If `check` is given, the words that it refuses are reported along with the trace's other errors.
[[nodiscard]] Result<std::vector<TraceRun>> parse_trace(std::string_view text, std::string_view file = {},
                                                        const std::function<Result<>(const TraceWord&)>& check = {});

/// The key that `word` names: a direction or one of `buttons`, in any letter case.
/// Precondition: `buttons.size() <= max_buttons`.
[[nodiscard]] Result<Pad> parse_key(const TraceWord& word, std::span<const std::string> buttons);

/// `parse_trace`, with `parse_key` on every word.
[[nodiscard]] Result<std::vector<PadRun>> parse_pad_trace(std::string_view text, std::span<const std::string> buttons,
                                                          std::string_view file = {});

/// Reads the file at `path` with `parse_pad_trace`.
[[nodiscard]] Result<std::vector<PadRun>> load_pad_trace(std::string_view path, std::span<const std::string> buttons);

} // namespace reprise::input
