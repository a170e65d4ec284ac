#include "state/pool.hpp"

#include <functional>
#include <utility>

namespace reprise::detail {
namespace {

/// So that a small piece lies within one line of the cache.
constexpr std::align_val_t batch_alignment{64};

/// What may be kept, so that a game whose needs only waver does not allocate again.
std::size_t with_margin(std::size_t needed) {
    return 2 * needed + 131072;
}

} // namespace

Pool::~Pool() {
    for (const Shelf& shelf : shelves_)
        for (const Batch& batch : shelf.batches)
            ::operator delete(batch.first, batch_alignment);
}

// Small pieces come in batches that triple their number, so a world is soon past its last allocation.
void Pool::add_pieces(Shelf& shelf, std::size_t size) {
    constexpr std::size_t smallest_batch = 16384;
    constexpr std::size_t largest_batch = 262144;
    const std::size_t bytes = std::max(std::clamp(2 * shelf.held, smallest_batch, largest_batch), size) / size * size;
    // The list grows first, so that no batch is lost if that fails.
    if (shelf.batches.size() == shelf.batches.capacity())
        shelf.batches.reserve(2 * shelf.batches.size() + 1);
    auto* const first = static_cast<std::byte*>(::operator new(bytes, batch_alignment));
    shelf.batches.push_back({first, bytes});
    shelf.held += bytes;
    shelf.spare_after_trim = 0;
    for (std::size_t end = bytes; end != 0; end -= size)
        shelf.spares = ::new (first + end - size) Spare{shelf.spares};
}

void Pool::trim() {
    for (std::size_t index = 0; index < shelves_.size(); ++index) {
        Shelf& shelf = shelves_[index];
        const std::size_t needed = std::exchange(shelf.most_used, shelf.used);
        if (shelf.held > with_margin(needed) && shelf.held - shelf.used > shelf.spare_after_trim)
            trim(shelf, std::size_t{1} << index, needed);
    }
}

void Pool::trim(Shelf& shelf, std::size_t size, std::size_t needed) {
    const std::size_t kept = with_margin(needed);
    std::vector<Batch>& batches = shelf.batches;
    const std::less<const void*> precedes;
    std::sort(batches.begin(), batches.end(),
              [&](const Batch& a, const Batch& b) { return precedes(a.first, b.first); });
    const auto batch_of = [&](const Spare* piece) -> Batch& {
        return *(std::partition_point(batches.begin(), batches.end(),
                                      [&](const Batch& batch) { return !precedes(piece, batch.first); }) -
                 1);
    };
    for (const Spare* piece = shelf.spares; piece != nullptr; piece = piece->next)
        batch_of(piece).spare_bytes += size;
    for (Batch& batch : batches) {
        batch.is_doomed = std::exchange(batch.spare_bytes, 0) == batch.bytes && shelf.held > kept &&
                          shelf.held - batch.bytes >= 2 * needed;
        shelf.held -= batch.is_doomed ? batch.bytes : 0;
    }

    for (Spare** link = &shelf.spares; *link != nullptr;) {
        if (batch_of(*link).is_doomed)
            *link = (*link)->next;
        else
            link = &(*link)->next;
    }
    for (const Batch& batch : batches)
        if (batch.is_doomed)
            ::operator delete(batch.first, batch_alignment);
    std::erase_if(batches, [](const Batch& batch) { return batch.is_doomed; });
    shelf.spare_after_trim = shelf.held > kept ? shelf.held - shelf.used : 0;
}

std::size_t Pool::held_bytes() const {
    std::size_t bytes = 0;
    for (const Shelf& shelf : shelves_)
        bytes += shelf.held;
    return bytes;
}

} // namespace reprise::detail
