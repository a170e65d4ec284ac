#pragma once

#include <array>
#include <atomic>
#include <cstddef>

namespace reprise::capi {

/// Numbered items that never move, so that any thread can look one up without a lock. It is never destroyed: an
/// application's garbage collector may still call in while the process ends.
template <class T>
class Slots {
public:
    static constexpr unsigned index_bits = 20;
    static constexpr std::size_t capacity = std::size_t{1} << index_bits;

    /// Null, or a default item, where `make` has not been called.
    [[nodiscard]] T* find(std::size_t index) const {
        Chunk* chunk = index < capacity ? chunks_[index / chunk_size].load(std::memory_order_acquire) : nullptr;
        return chunk != nullptr ? &(*chunk)[index % chunk_size] : nullptr;
    }

    /// One thread at a time. Precondition: `index < capacity`.
    T& make(std::size_t index) {
        if (find(index) == nullptr)
            chunks_[index / chunk_size].store(new Chunk(), std::memory_order_release);
        return *find(index);
    }

private:
    static constexpr std::size_t chunk_size = 1024;
    using Chunk = std::array<T, chunk_size>;

    std::array<std::atomic<Chunk*>, capacity / chunk_size> chunks_{};
};

} // namespace reprise::capi
