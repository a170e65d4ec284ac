#pragma once

#include <cstddef>
#include <cstdint>

#include <reprise/input/pad.hpp>
#include <reprise/state/ring.hpp>

namespace reprise::input {

/// One tick of a pad, after SOCD cleaning. Directions are absolute.
class Frame {
public:
    /// The keys that are down.
    [[nodiscard]] Pad held() const { return {held_ & ~(facing_left_flag | frozen_flag)}; }
    /// The keys that went down on this tick.
    [[nodiscard]] Pad pressed() const { return changed_ & held(); }
    /// The keys that went up on this tick.
    [[nodiscard]] Pad released() const { return changed_ & ~held(); }
    /// Those of `pressed` that nothing has used up yet.
    [[nodiscard]] Pad valid() const { return valid_; }
    /// The directions of `held`: one of nine positions.
    [[nodiscard]] Pad stick() const { return held() & keys::directions; }
    /// Which way the player faced.
    [[nodiscard]] Facing facing() const { return (held_ & facing_left_flag) != 0 ? Facing::left : Facing::right; }
    /// Whether the game marked the tick as frozen.
    [[nodiscard]] bool frozen() const { return (held_ & frozen_flag) != 0; }
    /// The direction that is forward on this tick.
    [[nodiscard]] Pad forward() const { return facing() == Facing::right ? keys::right : keys::left; }
    /// The direction that is back on this tick.
    [[nodiscard]] Pad back() const { return forward().mirrored(); }

    friend bool operator==(const Frame&, const Frame&) = default;

private:
    friend class VirtualController;
    static constexpr std::uint32_t facing_left_flag = 1U << 28U;
    static constexpr std::uint32_t frozen_flag = 1U << 29U;

    std::uint32_t held_ = 0;
    Pad changed_;
    Pad valid_;

    friend REPRISE_FIELDS(Frame, held_, changed_, valid_);
};

/// How many ticks a `VirtualController` remembers. Commands are not limited by it.
inline constexpr std::size_t history_length = 32;

/// Cleans a pad and keeps its recent history. A plain value, which needs no command list.
///
/// A number of `ticks` counts back from now: 1 means only this tick. Precondition: `ticks <= history_length`.
class VirtualController {
public:
    /// Oldest first; a standard random-access container.
    using History = Ring<Frame, history_length>;

    /// Adds one tick. Bits of `pad` that are not keys are ignored.
    void update(Pad pad, Socd socd = Socd::neutral, Facing facing = Facing::right, bool frozen = false);

    /// The latest tick; neutral before the first.
    [[nodiscard]] Frame now() const { return history_.empty() ? Frame() : history_.back(); }
    /// The remembered ticks.
    [[nodiscard]] const History& history() const { return history_; }

    /// Whether one of `keys` went down within the last `ticks`.
    [[nodiscard]] bool pressed_within(Pad keys, std::size_t ticks) const;
    /// Whether one of `keys` went up within the last `ticks`.
    [[nodiscard]] bool released_within(Pad keys, std::size_t ticks) const;
    /// Whether all of `keys` were down on each of the last `ticks`.
    [[nodiscard]] bool held_for(Pad keys, std::size_t ticks) const;
    /// Whether one of `keys` has a still-valid press within the last `ticks`. If so, all such presses are used up.
    bool take_press(Pad keys, std::size_t ticks);

    friend bool operator==(const VirtualController&, const VirtualController&) = default;

    // The rest is no promise to users.
    /// Uses up every press except those of the last `ticks`, which may be any number.
    void invalidate_before(std::size_t ticks);
    /// Whether `update` can lead to this state. It is false only for a controller from a damaged file.
    [[nodiscard]] bool consistent() const;

private:
    /// The index of the oldest of the last `ticks` frames.
    [[nodiscard]] std::size_t first_within(std::size_t ticks) const;

    History history_;
    /// The latest directions before cleaning, which tell which of two opposites was pressed later.
    Pad raw_directions_;

    friend REPRISE_FIELDS(VirtualController, history_, raw_directions_);
};

} // namespace reprise::input

REPRISE_DETAIL_COMPILED_TYPE(reprise::input::VirtualController);
