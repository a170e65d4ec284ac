#pragma once

#include <optional>

#include "core/long_float.hpp"

// The elementary functions behind exact.hpp, and behind the exponentials and logarithms of `Fixed`. Each is good to
// about 60 bits, follows C's rules for zeros and infinities, and gives nothing where C gives a NaN.
namespace reprise::detail::elementary {

using Number = LongFloat;
using Outcome = std::optional<LongFloat>;

[[nodiscard]] Outcome sine(Number angle);
[[nodiscard]] Outcome cosine(Number angle);
[[nodiscard]] Outcome tangent(Number angle);
[[nodiscard]] Outcome arc_sine(Number x);
[[nodiscard]] Outcome arc_cosine(Number x);
[[nodiscard]] Number arc_tangent(Number x);
[[nodiscard]] Number angle_of(Number y, Number x);
[[nodiscard]] Number hypotenuse(Number x, Number y);

[[nodiscard]] Number exponential(Number x);
[[nodiscard]] Number power_of_two(Number x);
[[nodiscard]] Outcome logarithm(Number x);
[[nodiscard]] Outcome binary_logarithm(Number x);
[[nodiscard]] Outcome decimal_logarithm(Number x);
/// It loses a bit for each doubling of the result's logarithm.
[[nodiscard]] Outcome power(Number base, Number exponent);

} // namespace reprise::detail::elementary
