#pragma once

#include <reprise/ecs/tick_input.hpp>

#include <reprise/core/value.hpp>

namespace reprise::harness::detail {

/// One player's input from a trace file, in the game's own types.
class Trace {
public:
    /// Reports every word that means nothing to a game with this input.
    [[nodiscard]] static Result<Trace> load(const std::string& path, const TickInput& blank,
                                            std::span<const std::string> buttons);

    [[nodiscard]] Tick length() const { return lines_.empty() ? 0 : lines_.back().end; }
    /// Writes the trace's tick `index` over blank input. Past the end it holds nothing.
    [[nodiscard]] Result<> write(Tick index, int player, TickInput& input) const;

    struct Line {
        Tick start = 0;
        Tick end = 0;
        Value held;
        std::vector<Value> events; ///< On its first tick.
        bool connected = true;
    };

private:
    std::vector<Line> lines_;
};

} // namespace reprise::harness::detail
