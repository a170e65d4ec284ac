#pragma once

#include <iostream>

#include "harness/internal/console.hpp"

namespace reprise::tool {

using harness::detail::print_diagnostics;
using harness::detail::print_warning;
using harness::detail::Progress;

/// Writes to standard output. `main` reports a failure once, at the end.
inline void print(std::string_view text) {
    std::cout << text;
}

} // namespace reprise::tool
