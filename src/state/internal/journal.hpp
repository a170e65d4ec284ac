#pragma once

#include <cstdint>

#include "state/internal/pool.hpp"

namespace reprise::detail {

class Column;

/// A place in the journal, between two epochs.
using Mark = std::uint64_t;

/// Old bytes of one column, or of the heap, from one epoch. The entries follow this header. A column's entry is a row's
/// number and then its bytes, except in a sweep's page, which is a plain copy of the column. For the heap's, see
/// `Heap::Entry`.
struct alignas(16) Page {
    Page* older = nullptr;
    Page* newer = nullptr;
    Mark number = 0;
    Column* column = nullptr; ///< Null for the heap.
    std::size_t size = 0;     ///< With the header.
    std::size_t used = 0;
    std::uint32_t old_rows = 0; ///< The column's size when the page was opened.
    bool is_sweep = false;      ///< It is a copy of all `old_rows` rows.
    bool has_releases = false;  ///< It lists blocks to be freed when it leaves history.
    /// The page that the same `Writer` opened before this one, while the store is metered.
    Page* older_of_writer = nullptr;

    [[nodiscard]] std::byte* entries() { return reinterpret_cast<std::byte*>(this + 1); }
    [[nodiscard]] const std::byte* entries() const { return reinterpret_cast<const std::byte*>(this + 1); }
    [[nodiscard]] std::size_t room() const { return size - sizeof(Page) - used; }

    /// The room for the page that follows `full`, or for an epoch's first page if that is null. Pages grow fourfold, so
    /// that a column with few writes wastes little, and one with many opens few pages.
    [[nodiscard]] static std::size_t room_after(const Page* full) {
        constexpr std::size_t smallest = 256;
        constexpr std::size_t largest = 16384;
        return (full == nullptr ? smallest : full->size < largest / 4 ? full->size * 4 : largest) - sizeof(Page);
    }
};

/// The undo log: a doubly linked list of pages in the order in which they were opened. A rewind removes pages from the
/// newest end, and history that has become too old is dropped from the other.
class Journal {
public:
    explicit Journal(Pool& pool) : pool_(&pool) {}

    [[nodiscard]] Mark mark() const { return next_number_; }
    [[nodiscard]] Page* oldest() const { return oldest_; }
    [[nodiscard]] Page* newest() const { return newest_; }

    Page& open(Column* column, std::size_t room) {
        const std::size_t size = Pool::size_for(sizeof(Page) + room);
        return open_in(pool_->take(size), size, column);
    }

    /// Makes the newest page of `size` bytes at `memory`, and leaves the entries as they are.
    Page& open_in(void* memory, std::size_t size, Column* column) {
        auto* page = ::new (memory) Page{newest_, nullptr, next_number_++, column, size};
        (newest_ != nullptr ? newest_->newer : oldest_) = page;
        newest_ = page;
        return *page;
    }

    void drop(Page& page) {
        unlink(page);
        pool_->give(&page, page.size);
    }

    /// Takes `page` out of the list without freeing it. The caller then owns its memory.
    void unlink(Page& page) {
        (page.older != nullptr ? page.older->newer : oldest_) = page.newer;
        (page.newer != nullptr ? page.newer->older : newest_) = page.older;
    }

private:
    Pool* pool_;
    Page* oldest_ = nullptr;
    Page* newest_ = nullptr;
    Mark next_number_ = 0;
};

} // namespace reprise::detail
