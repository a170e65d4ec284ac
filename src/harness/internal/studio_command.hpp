#pragma once

#include <cstdint>

#include <reprise/core/diagnostics.hpp>

namespace reprise::harness::detail {

/// Prints the address of a studio that knows no game, and serves it until the process ends.
[[nodiscard]] Result<> serve_folder(const std::string& folder, std::uint16_t port);

} // namespace reprise::harness::detail
