#pragma once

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
        for (void* piece : all_)
            ::operator delete(piece);
    }

    /// The smallest size that `take` accepts and that holds `bytes`.
    [[nodiscard]] static std::size_t size_for(std::size_t bytes) { return std::bit_ceil(bytes); }

    [[nodiscard]] void* take(std::size_t size) {
        Spare*& spare = spares_[static_cast<std::size_t>(std::countr_zero(size))];
        if (spare == nullptr)
            return all_.emplace_back(::operator new(size));
        Spare* taken = spare;
        spare = taken->next;
        return taken;
    }

    void give(void* piece, std::size_t size) {
        Spare*& spare = spares_[static_cast<std::size_t>(std::countr_zero(size))];
        spare = ::new (piece) Spare{spare};
    }

private:
    struct Spare {
        Spare* next;
    };

    std::array<Spare*, 64> spares_{};
    std::vector<void*> all_;
};

} // namespace reprise::detail
