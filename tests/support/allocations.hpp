#pragma once

#include <cstddef>

namespace reprise::test_support {

/// How often this program has called any form of `operator new`. Link `reprise_count_allocations` to use it.
[[nodiscard]] std::size_t allocation_count();

/// Makes the allocation fail that would bring `allocation_count()` to `count`. 0 makes none fail.
void fail_allocation(std::size_t count);

} // namespace reprise::test_support
