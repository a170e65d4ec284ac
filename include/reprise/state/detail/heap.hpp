#pragma once

#include <cstddef>

// The memory beneath containers. While a world runs its systems, new blocks are the world's and rewind with it; at any
// other time they come from the ordinary heap.
namespace reprise::detail {

struct Allocation {
    void* data;
    std::size_t bytes;
};

/// At least `bytes`, from the same place as `replaces` if that is not null.
[[nodiscard]] Allocation allocate_block(std::size_t bytes, const void* replaces);

void release_block(void* data);

/// Journals the bytes `[from, to)` of a block, which the caller is about to change.
void prepare_write(void* data, std::size_t from, std::size_t to);

/// Whether a container that holds `own` may take `data` over rather than copy it. Either may be null.
[[nodiscard]] bool can_adopt(const void* data, const void* own);

} // namespace reprise::detail
