#pragma once

#include <atomic>

#include <reprise/state/detail/heap.hpp>

#include "state/internal/journal.hpp"

namespace reprise::detail {

class Store;
struct Block;

/// The memory of a store's containers.
///
/// A `Vector` in a row is a pointer and two sizes, which rewind with the row. For that to restore the container, the
/// old pointer must still be valid and its block must hold the old elements. So the heap journals three things. A write
/// saves the bytes that it is about to change. An allocation is noted, so that a rewind frees the block. A release is
/// only noted too: the block stays out of use until that page leaves history, since a rewind may bring its owner back.
/// A block that was allocated in the current epoch is "fresh": no mark can refer to it, so its writes are not saved and
/// its release takes effect at once.
class Heap {
public:
    explicit Heap(Store& store) : store_(&store) {}

    void set_recording(bool recording) { recording_ = recording; }

    [[nodiscard]] Block* allocate(std::size_t size);
    void release(Block& block);
    void prepare_write(Block& block, std::size_t from, std::size_t to);

    void close_page() { page_ = nullptr; }
    void end_epoch();
    void undo(const Page& page);
    /// The page is leaving history, so nothing can refer to the blocks that it released.
    void retire(const Page& page);

private:
    struct Entry;
    void log(const Entry& entry);
    [[nodiscard]] bool open_page(Page*& page, std::size_t bytes);

    Store* store_;
    bool recording_ = false;
    std::atomic<bool> has_lost_entries_ = false;
    std::uint64_t epoch_ = 1;
    Page* page_ = nullptr;
    std::vector<Block*> fresh_; ///< The blocks that were allocated in this epoch.
};

/// While it lives, this thread's new containers use `heap`, or the ordinary heap if that is null.
class HeapScope {
public:
    explicit HeapScope(Heap* heap);
    HeapScope(const HeapScope&) = delete;
    HeapScope& operator=(const HeapScope&) = delete;
    ~HeapScope();

private:
    Heap* outer_;
};

} // namespace reprise::detail
