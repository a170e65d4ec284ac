#pragma once

#include <bit>
#include <cstdint>
#include <utility>

#include <reprise/core/detail/wide.hpp>

namespace reprise::detail {

/// `value` / 2^`bits`, truncated. `bits` is not negative.
constexpr Wide shifted_down(Wide value, int bits) {
    if (bits >= 64)
        return {0, bits < 128 ? value.high >> (bits - 64) : 0};
    return {value.high >> bits, value.low >> bits | value.high << 1 << (63 - bits)};
}

/// A floating-point number of 64 binary digits, in integers alone, so that no compiler, CPU or rounding mode can change
/// a result. It holds any `float`, `double` or `Fixed` exactly, with 11 digits more than a `double`. Arithmetic
/// truncates. Infinity is merely a number so large that it rounds to infinity, also after a few operations.
struct LongFloat {
    static constexpr int zero_exponent = -(1 << 28);
    static constexpr int infinite_exponent = 1 << 20;

    std::uint64_t digits = 0;     ///< The top bit is set, unless the number is zero.
    int exponent = zero_exponent; ///< Of that bit.
    bool negative = false;

    /// `size` * 2^`power`.
    static constexpr LongFloat scaled(std::uint64_t size, int power, bool is_negative = false) {
        if (size == 0)
            return {0, zero_exponent, is_negative};
        const int unused = std::countl_zero(size);
        return {size << unused, power + 63 - unused, is_negative};
    }
    static constexpr LongFloat scaled(Wide size, int power, bool is_negative) {
        const int excess = 64 - std::countl_zero(size.high);
        return scaled(shifted_down(size, excess).low, power + excess, is_negative);
    }
    static constexpr LongFloat whole(std::int64_t number) { return scaled(magnitude(number), 0, number < 0); }
    static constexpr LongFloat infinity(bool is_negative = false) { return scaled(1, infinite_exponent, is_negative); }

    [[nodiscard]] constexpr bool is_zero() const { return digits == 0; }
    [[nodiscard]] constexpr bool is_infinite() const { return exponent >= infinite_exponent; }
    [[nodiscard]] constexpr bool is_whole() const {
        return is_zero() || exponent >= 63 || (exponent >= 0 && digits << 1 << exponent == 0);
    }
    [[nodiscard]] constexpr bool is_odd() const {
        return exponent >= 0 && exponent <= 63 && digits << exponent == std::uint64_t{1} << 63;
    }
    /// Whether its magnitude is below the other's.
    [[nodiscard]] constexpr bool is_smaller_than(LongFloat other) const {
        return exponent != other.exponent ? exponent < other.exponent : digits < other.digits;
    }

    [[nodiscard]] constexpr LongFloat with_sign(bool is_negative) const { return {digits, exponent, is_negative}; }
    [[nodiscard]] constexpr LongFloat times_two_to(int power) const {
        return {digits, is_zero() ? exponent : exponent + power, negative};
    }
    /// Its magnitude as the nearest multiple of 2^`power`, halves to even. Precondition: it is below 2^(64 + `power`).
    [[nodiscard]] constexpr std::uint64_t rounded_to(int power) const {
        constexpr std::uint64_t half = std::uint64_t{1} << 63;
        const Wide parts = shifted_down({digits, 0}, 63 - exponent + power);
        return parts.high + (parts.low > half || (parts.low == half && parts.high % 2 == 1) ? 1 : 0);
    }

    constexpr LongFloat operator-() const { return with_sign(!negative); }
    friend constexpr LongFloat operator+(LongFloat a, LongFloat b) {
        if (a.is_smaller_than(b))
            std::swap(a, b);
        const Wide large = shifted_down({a.digits, 0}, 1);
        const Wide slight = shifted_down({b.digits, 0}, 1 + a.exponent - b.exponent);
        const Wide sum = a.negative == b.negative ? large + slight : large - slight;
        return scaled(sum, a.exponent - 126, a.negative && sum != Wide{});
    }
    friend constexpr LongFloat operator-(LongFloat a, LongFloat b) { return a + -b; }
    friend constexpr LongFloat operator*(LongFloat a, LongFloat b) {
        return scaled(wide_multiply(a.digits, b.digits), a.exponent + b.exponent - 126, a.negative != b.negative);
    }
    /// Anything divided by zero is infinite.
    friend constexpr LongFloat operator/(LongFloat a, LongFloat b) {
        if (b.is_zero())
            return infinity(a.negative != b.negative);
        const int shift = a.digits < b.digits ? 0 : 1;
        return scaled(wide_divide(shifted_down({a.digits, 0}, shift), b.digits), a.exponent - b.exponent - 64 + shift,
                      a.negative != b.negative);
    }
};

} // namespace reprise::detail
