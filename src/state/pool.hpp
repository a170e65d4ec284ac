#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <vector>

namespace reprise::detail {

/// Pieces of memory whose sizes are powers of two, kept for reuse so that a warm world never calls the allocator.
/// The piece given back last is taken first, while it is still in the cache.
class Pool {
public:
    Pool() = default;
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    ~Pool() {
        for (void* batch : all_)
            ::operator delete(batch);
    }

    /// The smallest size that `take` accepts and that holds `bytes`.
    [[nodiscard]] static std::size_t size_for(std::size_t bytes) { return std::bit_ceil(bytes); }

    [[nodiscard]] void* take(std::size_t size) {
        Spare*& spare = spares_[class_of(size)];
        if (spare == nullptr)
            add_pieces(size);
        Spare* taken = spare;
        spare = taken->next;
        return taken;
    }

    void give(void* piece, std::size_t size) {
        Spare*& spare = spares_[class_of(size)];
        spare = ::new (piece) Spare{spare};
    }

private:
    struct Spare {
        Spare* next;
    };

    static std::size_t class_of(std::size_t size) { return static_cast<std::size_t>(std::countr_zero(size)); }

    // Small pieces come in batches that triple their number, so a world is soon past its last allocation.
    void add_pieces(std::size_t size) {
        constexpr std::size_t smallest_batch = 16384;
        constexpr std::size_t largest_batch = 262144;
        std::size_t& made = made_[class_of(size)];
        const std::size_t bytes = std::max(std::clamp(2 * made, smallest_batch, largest_batch), size) / size * size;
        auto* batch = static_cast<std::byte*>(all_.emplace_back(::operator new(bytes)));
        made += bytes;
        for (std::size_t end = bytes; end != 0; end -= size)
            give(batch + end - size, size);
    }

    std::array<Spare*, 64> spares_{};
    std::array<std::size_t, 64> made_{}; ///< In bytes.
    std::vector<void*> all_;
};

} // namespace reprise::detail
