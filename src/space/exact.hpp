#pragma once

#include <array>
#include <bit>

#include "space/arithmetic.hpp"

// Products of coordinates, in steps and without rounding. A `detail::Wide` here is signed, in two's complement, unless
// a function says otherwise. Everything wraps, so numbers that are too large give wrong results but no undefined ones.
namespace reprise::space {

#ifdef __SIZEOF_INT128__
// Compilers do far better with their own type, so a sum of two products stays in it.
REPRISE_SPACE_INLINE constexpr __uint128_t product_of(Fixed a, Fixed b) {
    return static_cast<__uint128_t>(static_cast<__int128_t>(a.raw()) * b.raw());
}

REPRISE_SPACE_INLINE constexpr detail::Wide to_wide(__uint128_t value) {
    return {static_cast<std::uint64_t>(value >> 64), static_cast<std::uint64_t>(value)};
}
#else
constexpr detail::Wide product_of(Fixed a, Fixed b) {
    const detail::Wide size = detail::wide_multiply(detail::magnitude(a.raw()), detail::magnitude(b.raw()));
    return (a < 0) != (b < 0) ? detail::Wide{} - size : size;
}

constexpr detail::Wide to_wide(detail::Wide value) {
    return value;
}
#endif

REPRISE_SPACE_INLINE constexpr detail::Wide exact_product(Fixed a, Fixed b) {
    return to_wide(product_of(a, b));
}

REPRISE_SPACE_INLINE constexpr detail::Wide exact_cross(Vec2 a, Vec2 b) {
    return to_wide(product_of(a.x, b.y) - product_of(a.y, b.x));
}

REPRISE_SPACE_INLINE constexpr detail::Wide exact_dot(Vec2 a, Vec2 b) {
    return to_wide(product_of(a.x, b.x) + product_of(a.y, b.y));
}

REPRISE_SPACE_INLINE constexpr bool is_negative(detail::Wide value) {
    return static_cast<std::int64_t>(value.high) < 0;
}

/// -1, 0 or 1.
REPRISE_SPACE_INLINE constexpr int sign_of(detail::Wide value) {
    return (is_negative(value) ? -1 : 0) | ((value.high | value.low) != 0 ? 1 : 0);
}

REPRISE_SPACE_INLINE constexpr detail::Wide size_of(detail::Wide value) {
    return is_negative(value) ? detail::Wide{} - value : value;
}

/// Whether a direction is in the second half of a turn that starts along +x.
REPRISE_SPACE_INLINE constexpr bool points_down(Vec2 direction) {
    return (direction.y != 0 ? direction.y : direction.x) < 0;
}

/// An unsigned 256-bit integer, for the squares of those products.
struct Wider {
    detail::Wide high;
    detail::Wide low;

    friend constexpr std::strong_ordering operator<=>(const Wider&, const Wider&) = default;
    friend constexpr Wider operator-(const Wider& a, const Wider& b) {
        return {a.high - b.high - detail::Wide{0, a.low < b.low ? 1U : 0U}, a.low - b.low};
    }
};

/// The product of two unsigned numbers.
REPRISE_SPACE_INLINE constexpr Wider wider_product(detail::Wide a, detail::Wide b) {
    using detail::Wide;
    const Wide lowest = detail::wide_multiply(a.low, b.low);
    const Wide first = detail::wide_multiply(a.high, b.low) + Wide{0, lowest.high};
    const Wide second = detail::wide_multiply(a.low, b.high) + Wide{0, first.low};
    return {detail::wide_multiply(a.high, b.high) + Wide{0, first.high} + Wide{0, second.high},
            {second.low, lowest.low}};
}

constexpr Wider wider_square(detail::Wide value) {
    return wider_product(size_of(value), size_of(value));
}

/// How many bits an unsigned number needs.
constexpr int bits_in(detail::Wide value) {
    return value.high != 0 ? 128 - std::countl_zero(value.high) : 64 - std::countl_zero(value.low);
}

/// The low 128 bits of `value` shifted down by 0 to 191 bits.
constexpr detail::Wide shifted_down(const Wider& value, int shift) {
    const std::array words{value.low.low, value.low.high, value.high.low, value.high.high, std::uint64_t{0}};
    const auto word = [&](int index) {
        return words[index] >> shift % 64 | words[index + 1] << 1 << (63 - shift % 64);
    };
    return {word(shift / 64 + 1), word(shift / 64)};
}

/// The square root, rounded down to its first 63 bits.
inline detail::Wide wider_sqrt(const Wider& value) {
    const int bits = value.high != detail::Wide{} ? 128 + bits_in(value.high) : bits_in(value.low);
    const int shift = bits > 126 ? (bits - 125) / 2 : 0;
    const std::uint64_t root = detail::wide_sqrt(shifted_down(value, 2 * shift));
    return shifted_down({{0, root}, {}}, 128 - shift);
}

/// `factor * numerator / denominator` for unsigned numbers, rounded down. It is UINT64_MAX from 2^63 on.
constexpr std::uint64_t scaled_ratio(std::uint64_t factor, detail::Wide numerator, detail::Wide denominator) {
    const Wider whole = wider_product(numerator, {0, factor});
    if (whole >= wider_product(denominator, {0, std::uint64_t{1} << 63}))
        return UINT64_MAX;
    // Dividing by the denominator's first 64 bits gives at most 1 too much.
    const int shift = 64 - std::countl_zero(denominator.high);
    const std::uint64_t ratio =
        detail::wide_divide(shifted_down(whole, shift), shifted_down({{}, denominator}, shift).low);
    return wider_product(denominator, {0, ratio}) > whole ? ratio - 1 : ratio;
}

} // namespace reprise::space
