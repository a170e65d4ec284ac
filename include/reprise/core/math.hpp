#pragma once

#include <reprise/core/exact.hpp>
#include <reprise/core/fixed.hpp>

// Every function here uses integers only and is defined for every argument. A "step" is 2^-32; angles are radians.
namespace reprise {

/// The nearest value to pi.
inline constexpr Fixed pi = 3.14159265358979324_fx;
/// The nearest value to a quarter turn.
inline constexpr Fixed half_pi = 1.57079632679489662_fx;
/// The nearest value to a whole turn.
inline constexpr Fixed two_pi = 6.28318530717958648_fx;

/// The absolute value of `x`. `Fixed::lowest()` wraps to itself.
[[nodiscard]] constexpr Fixed abs(Fixed x) {
    return x < 0 ? -x : x;
}

/// -1, 0 or 1.
[[nodiscard]] constexpr int sign(Fixed x) {
    return (x > 0 ? 1 : 0) - (x < 0 ? 1 : 0);
}

// Parentheses around `min` and `max` keep the macros of <windows.h> from replacing them.

/// The lesser of the two.
[[nodiscard]] constexpr Fixed(min)(Fixed a, Fixed b) {
    return b < a ? b : a;
}

/// The greater of the two.
[[nodiscard]] constexpr Fixed(max)(Fixed a, Fixed b) {
    return a < b ? b : a;
}

/// `x` held between `low` and `high`. If `low` is above `high`, it returns `high`.
[[nodiscard]] constexpr Fixed clamp(Fixed x, Fixed low, Fixed high) {
    return (min)((max)(x, low), high);
}

/// Exactly `from` at `t` = 0 and exactly `to` at 1; `t` is not clamped. Only the result has to be in range.
[[nodiscard]] constexpr Fixed lerp(Fixed from, Fixed to, Fixed t) {
    // The distance between any two values fits in 64 bits without a sign.
    const auto distance = [](Fixed low, Fixed high) { return static_cast<std::uint64_t>((high - low).raw()); };
    const detail::Wide product =
        detail::wide_multiply(distance((min)(from, to), (max)(from, to)), detail::magnitude(t.raw()));
    const std::uint64_t part = product.high << 32 | product.low >> 32;
    const bool falls = (to < from) != (t < 0);
    const std::uint64_t room = falls ? distance(Fixed::lowest(), from) : distance(from, Fixed::highest());
    detail::check_overflow(product.high >> 32 != 0 || part > room, "lerp");
    return from + Fixed::from_raw(detail::with_sign(part, falls));
}

/// The greatest whole number not above `x`.
[[nodiscard]] constexpr Fixed floor(Fixed x) {
    return x.raw() >> Fixed::fraction_bits;
}

/// The least whole number not below `x`.
[[nodiscard]] constexpr Fixed ceil(Fixed x) {
    return (x.raw() >> Fixed::fraction_bits) + (x != floor(x) ? 1 : 0);
}

/// The nearest whole number; halves go away from zero.
[[nodiscard]] constexpr Fixed round(Fixed x) {
    const std::uint64_t halves = detail::magnitude(x.raw()) >> (Fixed::fraction_bits - 1);
    return detail::with_sign((halves + 1) / 2, x < 0);
}

/// `from` moved by at most `step` toward `to`, never past it. A negative step counts as 0.
[[nodiscard]] constexpr Fixed move_toward(Fixed from, Fixed to, Fixed step) {
    step = (max)(step, 0);
    const Fixed gap = (max)(from, to) - (min)(from, to);
    if (gap >= 0 && gap <= step) // A gap that wrapped is longer than any step.
        return to;
    return from < to ? from + step : from - step;
}

/// An angle in degrees as radians.
[[nodiscard]] constexpr Fixed radians(Fixed angle) {
    return Fixed::from_raw(detail::multiply_divide(angle.raw(), pi.raw(), Fixed(180).raw()));
}

/// An angle in radians as degrees.
[[nodiscard]] constexpr Fixed degrees(Fixed angle) {
    return Fixed::from_raw(detail::multiply_divide(angle.raw(), Fixed(180).raw(), pi.raw()));
}

/// The square root, rounded down to a step; 0 for a negative number.
[[nodiscard]] Fixed sqrt(Fixed x);

/// The sine, within 0.51 steps for any angle.
[[nodiscard]] Fixed sin(Fixed angle);

/// The cosine, within 0.51 steps for any angle.
[[nodiscard]] Fixed cos(Fixed angle);

/// The tangent, within one step while the result's magnitude is below 1000. It saturates near a pole.
[[nodiscard]] Fixed tan(Fixed angle);

/// The arc sine of `x` clamped to [-1, 1], within 0.51 steps.
[[nodiscard]] Fixed asin(Fixed x);

/// The arc cosine of `x` clamped to [-1, 1], within 0.51 steps.
[[nodiscard]] Fixed acos(Fixed x);

/// The arc tangent, within 0.51 steps.
[[nodiscard]] Fixed atan(Fixed x);

/// The angle of the point (x, y) in [-pi, pi], within 0.51 steps; 0 for the origin.
[[nodiscard]] Fixed atan2(Fixed y, Fixed x);

/// e to the power of `x`, within 0.51 steps and 2^-58 of the result. A result that is too large saturates, and within a
/// world's step is a fault.
[[nodiscard]] Fixed exp(Fixed x);

/// 2 to the power of `x`, as `exp`.
[[nodiscard]] Fixed exp2(Fixed x);

/// The natural logarithm, within 0.51 steps; `Fixed::lowest()` unless `x` is above 0.
[[nodiscard]] Fixed log(Fixed x);

/// The logarithm to base 2, as `log`.
[[nodiscard]] Fixed log2(Fixed x);

/// The logarithm to base 10, as `log`.
[[nodiscard]] Fixed log10(Fixed x);

/// `base` to the power of `exponent`, within 0.51 steps and 2^-55 of the result, and exact for whole numbers. It
/// overflows as `exp` does. It is 0 for a negative base with a fractional exponent, and for 0 with a negative one.
[[nodiscard]] Fixed pow(Fixed base, Fixed exponent);

} // namespace reprise
