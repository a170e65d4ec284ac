#pragma once

#include <reprise/capi/graphs.h>
#include <reprise/script/values.hpp>

#include "capi/status.hpp"

namespace reprise::capi {

[[nodiscard]] script::ValueType value_type(std::uint32_t kind);
[[nodiscard]] reprise_value to_c(script::ValueType type, const script::detail::Datum& datum);
/// Text is not copied.
[[nodiscard]] script::detail::Datum from_c(const reprise_value& value);

} // namespace reprise::capi
