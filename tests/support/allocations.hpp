#pragma once

#include <cstddef>

namespace reprise::test_support {

/// How often this program has called any form of `operator new`. Link `reprise_count_allocations` to use it.
[[nodiscard]] std::size_t allocation_count();

} // namespace reprise::test_support
