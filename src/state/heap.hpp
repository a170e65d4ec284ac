#pragma once

#include <atomic>

#include <reprise/state/detail/heap.hpp>

#include "state/journal.hpp"

namespace reprise::detail {

class Store;
struct Block;

/// A store's container memory. A block never moves, and one that was released stays out of use for as long as history
/// can bring its owner back, so undoing a container's handle is all it takes to restore the container.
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
    std::vector<Block*> fresh_; ///< Made in this epoch: they have no past to journal.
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
