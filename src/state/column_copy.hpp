#pragma once

#include <cstddef>
#include <cstdint>

namespace reprise::detail {

enum class Stores : std::uint8_t {
    cached,
    streamed, ///< Past the cache, where the CPU can do that.
};

/// The faster kind on this CPU for a copy that will not be read soon.
[[nodiscard]] Stores stores_for_journal(std::size_t bytes);

/// Copies a column from its end, which the last sweep left in the cache, to its start, where the next one begins.
void copy_column(std::byte* to, const std::byte* from, std::size_t bytes, Stores stores);

} // namespace reprise::detail
