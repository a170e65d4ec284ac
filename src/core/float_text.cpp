#include "core/internal/float_text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include <fast_float/fast_float.h>

#include "core/internal/float_modes.hpp"
#include "core/internal/format.hpp"

namespace reprise::detail {
namespace {

/// The number d.ddd times a power of ten.
struct Scientific {
    std::string digits; ///< With no zero at either end, and so empty for 0.
    int power = 0;
};

/// Reads `12.5` or `1.25e+01` alike.
Scientific scientific_of(std::string_view text) {
    Scientific number;
    const std::size_t mark = std::min(text.find('e'), text.size());
    if (mark < text.size())
        std::from_chars(text.data() + mark + (text[mark + 1] == '+' ? 2 : 1), text.data() + text.size(), number.power);
    number.power += static_cast<int>(std::min(text.find('.'), mark)) - 1;
    number.digits = text.substr(0, mark);
    std::erase(number.digits, '.');
    const std::size_t zeros = std::min(number.digits.find_first_not_of('0'), number.digits.size());
    number.power -= static_cast<int>(zeros);
    number.digits.erase(0, zeros);
    number.digits.erase(number.digits.find_last_not_of('0') + 1);
    return number;
}

std::string lay_out(const Scientific& number) {
    const auto& [digits, power] = number;
    if (digits.empty())
        return "0";
    if (power < -4 || power >= 16)
        return format("{}{}{}e{}{:02}", digits[0], digits.size() > 1 ? "." : "", digits.substr(1),
                      power < 0 ? '-' : '+', std::abs(power));
    if (power < 0)
        return "0." + std::string(static_cast<std::size_t>(-power - 1), '0') + digits;
    const auto whole = static_cast<std::size_t>(power) + 1;
    return whole < digits.size() ? std::string(digits).insert(whole, ".")
                                 : digits + std::string(whole - digits.size(), '0');
}

} // namespace

// Only the digits are fmt's. They are the same in each of its versions, but where it starts to use an exponent is not.
template <std::floating_point Float>
std::string float_text(Float value) {
    const StandardFloatModes modes;
    const std::string sign = std::signbit(value) ? "-" : "";
    if (!std::isfinite(value))
        return sign + (std::isnan(value) ? "nan" : "inf");
    return sign + lay_out(scientific_of(format("{}", std::abs(value))));
}

template <std::floating_point Float>
bool parse_float(std::string_view text, Float& value) {
    const StandardFloatModes modes;
    Float read = 0;
    const auto result = fast_float::from_chars(text.data(), text.data() + text.size(), read);
    if (result.ec != std::errc() || result.ptr != text.data() + text.size())
        return false;
    // Older versions of fast_float give an infinity or 0 for a number out of range, and report no error.
    const bool is_nonzero = text.find_first_of("123456789") < text.find_first_of("eE");
    if (is_nonzero && (read == 0 || std::isinf(read)))
        return false;
    value = read;
    return true;
}

template std::string float_text(float);
template std::string float_text(double);
template bool parse_float(std::string_view, float&);
template bool parse_float(std::string_view, double&);

} // namespace reprise::detail
