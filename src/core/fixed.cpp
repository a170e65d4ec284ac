#include <reprise/core/fixed.hpp>

#include <cmath>
#include <ostream>

#include "core/internal/format.hpp"

namespace reprise {

Fixed Fixed::from_double(double value) {
    const double scaled = std::round(std::ldexp(value, fraction_bits));
    if (std::isnan(scaled))
        return {};
    if (std::abs(scaled) >= 0x1p63)
        return scaled < 0 ? lowest() : highest();
    return from_raw(static_cast<std::int64_t>(scaled));
}

Result<Fixed> Fixed::parse(std::string_view text) {
    const detail::DecimalValue value = detail::read_decimal(text);
    if (value.status == detail::DecimalStatus::ok)
        return from_raw(value.raw);
    constexpr std::size_t longest_quoted = 40;
    const std::string quoted =
        std::string(text.substr(0, longest_quoted)) + (text.size() > longest_quoted ? "..." : "");
    if (value.status == detail::DecimalStatus::malformed)
        return fail(detail::format("\"{}\" is not a number; write it like 12, -0.5 or 2.5e-3", quoted));
    return fail(detail::format("{} is out of range; a fixed-point number is at least -2147483648 and below 2147483648",
                               quoted));
}

std::string to_string(Fixed value) {
    constexpr std::uint64_t one = std::uint64_t{1} << Fixed::fraction_bits;
    const std::uint64_t size = detail::magnitude(value.raw());
    const std::uint64_t fraction = size % one;
    std::string whole = detail::format("{}{}", value < 0 ? "-" : "", size / one);
    if (fraction == 0)
        return whole;
    // Try more and more decimals until the rounded number reads back as the same fraction. Ten are always enough,
    // since 10^-10 is less than 2^-32.
    std::uint64_t scale = 1;
    for (int decimals = 1;; ++decimals) {
        scale *= 10;
        const std::uint64_t nearest =
            detail::wide_divide(detail::wide_multiply(fraction, scale) + detail::Wide{0, one / 2}, one);
        const std::uint64_t read_back =
            detail::wide_divide(detail::wide_multiply(nearest, one) + detail::Wide{0, scale / 2}, scale);
        if (read_back == fraction)
            return detail::format("{}.{:0{}}", whole, nearest, decimals);
    }
}

std::ostream& operator<<(std::ostream& stream, Fixed value) {
    return stream << to_string(value);
}

} // namespace reprise
