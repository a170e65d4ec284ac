#pragma once

#include <deque>
#include <mutex>

#include <reprise/core/content.hpp>
#include <reprise/state/detail/column.hpp>

#include "state/internal/heap.hpp"

namespace reprise::detail {

/// Rewindable memory: columns and a heap, with one undo journal and one incremental checksum.
///
/// Nothing is copied to take a snapshot. Instead, the first write to a row saves the row's old bytes in the journal, a
/// snapshot is just a position in the journal (a `Mark`), and `rewind` copies old bytes back, newest first. So the cost
/// follows what a tick changed, and not the size of the world.
///
/// An epoch is the stretch of writes in which each row is saved at most once. `mark`, `rewind` and `checksum` each end
/// one. A pointer to a row that was taken in an earlier epoch must not be written through, since that write would not
/// be saved.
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
    /// Forgets unused columns that the caller created itself and is about to destroy.
    void release(std::span<Column* const> columns);
    [[nodiscard]] Heap& heap() { return heap_; }

    /// Starts or stops journalling. Stopping forgets all history.
    void set_recording(bool recording);
    /// While it is shared, threads may write different columns and containers at once, each within a `Writer`. One of
    /// them may add columns. Nothing else may be called.
    void set_shared(bool shared);
    /// While it is metered, each `Writer` counts the bytes that it journals, for the profiler.
    void set_metered(bool metered) { metered_ = metered; }
    /// Ends the epoch, and returns a position to which `rewind` can go back.
    Mark mark();
    /// Restores the state at `mark`, which must not have been forgotten, and forgets all that came after.
    void rewind(Mark mark);
    void forget_before(Mark mark);
    /// Call it after each step. Pooled memory that stayed unused for `trim_period` steps goes back to the allocator.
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

    /// Makes a change to what the columns and the heap have in common. It locks only while the store is shared.
    template <class Change>
    decltype(auto) guard(Change change) {
        if (!shared_) [[likely]]
            return change();
        const std::scoped_lock lock(mutex_);
        return change();
    }

    Page& open_page(Column* column, std::size_t room, Page* reused = nullptr);
    void release_undone_sweeps();
    void end_epoch();
    void list_stale(Column& column);

    bool shared_ = false;
    std::mutex mutex_;
    Pool pool_;
    Journal journal_{pool_};
    Heap heap_{*this};
    std::deque<Column> columns_;
    std::vector<Column*> with_undone_sweeps_;
    std::vector<Column*> touched_; ///< Written in this epoch.
    std::vector<Column*> stale_;   ///< Changed since the last checksum.
    std::vector<std::byte> scratch_;
    std::uint64_t checksum_ = 0;
    int steps_since_trim_ = 0;
    bool recording_ = false;
    bool metered_ = false;
};

} // namespace reprise::detail
