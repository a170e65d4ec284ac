#include "allocations.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

std::atomic<std::size_t> allocations{0};
std::atomic<std::size_t> failing{0};

void* allocate(std::size_t size) {
    if (++allocations == failing)
        throw std::bad_alloc();
    void* memory = std::malloc(std::max<std::size_t>(size, 1));
    if (memory == nullptr)
        std::abort();
    return memory;
}

// Not every platform has aligned_alloc, so the block's real start is kept just before the aligned one.
void* allocate_aligned(std::size_t size, std::align_val_t alignment) {
    const auto step = static_cast<std::size_t>(alignment);
    auto* start = static_cast<char*>(allocate(size + step + sizeof(void*)));
    char* memory = start + sizeof(void*);
    memory += step - reinterpret_cast<std::size_t>(memory) % step;
    std::memcpy(memory - sizeof(void*), &start, sizeof(void*));
    return memory;
}

void free_aligned(void* memory) {
    void* start = nullptr;
    if (memory != nullptr)
        std::memcpy(&start, static_cast<char*>(memory) - sizeof(void*), sizeof(void*));
    std::free(start);
}

} // namespace

std::size_t reprise::test_support::allocation_count() {
    return allocations;
}

void reprise::test_support::fail_allocation(std::size_t count) {
    failing = count;
}

// Every form is replaced: a sanitizer has its own of each, which would not match ours.
#define REPRISE_REPLACE_ALLOCATION(NEW, DELETE)                                                                        \
    void* operator NEW(std::size_t size) {                                                                             \
        return allocate(size);                                                                                         \
    }                                                                                                                  \
    void* operator NEW(std::size_t size, const std::nothrow_t&) noexcept {                                             \
        return allocate(size);                                                                                         \
    }                                                                                                                  \
    void* operator NEW(std::size_t size, std::align_val_t alignment) {                                                 \
        return allocate_aligned(size, alignment);                                                                      \
    }                                                                                                                  \
    void* operator NEW(std::size_t size, std::align_val_t alignment, const std::nothrow_t&) noexcept {                 \
        return allocate_aligned(size, alignment);                                                                      \
    }                                                                                                                  \
    void operator DELETE(void* memory) noexcept {                                                                      \
        std::free(memory);                                                                                             \
    }                                                                                                                  \
    void operator DELETE(void* memory, std::size_t) noexcept {                                                         \
        std::free(memory);                                                                                             \
    }                                                                                                                  \
    void operator DELETE(void* memory, std::align_val_t) noexcept {                                                    \
        free_aligned(memory);                                                                                          \
    }                                                                                                                  \
    void operator DELETE(void* memory, std::size_t, std::align_val_t) noexcept {                                       \
        free_aligned(memory);                                                                                          \
    }

REPRISE_REPLACE_ALLOCATION(new, delete)
REPRISE_REPLACE_ALLOCATION(new[], delete[])
