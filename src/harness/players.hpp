#pragma once

#include "harness/arguments.hpp"
#include "harness/trace.hpp"

namespace reprise::harness::detail {

/// Fails unless the game takes as many players as the world of this kind of `file` has.
[[nodiscard]] Result<> check_player_count(const Program& program, const World& world, std::string_view file);

/// The source of each player's input. It also writes the input of bots and traces.
class Players {
public:
    /// Reads the `--pN` flags. With a window, player 1 has the keyboard by default. Without one, `keys` and `pad` are
    /// errors.
    [[nodiscard]] static Result<Players> choose(const Program& program, const Arguments& arguments, bool has_window);
    /// The same for a match that goes on from `world`, which decides how many players there are.
    [[nodiscard]] static Result<Players> choose_for(const World& world, const Program& program, Arguments arguments,
                                                    bool has_window);
    /// The players of a replay. To a window they are traces, and `fill` gives them blank input.
    [[nodiscard]] static Players recorded(int count);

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
    const Program* program_ = nullptr; ///< Null for a replay's.
    std::vector<Source> sources_;
    std::vector<Trace> traces_;
};

} // namespace reprise::harness::detail
