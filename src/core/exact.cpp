#include <reprise/core/exact.hpp>

#include <algorithm>
#include <limits>
#include <type_traits>

#include "core/elementary.hpp"

namespace reprise::exact {
namespace {

namespace elementary = detail::elementary;
using detail::LongFloat;

/// How a `float` or a `double` lies in its bits. Arithmetic on the value itself would depend on the CPU's modes.
template <class Float>
struct Ieee {
    using Bits = std::conditional_t<std::is_same_v<Float, float>, std::uint32_t, std::uint64_t>;
    static constexpr int fraction_bits = std::numeric_limits<Float>::digits - 1;
    static constexpr int least_exponent = std::numeric_limits<Float>::min_exponent - 1;
    static constexpr int most_exponent = std::numeric_limits<Float>::max_exponent - 1;
    static constexpr Bits sign_bit = Bits{1} << (8 * sizeof(Bits) - 1);
    static constexpr Bits leading_one = Bits{1} << fraction_bits;
    static constexpr Bits infinite = sign_bit - leading_one;

    static elementary::Outcome unpack(Float value) {
        const auto bits = std::bit_cast<Bits>(value);
        const bool negative = bits >= sign_bit;
        const Bits size = bits % sign_bit;
        if (size >= infinite)
            return size == infinite ? elementary::Outcome(LongFloat::infinity(negative)) : std::nullopt;
        // A denormal has no leading one, and the exponent of the least normal number.
        const Bits doublings = std::max(size / leading_one, Bits{1}) - 1;
        return LongFloat::scaled(size - doublings * leading_one,
                                 least_exponent + static_cast<int>(doublings) - fraction_bits, negative);
    }

    static Float pack(const elementary::Outcome& value) {
        if (!value)
            return std::bit_cast<Float>(infinite + leading_one / 2);
        Bits size = infinite;
        if (const int exponent = std::max(value->exponent, least_exponent); exponent <= most_exponent)
            // The leading one adds to the exponent, and so does a carry from rounding.
            size = static_cast<Bits>(exponent - least_exponent) * leading_one +
                   static_cast<Bits>(value->rounded_to(exponent - fraction_bits));
        return std::bit_cast<Float>(value->negative ? size + sign_bit : size);
    }
};

template <auto Function, class Float>
Float evaluate(Float x) {
    const elementary::Outcome argument = Ieee<Float>::unpack(x);
    return Ieee<Float>::pack(argument ? elementary::Outcome(Function(*argument)) : std::nullopt);
}

template <auto Function, class Float>
Float evaluate(Float x, Float y) {
    const elementary::Outcome first = Ieee<Float>::unpack(x);
    const elementary::Outcome second = Ieee<Float>::unpack(y);
    return Ieee<Float>::pack(first && second ? elementary::Outcome(Function(*first, *second)) : std::nullopt);
}

} // namespace

float sin(float angle) {
    return evaluate<elementary::sine>(angle);
}

double sin(double angle) {
    return evaluate<elementary::sine>(angle);
}

float cos(float angle) {
    return evaluate<elementary::cosine>(angle);
}

double cos(double angle) {
    return evaluate<elementary::cosine>(angle);
}

float tan(float angle) {
    return evaluate<elementary::tangent>(angle);
}

double tan(double angle) {
    return evaluate<elementary::tangent>(angle);
}

float asin(float x) {
    return evaluate<elementary::arc_sine>(x);
}

double asin(double x) {
    return evaluate<elementary::arc_sine>(x);
}

float acos(float x) {
    return evaluate<elementary::arc_cosine>(x);
}

double acos(double x) {
    return evaluate<elementary::arc_cosine>(x);
}

float atan(float x) {
    return evaluate<elementary::arc_tangent>(x);
}

double atan(double x) {
    return evaluate<elementary::arc_tangent>(x);
}

float atan2(float y, float x) {
    return evaluate<elementary::angle_of>(y, x);
}

double atan2(double y, double x) {
    return evaluate<elementary::angle_of>(y, x);
}

float hypot(float x, float y) {
    return evaluate<elementary::hypotenuse>(x, y);
}

double hypot(double x, double y) {
    return evaluate<elementary::hypotenuse>(x, y);
}

float exp(float x) {
    return evaluate<elementary::exponential>(x);
}

double exp(double x) {
    return evaluate<elementary::exponential>(x);
}

float exp2(float x) {
    return evaluate<elementary::power_of_two>(x);
}

double exp2(double x) {
    return evaluate<elementary::power_of_two>(x);
}

float log(float x) {
    return evaluate<elementary::logarithm>(x);
}

double log(double x) {
    return evaluate<elementary::logarithm>(x);
}

float log2(float x) {
    return evaluate<elementary::binary_logarithm>(x);
}

double log2(double x) {
    return evaluate<elementary::binary_logarithm>(x);
}

float log10(float x) {
    return evaluate<elementary::decimal_logarithm>(x);
}

double log10(double x) {
    return evaluate<elementary::decimal_logarithm>(x);
}

float pow(float base, float exponent) {
    return evaluate<elementary::power>(base, exponent);
}

double pow(double base, double exponent) {
    return evaluate<elementary::power>(base, exponent);
}

} // namespace reprise::exact
