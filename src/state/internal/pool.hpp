#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <vector>

namespace reprise::detail {

/// A free-list allocator for journal pages and containers, so that a running world does not call the system's. Each
/// power of two is a size class, which gets its pieces in batches. The piece that was given back last is taken first,
/// while it is still in the cache.
class Pool {
public:
    Pool() = default;
    Pool(const Pool&) = delete;
    Pool& operator=(const Pool&) = delete;
    ~Pool();

    /// The smallest size that `take` accepts and that holds `bytes`.
    [[nodiscard]] static std::size_t size_for(std::size_t bytes) { return std::bit_ceil(bytes); }

    [[nodiscard]] void* take(std::size_t size) {
        SizeClass& sized = classes_[std::countr_zero(size)];
        if (sized.free_list == nullptr)
            add_pieces(sized, size);
        sized.used += size;
        sized.most_used = std::max(sized.most_used, sized.used);
        FreePiece* taken = sized.free_list;
        sized.free_list = taken->next;
        return taken;
    }

    void give(void* piece, std::size_t size) {
        SizeClass& sized = classes_[std::countr_zero(size)];
        sized.used -= size;
        sized.free_list = ::new (piece) FreePiece{sized.free_list};
    }

    /// Returns to the allocator what lies well beyond the most that was in use since the last call. Allocates nothing.
    void trim();
    /// The bytes that it has from the allocator.
    [[nodiscard]] std::size_t held_bytes() const;

private:
    struct FreePiece {
        FreePiece* next;
    };
    /// One allocation, cut into pieces.
    struct Batch {
        std::byte* first;
        std::size_t bytes;
        std::size_t free_bytes = 0; ///< Counted only by `trim`.
        bool is_released = false;
    };
    /// The pieces of one size. Amounts are in bytes.
    struct SizeClass {
        FreePiece* free_list = nullptr;
        std::size_t used = 0;
        std::size_t most_used = 0;
        std::size_t held = 0;
        std::size_t free_after_trim = 0; ///< The excess that `trim` could not free. It waits for more than that.
        std::vector<Batch> batches;
    };

    static void add_pieces(SizeClass& sized, std::size_t size);
    static void trim(SizeClass& sized, std::size_t size, std::size_t needed);

    std::array<SizeClass, 48> classes_;
};

} // namespace reprise::detail
