#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <reprise/core/diagnostics.hpp>
#include <reprise/core/fields.hpp>

namespace reprise::input {

/// How many buttons a pad can have.
inline constexpr std::size_t max_buttons = 24;

/// A set of keys: up, down, left and right in bits 0 to 3, then the buttons. Put one in a game's tick input.
struct Pad {
    std::uint32_t bits = 0;

    /// Whether every key of `keys` is in this set.
    [[nodiscard]] constexpr bool all(Pad keys) const { return (bits & keys.bits) == keys.bits; }
    /// Whether some key of `keys` is in this set.
    [[nodiscard]] constexpr bool any(Pad keys) const { return (bits & keys.bits) != 0; }
    /// The same keys with left (4) and right (8) exchanged.
    [[nodiscard]] constexpr Pad mirrored() const { return {(bits & ~12U) | ((bits & 4U) << 1U) | ((bits & 8U) >> 1U)}; }

    /// The operations on sets. The complement holds only bits that are keys.
    constexpr Pad& operator|=(Pad other) { return *this = *this | other; }
    constexpr Pad& operator&=(Pad other) { return *this = *this & other; }
    friend constexpr Pad operator|(Pad a, Pad b) { return {a.bits | b.bits}; }
    friend constexpr Pad operator&(Pad a, Pad b) { return {a.bits & b.bits}; }
    friend constexpr Pad operator^(Pad a, Pad b) { return {a.bits ^ b.bits}; }
    friend constexpr Pad operator~(Pad a) { return {~a.bits & 0x0FFFFFFFU}; }
    friend constexpr bool operator==(Pad, Pad) = default;
};
REPRISE_FIELDS(Pad, bits);

/// The button at `index` in a game's list of button names. Precondition: `index < max_buttons`.
[[nodiscard]] constexpr Pad button(std::size_t index) {
    REPRISE_EXPECTS_OR_FAULT(index < max_buttons, "a pad has 24 buttons");
    return {16U << index};
}

/// Named sets of keys. Directions are absolute; the named buttons are those of `default_buttons`.
namespace keys {
inline constexpr Pad none{};
inline constexpr Pad up{1}, down{2}, left{4}, right{8};
inline constexpr Pad up_left = up | left, up_right = up | right, down_left = down | left, down_right = down | right;
inline constexpr Pad directions = up | down | left | right;
inline constexpr Pad buttons = ~directions;
inline constexpr Pad lp = button(0), mp = button(1), hp = button(2), lk = button(3), mk = button(4), hk = button(5);
inline constexpr Pad start = button(6), select = button(7), misc1 = button(8), misc2 = button(9);
inline constexpr Pad punches = lp | mp | hp, kicks = lk | mk | hk;
} // namespace keys

/// `LP MP HP LK MK HK START SELECT MISC1 MISC2`.
[[nodiscard]] std::vector<std::string> default_buttons();

/// Which way a player faces.
enum class Facing : std::uint8_t { right, left };
REPRISE_ENUM(Facing, right, left);

/// What the stick does while opposite directions are held.
enum class Socd : std::uint8_t {
    neutral, ///< They cancel.
    up,      ///< Up beats down; left and right cancel.
    last,    ///< The one pressed later wins.
    first,   ///< The one pressed earlier wins.
};
REPRISE_ENUM(Socd, neutral, up, last, first);

/// An analog stick as one of eight equal sectors, or no key within `dead_zone` of the centre. `x` grows to the right
/// and `y` upwards, in any unit. The arithmetic is exact, so every machine agrees.
[[nodiscard]] Pad from_analog(std::int32_t x, std::int32_t y, std::uint32_t dead_zone);

} // namespace reprise::input

REPRISE_DETAIL_COMPILED_TYPE(reprise::input::Pad);
REPRISE_DETAIL_COMPILED_TYPE(reprise::input::Facing);
