#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <type_traits>

#include <reprise/core/detail/decimal.hpp>
#include <reprise/core/detail/wide.hpp>
#include <reprise/core/diagnostics.hpp>

namespace reprise {

/// A Q32.32 number: from -2^31 to just under 2^31 in steps of 2^-32, with the same results on every machine.
/// Products and quotients truncate toward zero, and division or remainder by zero gives 0. Overflow wraps; within a
/// world's step, an overflow in a product, a quotient or a conversion is also a fault.
class Fixed {
public:
    /// How many of the 64 bits follow the point.
    static constexpr int fraction_bits = 32;

    /// Zero.
    constexpr Fixed() = default;

    /// An integer, wrapped into range. There is no such conversion from floating point: write `1.5_fx`.
    template <std::integral Integer>
    requires(!std::same_as<Integer, bool>) constexpr Fixed(Integer whole)
        : raw_(wrap(static_cast<std::uint64_t>(whole) << fraction_bits)) {
        if constexpr (std::is_signed_v<Integer> && sizeof whole > sizeof(std::int32_t))
            detail::check_overflow(whole < INT32_MIN || whole > INT32_MAX, "a conversion to Fixed");
        else if constexpr (std::is_unsigned_v<Integer> && sizeof whole >= sizeof(std::int32_t))
            detail::check_overflow(whole > std::uint32_t{INT32_MAX}, "a conversion to Fixed");
    }

    /// The number `raw` / 2^32.
    [[nodiscard]] static constexpr Fixed from_raw(std::int64_t raw) {
        Fixed value;
        value.raw_ = raw;
        return value;
    }

    /// `numerator` / `denominator`, truncated toward zero. Only the result has to be in range.
    [[nodiscard]] static constexpr Fixed ratio(std::int64_t numerator, std::int64_t denominator) {
        return from_raw(detail::multiply_divide(numerator, one, denominator));
    }

    /// The nearest value, for numbers that come from the application. It saturates, and takes NaN as 0.
    [[nodiscard]] static Fixed from_double(double value);

    /// The value nearest to a decimal such as `-12`, `.5` or `2.5e-3`; halves go away from zero.
    /// Fails on anything else, blanks included, and on a number out of range.
    [[nodiscard]] static Result<Fixed> parse(std::string_view text);

    /// The most negative value, -2^31.
    [[nodiscard]] static constexpr Fixed lowest() { return from_raw(INT64_MIN); }
    /// The largest value, 2^31 - 2^-32.
    [[nodiscard]] static constexpr Fixed highest() { return from_raw(INT64_MAX); }
    /// The step between neighbouring values, 2^-32.
    [[nodiscard]] static constexpr Fixed epsilon() { return from_raw(1); }

    /// The number times 2^32.
    [[nodiscard]] constexpr std::int64_t raw() const { return raw_; }
    /// The whole part, truncated toward zero.
    [[nodiscard]] constexpr std::int32_t to_int() const { return static_cast<std::int32_t>(raw_ / one); }
    /// For the application to draw with. It is exact below 2^21.
    [[nodiscard]] constexpr double to_double() const { return static_cast<double>(raw_) / static_cast<double>(one); }

    /// Comparison and arithmetic. Either side may be an integer. A remainder has the sign of the dividend.
    friend constexpr std::strong_ordering operator<=>(const Fixed&, const Fixed&) = default;
    friend constexpr Fixed operator+(Fixed a, Fixed b) { return from_raw(wrap(a.bits() + b.bits())); }
    friend constexpr Fixed operator-(Fixed a, Fixed b) { return from_raw(wrap(a.bits() - b.bits())); }
    friend constexpr Fixed operator*(Fixed a, Fixed b) { return from_raw(detail::fixed_product(a.raw_, b.raw_)); }
    friend constexpr Fixed operator/(Fixed a, Fixed b) { return ratio(a.raw_, b.raw_); }
    friend constexpr Fixed operator%(Fixed a, Fixed b) {
        return from_raw(b.raw_ == 0 || b.raw_ == -1 ? 0 : a.raw_ % b.raw_);
    }
    constexpr Fixed operator+() const { return *this; }
    constexpr Fixed operator-() const { return from_raw(wrap(0 - bits())); }
    constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
    constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
    constexpr Fixed& operator*=(Fixed other) { return *this = *this * other; }
    constexpr Fixed& operator/=(Fixed other) { return *this = *this / other; }
    constexpr Fixed& operator%=(Fixed other) { return *this = *this % other; }

private:
    static constexpr std::int64_t one = std::int64_t{1} << fraction_bits;

    static constexpr std::int64_t wrap(std::uint64_t value) { return static_cast<std::int64_t>(value); }
    [[nodiscard]] constexpr std::uint64_t bits() const { return static_cast<std::uint64_t>(raw_); }

    std::int64_t raw_ = 0;
};

namespace detail {

// A plain sum wraps without a fault. These are for the sums within a dot or cross product, which report an overflow.
constexpr Fixed checked_sum(Fixed a, Fixed b, const char* operation) {
    check_overflow(sum_overflows(a.raw(), b.raw()), operation);
    return a + b;
}

constexpr Fixed checked_difference(Fixed a, Fixed b, const char* operation) {
    check_overflow(difference_overflows(a.raw(), b.raw()), operation);
    return a - b;
}

} // namespace detail

/// The shortest decimal that `Fixed::parse` reads back as this value: `3`, `-0.1`. It has no exponent.
[[nodiscard]] std::string to_string(Fixed value);

/// Writes `to_string(value)`.
std::ostream& operator<<(std::ostream& stream, Fixed value);

inline namespace literals {

/// `1.5_fx` is what `Fixed::parse("1.5")` gives, always worked out by the compiler.
template <char... Characters>
constexpr Fixed operator""_fx() {
    // A constant rather than a consteval function, which Clang 14 mishandles in templates and default arguments.
    constexpr detail::DecimalValue value = detail::read_decimal_literal<Characters...>();
    static_assert(value.status != detail::DecimalStatus::malformed, "an _fx literal must be decimal");
    static_assert(value.status != detail::DecimalStatus::out_of_range, "an _fx literal must be below 2147483648");
    return Fixed::from_raw(value.raw);
}

} // namespace literals
} // namespace reprise
