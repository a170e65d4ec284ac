#pragma once

#include "harness/arguments.hpp"
#include "harness/trace.hpp"

namespace reprise::harness::detail {

/// The source of each player's input. It also writes the input of bots and traces.
class Players {
public:
    /// Reads the `--pN` flags. With a window, player 1 has the keyboard by default. Without one, `keys` and `pad` are
    /// errors.
    [[nodiscard]] static Result<Players> choose(const Program& program, const Arguments& arguments, bool has_window);

    [[nodiscard]] const std::vector<Source>& sources() const { return sources_; }
    void set_remote(int player) { sources_[static_cast<std::size_t>(player)] = Source::remote; }
    /// See `Match::take_over`.
    void take_over(int player);
    /// Reads the traces, which start at the world's present tick.
    [[nodiscard]] Result<> load_traces(const Arguments& arguments, const World& world);
    [[nodiscard]] std::optional<Tick> longest_trace() const;

    /// Writes the input of bots and traces for the match's tick number `index`.
    [[nodiscard]] Result<> fill(const World& world, Tick index, TickInput& input) const;

private:
    const Program* program_ = nullptr;
    std::vector<Source> sources_;
    std::vector<Trace> traces_;
};

} // namespace reprise::harness::detail
