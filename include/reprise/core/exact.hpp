#pragma once

// Replacements for the functions of <cmath> whose results differ between C libraries. These give the same bits with
// every compiler, CPU and rounding mode, since they use integers only. Results are within 0.52 units in the last place.
// Zeros and infinities follow the rules of C; a NaN argument gives NaN; `errno` is never set. Angles are radians.
//
// They have a namespace of their own, so that `sin(x)` means what it did before `using namespace reprise`.
namespace reprise::exact {

/// The sine; NaN for an infinity.
[[nodiscard]] float sin(float angle);
[[nodiscard]] double sin(double angle);

/// The cosine; NaN for an infinity.
[[nodiscard]] float cos(float angle);
[[nodiscard]] double cos(double angle);

/// The tangent; NaN for an infinity.
[[nodiscard]] float tan(float angle);
[[nodiscard]] double tan(double angle);

/// The arc sine; NaN outside [-1, 1].
[[nodiscard]] float asin(float x);
[[nodiscard]] double asin(double x);

/// The arc cosine; NaN outside [-1, 1].
[[nodiscard]] float acos(float x);
[[nodiscard]] double acos(double x);

/// The arc tangent.
[[nodiscard]] float atan(float x);
[[nodiscard]] double atan(double x);

/// The angle of the point (x, y), in [-pi, pi].
[[nodiscard]] float atan2(float y, float x);
[[nodiscard]] double atan2(double y, double x);

/// The length of (x, y), with no overflow on the way.
[[nodiscard]] float hypot(float x, float y);
[[nodiscard]] double hypot(double x, double y);

/// e to the power of `x`.
[[nodiscard]] float exp(float x);
[[nodiscard]] double exp(double x);

/// 2 to the power of `x`.
[[nodiscard]] float exp2(float x);
[[nodiscard]] double exp2(double x);

/// The natural logarithm; minus infinity for 0, and NaN below.
[[nodiscard]] float log(float x);
[[nodiscard]] double log(double x);

/// The logarithm to base 2.
[[nodiscard]] float log2(float x);
[[nodiscard]] double log2(double x);

/// The logarithm to base 10.
[[nodiscard]] float log10(float x);
[[nodiscard]] double log10(double x);

/// `base` to the power of `exponent`; NaN for a negative base and a fractional exponent. For a `double`, the error
/// is up to 0.57 units, and 0.01 more for each factor of e by which the result is above or below 1.
[[nodiscard]] float pow(float base, float exponent);
[[nodiscard]] double pow(double base, double exponent);

} // namespace reprise::exact
