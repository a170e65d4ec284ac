#pragma once

#include <bit>
#include <compare>
#include <cstdint>
#include <type_traits>

// 128-bit arithmetic under Fixed. Each operation that uses the compiler's own 128-bit type has a portable twin.
namespace reprise::detail {

/// An unsigned 128-bit integer that wraps.
struct Wide {
    std::uint64_t high = 0;
    std::uint64_t low = 0;

    friend constexpr std::strong_ordering operator<=>(const Wide&, const Wide&) = default;
    friend constexpr Wide operator+(Wide a, Wide b) {
        const std::uint64_t sum = a.low + b.low;
        return {a.high + b.high + (sum < a.low ? 1 : 0), sum};
    }
    friend constexpr Wide operator-(Wide a, Wide b) {
        return {a.high - b.high - (a.low < b.low ? 1 : 0), a.low - b.low};
    }
};

/// Within a step, makes it a fault that `operation` overflowed. Elsewhere it does nothing.
#ifdef __GNUC__
[[gnu::cold]]
#endif
void report_overflow(const char* operation);

constexpr void check_overflow(bool overflowed, const char* operation) {
    if (overflowed && !std::is_constant_evaluated()) [[unlikely]]
        report_overflow(operation);
}

constexpr std::uint64_t magnitude(std::int64_t value) {
    return value < 0 ? 0 - static_cast<std::uint64_t>(value) : static_cast<std::uint64_t>(value);
}

constexpr std::int64_t with_sign(std::uint64_t size, bool negative) {
    return static_cast<std::int64_t>(negative ? 0 - size : size);
}

/// Whether a number of this magnitude and sign fits in `std::int64_t`.
constexpr bool fits_with_sign(std::uint64_t size, bool negative) {
    return size <= std::uint64_t{INT64_MAX} + (negative ? 1 : 0);
}

// A sum has overflowed if its sign differs from that of both operands. A difference has overflowed if the operands'
// signs differ, and its own differs from the first operand's.
constexpr bool sum_overflows(std::int64_t a, std::int64_t b) {
    const auto sum = static_cast<std::int64_t>(static_cast<std::uint64_t>(a) + static_cast<std::uint64_t>(b));
    return ((a ^ sum) & (b ^ sum)) < 0;
}

constexpr bool difference_overflows(std::int64_t a, std::int64_t b) {
    const auto difference = static_cast<std::int64_t>(static_cast<std::uint64_t>(a) - static_cast<std::uint64_t>(b));
    return ((a ^ b) & (a ^ difference)) < 0;
}

constexpr Wide portable_multiply(std::uint64_t a, std::uint64_t b) {
    constexpr std::uint64_t half = 0xffffffff;
    const std::uint64_t lowest = (a & half) * (b & half);
    const std::uint64_t first = (a >> 32) * (b & half) + (lowest >> 32);
    const std::uint64_t second = (a & half) * (b >> 32) + (first & half);
    return {(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32), (second << 32) | (lowest & half)};
}

/// Long division in two digits of 32 bits (Knuth's algorithm D). The divisor is shifted until its top bit is set, so
/// that a digit estimated from its upper half is at most 2 too large. The inner loop corrects the estimate.
constexpr std::uint64_t portable_divide(Wide dividend, std::uint64_t divisor) {
    constexpr std::uint64_t half = 0xffffffff;
    if (dividend.high == 0)
        return dividend.low / divisor;
    const int shift = std::countl_zero(divisor);
    std::uint64_t rest = (dividend.high % divisor) << shift | dividend.low >> 1 >> (63 - shift);
    const std::uint64_t low = dividend.low << shift;
    divisor <<= shift;
    std::uint64_t quotient = 0;
    for (int place = 32; place >= 0; place -= 32) {
        const std::uint64_t next = low >> place & half;
        std::uint64_t digit = rest / (divisor >> 32);
        const Wide whole{rest >> 32, rest << 32 | next};
        while (portable_multiply(digit, divisor) > whole)
            --digit;
        rest = whole.low - digit * divisor;
        quotient = quotient << 32 | digit;
    }
    return quotient;
}

constexpr std::int64_t portable_fixed_product(std::int64_t a, std::int64_t b) {
    const Wide product = portable_multiply(magnitude(a), magnitude(b));
    const std::uint64_t size = (product.high << 32) | (product.low >> 32);
    const bool negative = (a < 0) != (b < 0);
    check_overflow(product.high >> 32 != 0 || !fits_with_sign(size, negative), "a Fixed product");
    return with_sign(size, negative);
}

#ifdef __SIZEOF_INT128__
constexpr Wide wide_multiply(std::uint64_t a, std::uint64_t b) {
    const __uint128_t product = static_cast<__uint128_t>(a) * b;
    return {static_cast<std::uint64_t>(product >> 64), static_cast<std::uint64_t>(product)};
}

constexpr std::int64_t fixed_product(std::int64_t a, std::int64_t b) {
    const __int128_t product = static_cast<__int128_t>(a) * b;
    // A shift alone would round negative products down rather than toward zero.
    const __int128_t rounded = product + ((product >> 127) & 0xffffffff);
    const auto high = static_cast<std::int64_t>(rounded >> 64);
    check_overflow(high != static_cast<std::int32_t>(high), "a Fixed product");
    return static_cast<std::int64_t>(rounded >> 32);
}
#else
constexpr Wide wide_multiply(std::uint64_t a, std::uint64_t b) {
    return portable_multiply(a, b);
}

constexpr std::int64_t fixed_product(std::int64_t a, std::int64_t b) {
    return portable_fixed_product(a, b);
}
#endif

/// The low 64 bits of the quotient. The divisor is not zero.
constexpr std::uint64_t wide_divide(Wide dividend, std::uint64_t divisor) {
    // clang-cl has the 128-bit type, but divides it with a function that Microsoft's runtime lacks.
#if defined(__SIZEOF_INT128__) && !defined(_MSC_VER)
    return static_cast<std::uint64_t>(((static_cast<__uint128_t>(dividend.high) << 64) | dividend.low) / divisor);
#else
    return portable_divide(dividend, divisor);
#endif
}

constexpr Wide wide_square(std::int64_t value) {
    return wide_multiply(magnitude(value), magnitude(value));
}

/// a * b / divisor with no overflow on the way, truncated toward zero; 0 if the divisor is 0.
constexpr std::int64_t multiply_divide(std::int64_t a, std::int64_t b, std::int64_t divisor) {
    if (divisor == 0)
        return 0;
    const Wide product = wide_multiply(magnitude(a), magnitude(b));
    const std::uint64_t size = wide_divide(product, magnitude(divisor));
    const bool negative = ((a < 0) != (b < 0)) != (divisor < 0);
    check_overflow(product.high >= magnitude(divisor) || !fits_with_sign(size, negative), "a Fixed quotient");
    return with_sign(size, negative);
}

/// The square root, rounded down, of at most three squares of 64-bit signed numbers added up.
[[nodiscard]] std::uint64_t wide_sqrt(Wide value);

} // namespace reprise::detail
