#pragma once

#include <reprise/sim/difference.hpp>

namespace reprise::detail {

/// Like `first_difference`, but without a tick, so that it also serves between two systems.
[[nodiscard]] std::optional<Difference> state_difference(const WorldCore& left, const WorldCore& right);

} // namespace reprise::detail
