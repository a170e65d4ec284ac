#pragma once

#include <deque>

#include <reprise/ecs/world.hpp>

namespace reprise::harness::detail {

/// One player's input from a trace file, in the game's own types. It keeps the words, and reads a line's again when its
/// turn comes, since a line's values may take a hundred times as much memory.
class Trace {
public:
    /// Reports every word that means nothing to this world.
    [[nodiscard]] static Result<Trace> load(const std::string& path, const World& world,
                                            std::span<const std::string> buttons);

    [[nodiscard]] Tick length() const { return lines_.back().end; }
    /// Writes the trace's tick `index` over blank input. Past the end it holds nothing.
    [[nodiscard]] Result<> write(Tick index, int player, TickInput& input) const;

    struct Values {
        Value held;
        std::vector<Value> events; ///< On its first tick.
        bool connected = true;
    };

private:
    /// It starts where the one before it ends.
    struct Line {
        Tick end = 0;
        std::uint32_t end_of_words = 0;
    };

    InputFormat format_;
    Content content_;
    std::vector<std::string> buttons_;
    std::deque<Line> lines_{Line{}};
    std::string words_; ///< Each is followed by a line end.
    mutable Tick end_of_latest_ = 0;
    mutable Values latest_;
};

} // namespace reprise::harness::detail
