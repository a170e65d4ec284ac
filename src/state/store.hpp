#pragma once

#include <deque>

#include <reprise/core/content.hpp>
#include <reprise/state/detail/column.hpp>

#include "state/heap.hpp"
#include "state/sharing.hpp"

namespace reprise::detail {

/// Rewindable memory: columns and a heap, with one undo journal and one incremental checksum.
///
/// Writes fall into epochs. `mark`, `rewind` and `checksum` each end one, after which an earlier pointer to a row must
/// not be written through.
class Store {
public:
    static constexpr int trim_period = 512;

    Store() = default;
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;

    /// A column that lasts as long as the store. While one is empty it adds nothing to the checksum.
    Column& add_column(std::size_t stride, std::optional<Column::Hashing> hashing = {});
    Column& add_column(const Type& type, std::uint64_t seed) { return add_column(type.size, {{&type, seed}}); }
    /// Whether a column is empty, now and in all of history. Call it between epochs.
    [[nodiscard]] bool is_unused(const Column& column) const;
    /// Lets go of unused columns that their user made, and is about to destroy.
    void release(std::span<Column* const> columns);
    [[nodiscard]] Heap& heap() { return heap_; }

    /// Starts or stops journalling. Stopping forgets all history.
    void set_recording(bool recording);
    /// While it is shared, threads may write different columns and containers at once, each within a `Writer`. One of
    /// them may add columns. Nothing else may be called.
    void set_shared(bool shared);
    /// While it is metered, a `Writer` can tell what it journalled.
    void set_metered(bool metered) { metered_ = metered; }
    /// The present state, as something to rewind to.
    Mark mark();
    /// Restores the state at `mark`, which must not have been forgotten, and forgets all that came after.
    void rewind(Mark mark);
    void forget_before(Mark mark);
    /// Call it after each step. Memory that a whole `trim_period` of them had no use for is given back.
    void count_step();

    /// Rehashes only the blocks of rows that changed since it was last called.
    [[nodiscard]] std::uint64_t checksum(const Content& content);
    /// The bytes that history holds.
    [[nodiscard]] std::size_t journal_bytes() const;
    /// The bytes that history and containers have from the allocator, in use or not.
    [[nodiscard]] std::size_t pooled_bytes() const { return pool_.held_bytes(); }

private:
    friend class Column;
    friend class Heap;
    friend class Writer;

    Page& open_page(Column* column, std::size_t room, Page* reused = nullptr);
    void release_same_pages();
    /// Makes the next write of the page's column, or of the heap, open another.
    void close(const Page& page);
    void end_epoch();
    void list_stale(Column& column);

    Sharing sharing_;
    Pool pool_;
    Journal journal_{pool_};
    Heap heap_{*this};
    std::deque<Column> columns_;
    std::vector<Column*> have_same_pages_;
    std::vector<Column*> touched_;
    std::vector<Column*> stale_;
    std::vector<std::byte> scratch_;
    std::uint64_t checksum_ = 0;
    int steps_since_trim_ = 0;
    bool recording_ = false;
    bool metered_ = false;
};

} // namespace reprise::detail
