#pragma once

#include <deque>

#include <reprise/state/detail/column.hpp>

#include "state/heap.hpp"

namespace reprise::detail {

/// Rewindable memory: columns and a heap, with one undo journal and one incremental checksum.
///
/// Writes fall into epochs. `mark`, `rewind` and `checksum` each end one, after which an earlier pointer to a row must
/// not be written through.
class Store {
public:
    Store() = default;
    Store(const Store&) = delete;
    Store& operator=(const Store&) = delete;

    /// A column is never removed; while it is empty it adds nothing to the checksum.
    Column& add_column(std::size_t stride, std::optional<Column::Hashing> hashing = {});
    Column& add_column(const Type& type, std::uint64_t seed) { return add_column(type.size, {{&type, seed}}); }
    [[nodiscard]] Heap& heap() { return heap_; }

    /// Starts or stops journalling. Stopping forgets all history.
    void set_recording(bool recording);
    /// The present state, as something to rewind to.
    Mark mark();
    /// Restores the state at `mark`, which must not have been forgotten, and forgets all that came after.
    void rewind(Mark mark);
    void forget_before(Mark mark);

    /// Rehashes only the blocks of rows that changed since it was last called.
    [[nodiscard]] std::uint64_t checksum();
    /// The bytes that history holds.
    [[nodiscard]] std::size_t journal_bytes() const;

private:
    friend class Column;

    void end_epoch();
    void list_stale(Column& column);

    Pool pool_;
    Journal journal_{pool_};
    Heap heap_{pool_, journal_};
    std::deque<Column> columns_;
    std::vector<Column*> touched_;
    std::vector<Column*> stale_;
    std::vector<std::byte> scratch_;
    std::uint64_t checksum_ = 0;
    bool recording_ = false;
};

} // namespace reprise::detail
