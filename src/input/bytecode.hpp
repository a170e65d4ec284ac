#pragma once

#include <compare>
#include <cstdint>
#include <span>

#include <reprise/input/controller.hpp>

#include "input/vocabulary.hpp"

namespace reprise::input::detail {

/// All that a term can ask about, one bit each: the buttons at their places in a pad, then the stick's position as it
/// is on the screen, then its position as the player saw it on that tick.
using Signals = std::uint64_t;
inline constexpr unsigned pad_bits = 32;
inline constexpr unsigned absolute_shift = pad_bits;
inline constexpr unsigned relative_shift = 48;

/// The machine has one register, a truth value. Jumps go only forward, so every program ends.
enum class Op : std::uint8_t {
    press,         ///< One of `signals` began on this tick.
    release,       ///< One of `signals` ended on this tick.
    hold,          ///< One of `signals` is on.
    charged,       ///< Timer `operand` had counted at least `ticks` by the tick before.
    chord,         ///< The `operand` members that follow were pressed within `ticks`; `signals` is their union.
    member,        ///< Data: the buttons in `signals` can fill one place in a chord.
    negate,        ///< Inverts the register.
    skip_if_false, ///< Skips `operand` instructions.
    skip_if_true,  ///< Skips `operand` instructions.
    end,           ///< The register is the answer.
};

struct Instruction {
    Op op = Op::end;
    std::uint16_t ticks = 0;
    std::uint32_t operand = 0;
    Signals signals = 0;

    friend auto operator<=>(const Instruction&, const Instruction&) = default;
};

/// One tick, as the bytecode sees it.
struct TickSignals {
    Signals held = 0;
    Signals pressed = 0;
    Signals released = 0;
    /// For each timer, for how many ticks in a row one of its signals was on, up to the tick before.
    const std::uint16_t* holds = nullptr;
    /// The stick's position on the tick before, times nine, plus its position now.
    unsigned movement = 0;
};

/// The most that a timer counts.
inline constexpr std::uint16_t longest_hold = 0xFFFF;

[[nodiscard]] inline TickSignals signals_of_tick(const Frame& before, const Frame& now, const std::uint16_t* holds) {
    const auto stick_signals = [](int position, Facing facing) {
        const auto absolute = static_cast<Positions>(1U << position);
        const Positions relative = facing == Facing::left ? mirror(absolute) : absolute;
        return (Signals{absolute} << absolute_shift) | (Signals{relative} << relative_shift);
    };
    const int from = position_of(before.held());
    const int to = position_of(now.held());
    const Signals stick = stick_signals(to, now.facing());
    return {(now.held() & keys::buttons).bits | stick, (now.pressed() & keys::buttons).bits | (from != to ? stick : 0),
            (now.released() & keys::buttons).bits | (from != to ? stick_signals(from, before.facing()) : 0), holds,
            static_cast<unsigned>(from * position_count + to)};
}

/// The code of all conditions, and the timers that they read.
struct Bytecode {
    std::vector<Instruction> instructions;
    /// What each timer watches.
    std::vector<Signals> timers;
    /// The timer of each button that is part of a chord, by its bit.
    std::array<std::uint8_t, pad_bits> button_timers{};

    /// Runs the code that starts at `address`.
    [[nodiscard]] bool evaluate(std::uint32_t address, const TickSignals& signals) const;
    /// Sets `holds` as they are before tick 0, when the stick has always been neutral.
    void start_timers(std::uint16_t* holds) const;
    /// Counts the tick on which `held` are on.
    void advance_timers(Signals held, std::uint16_t* holds) const;
};

/// Whether each of `members` can be given a button of its own out of `buttons`.
[[nodiscard]] bool can_fill_chord(std::span<const Instruction> members, Signals buttons);

/// Such as `LP|MP` or `down|down-left`; relative positions are named as commands name them.
[[nodiscard]] std::string signal_names(Signals signals, std::span<const std::string> buttons);

} // namespace reprise::input::detail
