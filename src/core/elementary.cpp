#include "core/elementary.hpp"

#include <array>
#include <cstddef>

// Each function reduces its argument to a small one by an identity, and sums a Taylor series for that.
namespace reprise::detail::elementary {
namespace {

constexpr Number unity = Number::whole(1);
constexpr Number straight_angle = Number::scaled(0xc90fdaa22168c235, -62);
constexpr Number right_angle = straight_angle.times_two_to(-1);
constexpr Number root_of_two = Number::scaled(0xb504f333f9de6484, -63);
constexpr Number log_of_two = Number::scaled(0xb17217f7d1cf79ac, -64);
constexpr Number binary_log_of_e = Number::scaled(0xb8aa3b295c17f0bc, -63);
constexpr Number decimal_log_of_e = Number::scaled(0xde5bd8a937287195, -65);

// Coefficients are multiples of 2^-63.
constexpr std::uint64_t coefficient_one = std::uint64_t{1} << 63;

/// 1 / first!, 1 / (first + stride)! and so on.
template <std::size_t Count>
constexpr std::array<std::uint64_t, Count> inverse_factorials(std::uint64_t first, std::uint64_t stride) {
    std::array<std::uint64_t, Count> coefficients{};
    for (std::size_t term = 0; term < Count; ++term) {
        coefficients[term] = coefficient_one;
        for (std::uint64_t factor = 2; factor <= first + term * stride; ++factor)
            coefficients[term] /= factor;
    }
    return coefficients;
}

/// 1, 1/3, 1/5 and so on.
template <std::size_t Count>
constexpr std::array<std::uint64_t, Count> inverse_odds() {
    std::array<std::uint64_t, Count> coefficients{};
    for (std::size_t term = 0; term < Count; ++term)
        coefficients[term] = coefficient_one / (2 * term + 1);
    return coefficients;
}

// Each series ends where its terms fall below 2^-63 for the largest argument that it gets.
constexpr auto sine_terms = inverse_factorials<10>(1, 2);
constexpr auto cosine_terms = inverse_factorials<10>(0, 2);
constexpr auto exponential_terms = inverse_factorials<16>(0, 1);
constexpr auto arc_tangent_terms = inverse_odds<23>();
constexpr auto logarithm_terms = inverse_odds<12>();

/// c[0] + c[1] x + c[2] x^2 + ..., for `x` below 1 in size and terms that shrink.
template <std::size_t Count>
Number series(Number x, const std::array<std::uint64_t, Count>& coefficients) {
    const std::uint64_t size = shifted_down({x.digits, 0}, -1 - x.exponent).high;
    std::uint64_t sum = 0;
    for (std::size_t term = Count; term-- > 0;) {
        const std::uint64_t rest = wide_multiply(size, sum).high;
        sum = x.negative ? coefficients[term] - rest : coefficients[term] + rest;
    }
    return Number::scaled(sum, -63);
}

Number square_root(Number x) {
    const int shift = x.exponent % 2 == 0 ? 1 : 2; // It leaves an even power of two.
    return Number::scaled(wide_sqrt(shifted_down({x.digits, 0}, shift)), (x.exponent - 127 + shift) / 2);
}

/// The 64 bits of 1 / (2 pi) that follow the first `skipped` after the point, which is from -64 on.
std::uint64_t turns_in_a_radian(int skipped) {
    static constexpr std::array<std::uint64_t, 20> words{
        0x0000000000000000, 0x28be60db9391054a, 0x7f09d5f47d4d3770, 0x36d8a5664f10e410, 0x7f9458eaf7aef158,
        0x6dc91b8e909374b8, 0x01924bba82746487, 0x3f877ac72c4a69cf, 0xba208d7d4baed121, 0x3a671c09ad17df90,
        0x4e64758e60d4ce7d, 0x272117e2ef7e4a0e, 0xc7fe25fff7816603, 0xfbcbc462d6829b47, 0xdb4d9fb3c9f2c26d,
        0xd3d18fd9a797fa8b, 0x5d49eeb1faf97c5e, 0xcf41ce7de294a4ba, 0x9afed7ec47e35742, 0x1580cc11bf1edaea};
    const int position = skipped + 64;
    const auto word = static_cast<std::size_t>(position / 64);
    return shifted_down({words[word], words[word + 1]}, 64 - position % 64).low;
}

/// An angle as right angles, modulo 4, and a rest of at most half of one.
struct ReducedAngle {
    std::uint64_t right_angles = 0;
    Number rest;

    [[nodiscard]] Number sine_after(std::uint64_t more_right_angles) const {
        const std::uint64_t quadrant = right_angles + more_right_angles;
        const Number square = -(rest * rest);
        const Number value = quadrant % 2 == 0 ? rest * series(square, sine_terms) : series(square, cosine_terms);
        return quadrant % 4 < 2 ? value : -value;
    }
};

// The method of Payne and Hanek. The angle is multiplied by 1 / (2 pi), of which only the bits matter that give neither
// whole turns nor less than 2^-128 of one. No double comes within 2^-64 turns of a right angle, so 64 good bits remain.
ReducedAngle reduced(Number angle) {
    if (angle.exponent < -1)
        return {0, angle};
    const int skipped = angle.exponent - 63;
    Wide turns = Wide{angle.digits * turns_in_a_radian(skipped), 0} +
                 wide_multiply(angle.digits, turns_in_a_radian(skipped + 64)) +
                 Wide{0, wide_multiply(angle.digits, turns_in_a_radian(skipped + 128)).high};
    if (angle.negative)
        turns = Wide{} - turns;
    const std::uint64_t right_angles = (turns.high + (std::uint64_t{1} << 61)) >> 62;
    const Wide rest = turns - Wide{right_angles << 62, 0};
    const bool is_short = rest.high >> 63 != 0;
    return {right_angles, Number::scaled(is_short ? Wide{} - rest : rest, -127, is_short) * straight_angle};
}

/// For a slope from 0 to 1. The series is slow near 1, so a steep one is measured from the diagonal.
Number angle_of_slope(Number slope) {
    const bool is_steep = (root_of_two - unity).is_smaller_than(slope);
    const Number x = is_steep ? (slope - unity) / (slope + unity) : slope;
    const Number angle = x * series(-(x * x), arc_tangent_terms);
    return is_steep ? right_angle.times_two_to(-1) + angle : angle;
}

/// The other side of a right triangle whose hypotenuse is 1.
Number other_side(Number x) {
    return square_root((unity - x) * (unity + x));
}

// From 2^12 on, an exponential is beyond every type's range, one way or the other.
constexpr int least_extreme_exponent = 12;

Number extreme_exponential(Number x) {
    return x.negative ? Number{} : Number::infinity();
}

int nearest_whole(Number x) {
    return static_cast<int>(with_sign(x.rounded_to(0), x.negative));
}

/// A positive number as a power of two and the logarithm of a factor near 1.
struct SplitLogarithm {
    Number twos;
    Number rest;
};

// log(f) is 2 atanh((f - 1) / (f + 1)). Zero and infinity give a power that is itself infinite.
SplitLogarithm split_logarithm(Number x) {
    if (x.is_zero() || x.is_infinite())
        return {Number::infinity(x.is_zero()).times_two_to(1), {}};
    const int twos = x.exponent + (x.digits > root_of_two.digits ? 1 : 0);
    const Number factor = x.times_two_to(-twos);
    const Number ratio = (factor - unity) / (factor + unity);
    return {Number::whole(twos), ratio.times_two_to(1) * series(ratio * ratio, logarithm_terms)};
}

bool is_below_zero(Number x) {
    return x.negative && !x.is_zero();
}

Number positive_logarithm(Number x) {
    const SplitLogarithm split = split_logarithm(x);
    return split.twos * log_of_two + split.rest;
}

/// By repeated squaring, which is exact whenever the result has at most 64 digits.
Number whole_power(Number base, int exponent) {
    Number product = unity;
    for (std::uint64_t rest = magnitude(exponent); rest != 0; rest /= 2, base = base * base)
        if (rest % 2 == 1)
            product = product * base;
    return exponent < 0 ? unity / product : product;
}

} // namespace

Outcome sine(Number angle) {
    return angle.is_infinite() ? Outcome() : reduced(angle).sine_after(0);
}

Outcome cosine(Number angle) {
    return angle.is_infinite() ? Outcome() : reduced(angle).sine_after(1);
}

Outcome tangent(Number angle) {
    if (angle.is_infinite())
        return {};
    const ReducedAngle parts = reduced(angle);
    return parts.sine_after(0) / parts.sine_after(1);
}

Outcome arc_sine(Number x) {
    return unity.is_smaller_than(x) ? Outcome() : angle_of(x, other_side(x));
}

Outcome arc_cosine(Number x) {
    return unity.is_smaller_than(x) ? Outcome() : angle_of(other_side(x), x);
}

Number arc_tangent(Number x) {
    return angle_of(x, unity);
}

Number angle_of(Number y, Number x) {
    Number angle;
    if (x.is_smaller_than(y))
        angle = right_angle - angle_of_slope((x / y).with_sign(false));
    else if (!y.is_zero())
        angle = angle_of_slope((y / x).with_sign(false));
    return (x.negative ? straight_angle - angle : angle).with_sign(y.negative);
}

Number hypotenuse(Number x, Number y) {
    return square_root(x * x + y * y);
}

Number exponential(Number x) {
    if (x.exponent >= least_extreme_exponent)
        return extreme_exponential(x);
    // log(2) comes in two parts. The first is short enough that its multiple, and the difference, are exact.
    constexpr Number leading = Number::scaled(0xb17217f7d1cf, -48);
    constexpr Number trailing = Number::scaled(0x79abc9e3b39803f2, -112);
    const int twos = nearest_whole(x * binary_log_of_e);
    const Number rest = x - Number::whole(twos) * leading - Number::whole(twos) * trailing;
    return series(rest, exponential_terms).times_two_to(twos);
}

Number power_of_two(Number x) {
    if (x.exponent >= least_extreme_exponent)
        return extreme_exponential(x);
    const int twos = nearest_whole(x);
    return series((x - Number::whole(twos)) * log_of_two, exponential_terms).times_two_to(twos);
}

Outcome logarithm(Number x) {
    return is_below_zero(x) ? Outcome() : positive_logarithm(x);
}

Outcome binary_logarithm(Number x) {
    if (is_below_zero(x))
        return {};
    const SplitLogarithm split = split_logarithm(x);
    return split.twos + split.rest * binary_log_of_e;
}

Outcome decimal_logarithm(Number x) {
    return is_below_zero(x) ? Outcome() : positive_logarithm(x) * decimal_log_of_e;
}

Outcome power(Number base, Number exponent) {
    constexpr int least_large_exponent = 6;
    if (exponent.is_whole() && exponent.exponent < least_large_exponent)
        return whole_power(base, nearest_whole(exponent));
    if (is_below_zero(base) && !base.is_infinite() && !exponent.is_whole())
        return {};
    return exponential(exponent * positive_logarithm(base.with_sign(false)))
        .with_sign(base.negative && exponent.is_odd());
}

} // namespace reprise::detail::elementary
