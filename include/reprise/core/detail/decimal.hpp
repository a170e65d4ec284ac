#pragma once

#include <cstdint>
#include <string_view>

#include <reprise/core/detail/wide.hpp>

// Decimal text to Q32.32, shared by Fixed::parse and the _fx literal.
namespace reprise::detail {

enum class DecimalStatus : std::uint8_t { ok, malformed, out_of_range };

struct DecimalValue {
    DecimalStatus status = DecimalStatus::ok;
    std::int64_t raw = 0;
};

/// The parts of `[+-]WHOLE.FRACTION[e[+-]EXPONENT]`.
struct DecimalText {
    bool valid = false;
    bool negative = false;
    std::string_view whole;
    std::string_view fraction;
    std::int64_t exponent = 0;

    constexpr explicit DecimalText(std::string_view text) {
        negative = take_sign(text);
        whole = take_digits(text);
        if (take(text, '.'))
            fraction = take_digits(text);
        if (take(text, 'e') || take(text, 'E')) {
            const bool shrinks = take_sign(text);
            const std::string_view digits = take_digits(text);
            if (digits.empty())
                return;
            // The exponent stops growing at 2^48. No text has so many digits, so the result is 0 or out of range
            // anyway.
            for (const char digit : digits)
                if (exponent < (std::int64_t{1} << 48))
                    exponent = exponent * 10 + (digit - '0');
            exponent = shrinks ? -exponent : exponent;
        }
        valid = text.empty() && digit_count() != 0;
    }

    [[nodiscard]] constexpr std::int64_t digit_count() const {
        return static_cast<std::int64_t>(whole.size() + fraction.size());
    }

    /// Digits are numbered from the left, without the point. Every index outside them gives 0.
    [[nodiscard]] constexpr std::uint64_t digit(std::int64_t index) const {
        if (index < 0 || index >= digit_count())
            return 0;
        const auto at = static_cast<std::size_t>(index);
        return static_cast<std::uint64_t>((at < whole.size() ? whole[at] : fraction[at - whole.size()]) - '0');
    }

private:
    static constexpr bool take(std::string_view& text, char wanted) {
        const bool found = text.starts_with(wanted);
        text.remove_prefix(found ? 1 : 0);
        return found;
    }
    static constexpr bool take_sign(std::string_view& text) { return !take(text, '+') && take(text, '-'); }
    static constexpr std::string_view take_digits(std::string_view& text) {
        std::size_t count = 0;
        while (count < text.size() && text[count] >= '0' && text[count] <= '9')
            ++count;
        const std::string_view digits = text.substr(0, count);
        text.remove_prefix(count);
        return digits;
    }
};

/// The nearest Q32.32 value; halves go away from zero.
constexpr DecimalValue read_decimal(std::string_view text) {
    const DecimalText number(text);
    if (!number.valid)
        return {DecimalStatus::malformed};
    const std::int64_t point = static_cast<std::int64_t>(number.whole.size()) + number.exponent;
    std::uint64_t whole = 0;
    for (std::int64_t index = 0; index < point && (whole != 0 || index < number.digit_count()); ++index) {
        whole = whole * 10 + number.digit(index);
        if (whole > (std::uint64_t{1} << 31))
            return {DecimalStatus::out_of_range};
    }
    // The fraction is built from its last digit to its first, in units of 2^-33: one bit more than is kept, to round
    // with. A multiple of 2^-33 has at most 33 decimals, so later digits cannot change the result.
    std::uint64_t half_steps = 0;
    for (std::int64_t index = point + 32; index >= point; --index)
        half_steps = (half_steps + (number.digit(index) << 33)) / 10;
    const std::uint64_t size = (whole << 32) + (half_steps + 1) / 2;
    if (size > magnitude(number.negative ? INT64_MIN : INT64_MAX))
        return {DecimalStatus::out_of_range};
    return {DecimalStatus::ok, with_sign(size, number.negative)};
}

/// The characters of a C++ literal, which may hold digit separators.
template <char... Characters>
constexpr DecimalValue read_decimal_literal() {
    char text[sizeof...(Characters)] = {}; // NOLINT(modernize-avoid-c-arrays): spares every file <array>
    std::size_t size = 0;
    ((Characters == '\'' ? void() : void(text[size++] = Characters)), ...);
    return read_decimal({text, size});
}

} // namespace reprise::detail
