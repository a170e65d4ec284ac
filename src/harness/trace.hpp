#pragma once

#include <deque>

#include <reprise/ecs/world.hpp>

#include "input/internal/trace_words.hpp"

namespace reprise::harness::detail {

/// Applies `FIELD=VALUE`, as a trace or `--set` writes it.
[[nodiscard]] Result<> assign_field(Value& target, std::string_view assignment, const Content& content);

/// One player's input from a trace file, in the game's own types. It stores the words and parses each line again when
/// play reaches it, since the parsed values may take a hundred times as much memory.
class Trace {
public:
    /// Reports every word that means nothing to this world.
    [[nodiscard]] static Result<Trace> load(const std::string& path, const World& world,
                                            std::span<const std::string> buttons);

    [[nodiscard]] Tick length() const { return lines_.back().end; }
    /// Writes the trace's tick `index` over blank input. Past the end it holds nothing.
    [[nodiscard]] Result<> write(Tick index, int player, TickInput& input) const;

private:
    /// What one line means.
    struct Values {
        Value held;
        std::vector<Value> events; ///< They happen on the line's first tick.
        bool connected = true;
    };

    /// Where a line ends, in ticks and in `words_`. It starts where the one before it ends.
    struct Line {
        Tick end = 0;
        std::uint32_t end_of_words = 0;
    };

    [[nodiscard]] Values blank() const { return {format_.held != nullptr ? Value(*format_.held) : Value()}; }
    /// Adds what one word means to `line`.
    [[nodiscard]] Result<> read(const input::detail::TraceWord& word, Values& line) const;
    [[nodiscard]] Result<> read_key(const input::detail::TraceWord& word, Value& held) const;
    [[nodiscard]] Result<> read_event(std::string_view text, Values& line) const;

    InputFormat format_;
    Content content_;
    std::vector<std::string> buttons_;
    std::deque<Line> lines_{Line{}};
    std::string words_; ///< Each is followed by a line end.
    // The line that was parsed last, known by its end.
    mutable Tick end_of_latest_ = 0;
    mutable Values latest_;
};

} // namespace reprise::harness::detail
