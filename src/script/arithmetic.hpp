#pragma once

#include <span>

#include "script/code.hpp"

// Arithmetic that can overflow. Each `_overflows` function changes its first argument, wraps, and says whether it
// overflowed. One addition serves ints, `fixed` values and vectors, because their raw bits add in the same way.
namespace reprise::script::detail {

[[nodiscard]] inline bool add_overflows(Datum& to, const Datum& other) {
    using reprise::detail::sum_overflows;
    const bool overflows = sum_overflows(to.x, other.x) || sum_overflows(to.y, other.y) || sum_overflows(to.z, other.z);
    to = to_datum(from_datum<Vec3>(to) + from_datum<Vec3>(other));
    return overflows;
}

[[nodiscard]] inline bool subtract_overflows(Datum& from, const Datum& other) {
    using reprise::detail::difference_overflows;
    const bool overflows = difference_overflows(from.x, other.x) || difference_overflows(from.y, other.y) ||
                           difference_overflows(from.z, other.z);
    from = to_datum(from_datum<Vec3>(from) - from_datum<Vec3>(other));
    return overflows;
}

[[nodiscard]] inline bool multiply_overflows(Datum& whole, const Datum& factor) {
    using reprise::detail::magnitude;
    const reprise::detail::Wide size = reprise::detail::wide_multiply(magnitude(whole.x), magnitude(factor.x));
    const bool negative = (whole.x < 0) != (factor.x < 0);
    whole.x = reprise::detail::with_sign(size.low, negative);
    return size.high != 0 || !reprise::detail::fits_with_sign(size.low, negative);
}

/// The result of an operation on `fixed` values, some of which were given as ints too large to convert. Bit N of `ints`
/// marks the operand N places before the last. Nothing if the result does not fit either.
[[nodiscard]] std::optional<Datum> with_large_ints(Operation operation, std::span<const Datum> operands,
                                                   std::uint64_t ints);

} // namespace reprise::script::detail
