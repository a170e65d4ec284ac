#include "state/internal/pool.hpp"

#include <functional>
#include <utility>

namespace reprise::detail {
namespace {

/// Batches start on a cache line, so that no small piece straddles two.
constexpr std::align_val_t batch_alignment{64};

/// How much a size class may keep. The margin stops a game whose needs go up and down from allocating again and again.
std::size_t with_margin(std::size_t needed) {
    constexpr std::size_t always_kept = std::size_t{128} << 10U;
    return 2 * needed + always_kept;
}

} // namespace

Pool::~Pool() {
    for (const SizeClass& sized : classes_)
        for (const Batch& batch : sized.batches)
            ::operator delete(batch.first, batch_alignment);
}

// Small pieces come in batches that triple their number, so a world is soon past its last allocation.
void Pool::add_pieces(SizeClass& sized, std::size_t size) {
    constexpr std::size_t smallest_batch = 16384;
    constexpr std::size_t largest_batch = 262144;
    const std::size_t bytes = std::max(std::clamp(2 * sized.held, smallest_batch, largest_batch), size) / size * size;
    // The list grows first, so that no batch is lost if that fails.
    if (sized.batches.size() == sized.batches.capacity())
        sized.batches.reserve(2 * sized.batches.size() + 1);
    auto* const first = static_cast<std::byte*>(::operator new(bytes, batch_alignment));
    sized.batches.push_back({first, bytes});
    sized.held += bytes;
    sized.free_after_trim = 0;
    for (std::size_t end = bytes; end != 0; end -= size)
        sized.free_list = ::new (first + end - size) FreePiece{sized.free_list};
}

void Pool::trim() {
    for (std::size_t index = 0; index < classes_.size(); ++index) {
        SizeClass& sized = classes_[index];
        const std::size_t needed = std::exchange(sized.most_used, sized.used);
        if (sized.held > with_margin(needed) && sized.held - sized.used > sized.free_after_trim)
            trim(sized, std::size_t{1} << index, needed);
    }
}

// Only a batch whose pieces are all free can go back to the allocator. This counts the free bytes of each batch,
// chooses such batches until the class is small enough, takes their pieces off the free list, and frees them.
void Pool::trim(SizeClass& sized, std::size_t size, std::size_t needed) {
    const std::size_t kept = with_margin(needed);
    std::vector<Batch>& batches = sized.batches;
    const std::less<const void*> precedes;
    std::sort(batches.begin(), batches.end(),
              [&](const Batch& a, const Batch& b) { return precedes(a.first, b.first); });
    const auto batch_of = [&](const FreePiece* piece) -> Batch& {
        return *(std::partition_point(batches.begin(), batches.end(),
                                      [&](const Batch& batch) { return !precedes(piece, batch.first); }) -
                 1);
    };
    for (const FreePiece* piece = sized.free_list; piece != nullptr; piece = piece->next)
        batch_of(piece).free_bytes += size;
    for (Batch& batch : batches) {
        batch.is_released = std::exchange(batch.free_bytes, 0) == batch.bytes && sized.held > kept &&
                            sized.held - batch.bytes >= 2 * needed;
        sized.held -= batch.is_released ? batch.bytes : 0;
    }

    for (FreePiece** link = &sized.free_list; *link != nullptr;) {
        if (batch_of(*link).is_released)
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
    for (const Batch& batch : batches)
        if (batch.is_released)
            ::operator delete(batch.first, batch_alignment);
    std::erase_if(batches, [](const Batch& batch) { return batch.is_released; });
    sized.free_after_trim = sized.held > kept ? sized.held - sized.used : 0;
}

std::size_t Pool::held_bytes() const {
    std::size_t bytes = 0;
    for (const SizeClass& sized : classes_)
        bytes += sized.held;
    return bytes;
}

} // namespace reprise::detail
