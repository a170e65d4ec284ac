#include <reprise/core/math.hpp>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/elementary.hpp"

namespace reprise {
namespace {

// The series work on unsigned Q2.62 numbers, so that the only error to speak of is the final rounding to Q32.32.
using Precise = std::uint64_t;
constexpr Precise precise_one = Precise{1} << 62;
constexpr Precise precise_pi = 0xc90fdaa22168c235;
constexpr int precise_extra_bits = 62 - Fixed::fraction_bits;

Precise precise_product(Precise a, Precise b) {
    const detail::Wide product = detail::wide_multiply(a, b);
    return (product.high << 2) | (product.low >> 62);
}

Precise precise_quotient(std::uint64_t dividend, std::uint64_t divisor) {
    return detail::wide_divide(detail::wide_multiply(dividend, precise_one), divisor);
}

Fixed from_precise(Precise size, bool negative) {
    return Fixed::from_raw(detail::with_sign(((size >> (precise_extra_bits - 1)) + 1) / 2, negative));
}

// x * (c[0] - c[1] x^2 + c[2] x^4 - ...), for terms that shrink, so that no partial sum is negative.
template <std::size_t Count>
Precise alternating_series(Precise x, const std::array<Precise, Count>& coefficients) {
    const Precise square = precise_product(x, x);
    Precise sum = 0;
    for (std::size_t term = Count; term-- > 0;)
        sum = coefficients[term] - precise_product(square, sum);
    return precise_product(x, sum);
}

constexpr auto sine_coefficients = [] {
    std::array<Precise, 10> inverse_factorials{precise_one};
    for (std::size_t term = 1; term < inverse_factorials.size(); ++term)
        inverse_factorials[term] = inverse_factorials[term - 1] / (2 * term * (2 * term + 1));
    return inverse_factorials;
}();

constexpr auto arc_tangent_coefficients = [] {
    std::array<Precise, 15> inverse_odds{};
    for (std::size_t term = 0; term < inverse_odds.size(); ++term)
        inverse_odds[term] = precise_one / (2 * term + 1);
    return inverse_odds;
}();

// An angle in 2^-64 of a turn, so that whole turns wrap away.
using Phase = std::uint64_t;
constexpr Phase quarter_turn = Phase{1} << 62;
constexpr Phase half_turn = Phase{1} << 63;

Phase phase_of(Fixed angle) {
    constexpr detail::Wide turns_per_radian{0x28be60db9391054a, 0x7f09d5f47d4d3770}; // 2^128 / (2 pi)
    const std::uint64_t size = detail::magnitude(angle.raw());
    const detail::Wide turns = detail::wide_multiply(size, turns_per_radian.high) +
                               detail::Wide{0, detail::wide_multiply(size, turns_per_radian.low).high};
    const Phase phase = (turns.high << 32) | (turns.low >> 32);
    return angle < 0 ? 0 - phase : phase;
}

Precise sine_size(Phase phase) {
    phase %= half_turn;
    return alternating_series(precise_product(std::min(phase, half_turn - phase), precise_pi / 2), sine_coefficients);
}

Fixed sine_of(Phase phase) {
    return from_precise(sine_size(phase), phase >= half_turn);
}

// The angle of (x, y) in the first quadrant. They are not both zero.
Precise quadrant_angle(std::uint64_t y, std::uint64_t x) {
    const Precise slope = precise_quotient(std::min(x, y), std::max(x, y));
    // The series is slow near 1, so steeper slopes are measured back from the diagonal.
    const bool steep = slope > precise_one / 12 * 5;
    const Precise part = alternating_series(steep ? precise_quotient(precise_one - slope, precise_one + slope) : slope,
                                            arc_tangent_coefficients);
    const Precise angle = steep ? precise_pi / 4 - part : part;
    return y > x ? precise_pi / 2 - angle : angle;
}

Precise arc_sine_size(Fixed x) {
    const Precise sine = detail::magnitude(clamp(x, -1, 1).raw()) << precise_extra_bits;
    return quadrant_angle(sine, detail::wide_sqrt(detail::wide_multiply(precise_one - sine, precise_one + sine)));
}

detail::LongFloat lengthened(Fixed x) {
    return detail::LongFloat::scaled(detail::magnitude(x.raw()), -Fixed::fraction_bits, x < 0);
}

Fixed nearest_fixed(detail::LongFloat x, const char* operation) {
    const std::uint64_t size = x.exponent < 32 ? x.rounded_to(-Fixed::fraction_bits) : UINT64_MAX;
    if (detail::fits_with_sign(size, x.negative))
        return Fixed::from_raw(detail::with_sign(size, x.negative));
    detail::report_overflow(operation);
    return x.negative ? Fixed::lowest() : Fixed::highest();
}

template <auto Logarithm>
Fixed fixed_logarithm(Fixed x) {
    return x > 0 ? nearest_fixed(*Logarithm(lengthened(x)), "a logarithm") : Fixed::lowest();
}

} // namespace

// Floating point only saves steps: the integers at the end make the result exact, however it rounded.
std::uint64_t detail::wide_sqrt(Wide value) {
    const double estimate = std::sqrt(static_cast<double>(value.high) * 0x1p64 + static_cast<double>(value.low));
    auto root = static_cast<std::uint64_t>(estimate);
    if (value.high >> 16 != 0) {
        // From 2^80 on, the estimate can be far off, so one step of Newton's method adds excess / (2 * root). The
        // excess is shifted down by 20 bits to fit 64, hence the factor 2^19. The bias makes truncation round down.
        constexpr std::int64_t bias = 1 << 16;
        const Wide excess = value - wide_multiply(root, root);
        const auto upper_bits = static_cast<std::int64_t>(excess.high << 44 | excess.low >> 20);
        root += static_cast<std::int64_t>(static_cast<double>(upper_bits) * (0x1p19 / estimate) + bias) - bias;
    }
    while (wide_multiply(root, root) > value)
        --root;
    while (wide_multiply(root + 1, root + 1) <= value)
        ++root;
    return root;
}

Fixed sqrt(Fixed x) {
    const std::uint64_t size = detail::magnitude(max(x, 0).raw());
    return Fixed::from_raw(static_cast<std::int64_t>(detail::wide_sqrt({size >> 32, size << 32})));
}

Fixed sin(Fixed angle) {
    return sine_of(phase_of(angle));
}

Fixed cos(Fixed angle) {
    return sine_of(phase_of(angle) + quarter_turn);
}

Fixed tan(Fixed angle) {
    const Phase phase = phase_of(angle);
    const bool negative = phase % half_turn > quarter_turn;
    const Precise sine = sine_size(phase);
    const Precise cosine = sine_size(phase + quarter_turn);
    if ((sine >> 31) >= cosine)
        return negative ? -Fixed::highest() : Fixed::highest();
    const detail::Wide scaled = detail::Wide{sine >> 32, sine << 32} + detail::Wide{0, cosine / 2};
    return Fixed::from_raw(detail::with_sign(detail::wide_divide(scaled, cosine), negative));
}

Fixed asin(Fixed x) {
    return from_precise(arc_sine_size(x), x < 0);
}

Fixed acos(Fixed x) {
    const Precise size = arc_sine_size(x);
    return from_precise(x < 0 ? precise_pi / 2 + size : precise_pi / 2 - size, false);
}

Fixed atan(Fixed x) {
    return atan2(x, 1);
}

Fixed atan2(Fixed y, Fixed x) {
    if (x == 0 && y == 0)
        return 0;
    const Precise angle = quadrant_angle(detail::magnitude(y.raw()), detail::magnitude(x.raw()));
    return from_precise(x < 0 ? precise_pi - angle : angle, y < 0);
}

Fixed exp(Fixed x) {
    return nearest_fixed(detail::elementary::exponential(lengthened(x)), "exp");
}

Fixed exp2(Fixed x) {
    return nearest_fixed(detail::elementary::power_of_two(lengthened(x)), "exp2");
}

Fixed log(Fixed x) {
    return fixed_logarithm<detail::elementary::logarithm>(x);
}

Fixed log2(Fixed x) {
    return fixed_logarithm<detail::elementary::binary_logarithm>(x);
}

Fixed log10(Fixed x) {
    return fixed_logarithm<detail::elementary::decimal_logarithm>(x);
}

Fixed pow(Fixed base, Fixed exponent) {
    const detail::elementary::Outcome result = detail::elementary::power(lengthened(base), lengthened(exponent));
    return !result || (base == 0 && exponent < 0) ? 0 : nearest_fixed(*result, "pow");
}

} // namespace reprise
