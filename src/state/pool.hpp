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
    ~Pool();

    /// The smallest size that `take` accepts and that holds `bytes`.
    [[nodiscard]] static std::size_t size_for(std::size_t bytes) { return std::bit_ceil(bytes); }

    [[nodiscard]] void* take(std::size_t size) {
        Shelf& shelf = shelves_[std::countr_zero(size)];
        if (shelf.spares == nullptr)
            add_pieces(shelf, size);
        shelf.used += size;
        shelf.most_used = std::max(shelf.most_used, shelf.used);
        Spare* taken = shelf.spares;
        shelf.spares = taken->next;
        return taken;
    }

    void give(void* piece, std::size_t size) {
        Shelf& shelf = shelves_[std::countr_zero(size)];
        shelf.used -= size;
        shelf.spares = ::new (piece) Spare{shelf.spares};
    }

    /// Returns to the allocator what lies well beyond the most that was in use since the last call. Allocates nothing.
    void trim();
    /// The bytes that it has from the allocator.
    [[nodiscard]] std::size_t held_bytes() const;

private:
    struct Spare {
        Spare* next;
    };
    /// One allocation, cut into pieces.
    struct Batch {
        std::byte* first;
        std::size_t bytes;
        std::size_t spare_bytes = 0; ///< Counted only by `trim`.
        bool is_doomed = false;
    };
    /// The pieces of one size. Amounts are in bytes.
    struct Shelf {
        Spare* spares = nullptr;
        std::size_t used = 0;
        std::size_t most_used = 0;
        std::size_t held = 0;
        std::size_t spare_after_trim = 0; ///< If that was too much, since every batch had a piece in use.
        std::vector<Batch> batches;
    };

    static void add_pieces(Shelf& shelf, std::size_t size);
    static void trim(Shelf& shelf, std::size_t size, std::size_t needed);

    std::array<Shelf, 48> shelves_;
};

} // namespace reprise::detail
