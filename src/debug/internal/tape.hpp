#pragma once

#include <reprise/ecs/tick_input.hpp>

namespace reprise::debug::detail {

/// The input of every tick of a match, to be read in any order.
class Tape {
public:
    /// `first` is the tick whose input is appended first.
    explicit Tape(Tick first = 0) : first_(first), end_(first) {}

    /// The tick after the last that it holds.
    [[nodiscard]] Tick end() const { return end_; }
    void append(const TickInput& input);
    /// Precondition: it holds `tick`, and `input` has the format of what was appended.
    void read(Tick tick, TickInput& input) const;

private:
    struct TimedEvent {
        Tick tick;
        TickInput::Event event;
    };

    Tick first_;
    Tick end_;
    std::vector<std::byte> players_; ///< For each tick and player: whether they are connected, and what they hold.
    std::vector<TimedEvent> events_;
};

} // namespace reprise::debug::detail
