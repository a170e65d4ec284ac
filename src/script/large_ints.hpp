#pragma once

#include <span>

#include "script/code.hpp"

namespace reprise::script::detail {

/// The result of an operation on `fixed` values, some of which were given as ints too large to convert. Bit N of `ints`
/// marks the operand N places before the last. Nothing if the result does not fit either.
[[nodiscard]] std::optional<Datum> with_large_ints(Operation operation, std::span<const Datum> operands,
                                                   std::uint64_t ints);

} // namespace reprise::script::detail
