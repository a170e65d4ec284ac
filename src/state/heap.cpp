#include "state/internal/heap.hpp"

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

#include "state/internal/store.hpp"
#include "state/internal/writer.hpp"

namespace reprise::detail {

/// The header in front of a container's elements. It holds only bookkeeping, so it is not journalled.
struct alignas(16) Block {
    Heap* heap = nullptr;
    std::size_t size = 0;              ///< With the header.
    std::uint64_t epoch = 0;           ///< That of the latest write.
    std::size_t journalled_bytes = 0;  ///< In `epoch`.
    std::uint32_t journalled_from = 0; ///< This range was journalled in `epoch`.
    std::uint32_t journalled_to = 0;
    std::uint32_t fresh_index = 0; ///< Another thread may change this, under the lock.
    bool is_fresh = false;

    [[nodiscard]] std::byte* data() { return reinterpret_cast<std::byte*>(this + 1); }
};

/// A record in a heap page. It comes after the `size` old bytes that it describes, so that a page can be read
/// backwards.
struct Heap::Entry {
    enum class Action : std::uint8_t { wrote, allocated, released };

    Block* block;
    std::uint32_t from;
    std::uint32_t size;
    Action action;

    // Field by field: one wide copy of a value that was just put together would stall on its narrow stores.
    void write_to(std::byte* at) const {
        std::memcpy(at + offsetof(Entry, block), static_cast<const void*>(&block), sizeof(void*));
        std::memcpy(at + offsetof(Entry, from), &from, sizeof from);
        std::memcpy(at + offsetof(Entry, size), &size, sizeof size);
        std::memcpy(at + offsetof(Entry, action), &action, sizeof action);
    }

    template <class Visit>
    static void newest_first(const Page& page, Visit visit) {
        for (std::size_t end = page.used; end != 0;) {
            Entry entry{};
            std::memcpy(&entry, page.entries() + end - sizeof entry, sizeof entry);
            end -= sizeof entry + entry.size;
            visit(entry, page.entries() + end);
        }
    }
};

namespace {

thread_local Heap* current_heap = nullptr;

Block& block_of(void* data) {
    return *(static_cast<Block*>(data) - 1);
}

Heap* heap_of(const void* data) {
    return data != nullptr ? (static_cast<const Block*>(data) - 1)->heap : current_heap;
}

} // namespace

// A container's destructor journals too, and must not throw. So a failed allocation is only noted here, and `end_epoch`
// throws it.
bool Heap::open_page(Page*& page, std::size_t bytes) {
#ifdef REPRISE_DETAIL_EXCEPTIONS
    try {
#endif
        page = &store_->open_page(nullptr, std::max(bytes, Page::room_after(page)));
        return true;
#ifdef REPRISE_DETAIL_EXCEPTIONS
    } catch (const std::bad_alloc&) {
        has_lost_entries_ = true;
        return false;
    }
#endif
}

inline void Heap::log(const Entry& entry) {
    const std::size_t bytes = entry.size + sizeof entry;
    Page*& page = store_->shared_ ? Writer::of_this_thread()->heap_page_ : page_;
    if ((page == nullptr || page->room() < bytes) && !open_page(page, bytes))
        return;
    std::byte* const at = page->entries() + page->used;
    page->used += bytes;
    if (entry.action == Entry::Action::released)
        page->has_releases = true;
    entry.write_to(at + entry.size);
    std::memcpy(at, entry.block->data() + entry.from, entry.size);
}

Block* Heap::allocate(std::size_t size) {
    return store_->guard([&] {
        auto* block = ::new (store_->pool_.take(size)) Block{this, size};
        if (recording_) {
            block->is_fresh = true;
            block->fresh_index = static_cast<std::uint32_t>(fresh_.size());
            fresh_.push_back(block);
        }
        return block;
    });
}

void Heap::release(Block& block) {
    if (recording_ && !block.is_fresh)
        return log({&block, 0, 0, Entry::Action::released});
    store_->guard([&] {
        if (block.is_fresh) {
            fresh_.back()->fresh_index = block.fresh_index;
            fresh_[block.fresh_index] = fresh_.back();
            fresh_.pop_back();
        }
        store_->pool_.give(&block, block.size);
    });
}

void Heap::prepare_write(Block& block, std::size_t from, std::size_t to) {
    if (!recording_ || block.is_fresh)
        return;
    if (block.epoch != epoch_) {
        block.epoch = epoch_;
        block.journalled_bytes = block.journalled_from = block.journalled_to = 0;
    }
    if (from >= block.journalled_from && to <= block.journalled_to)
        return;
    // Only one saved range is remembered, so scattered writes may save the same bytes again and again. Once they have
    // cost as much as the whole block, the whole block is saved, and no later write in the epoch costs anything.
    block.journalled_bytes += sizeof(Entry) + (to - from);
    if (block.journalled_bytes >= block.size) {
        from = 0;
        to = block.size - sizeof(Block);
    }
    log({&block, static_cast<std::uint32_t>(from), static_cast<std::uint32_t>(to - from), Entry::Action::wrote});
    const bool joins = from <= block.journalled_to && to >= block.journalled_from;
    block.journalled_from =
        static_cast<std::uint32_t>(joins ? std::min<std::size_t>(from, block.journalled_from) : from);
    block.journalled_to = static_cast<std::uint32_t>(joins ? std::max<std::size_t>(to, block.journalled_to) : to);
}

void Heap::end_epoch() {
    for (Block* block : fresh_) {
        block->is_fresh = false;
        log({block, 0, 0, Entry::Action::allocated});
    }
    fresh_.clear();
    page_ = nullptr;
    ++epoch_;
#ifdef REPRISE_DETAIL_EXCEPTIONS
    if (has_lost_entries_)
        throw std::bad_alloc();
#endif
}

void Heap::undo(const Page& page) {
    Entry::newest_first(page, [&](const Entry& entry, const std::byte* old_bytes) {
        if (entry.action == Entry::Action::wrote)
            std::memcpy(entry.block->data() + entry.from, old_bytes, entry.size);
        else if (entry.action == Entry::Action::allocated)
            store_->pool_.give(entry.block, entry.block->size);
    });
}

void Heap::retire(const Page& page) {
    if (!page.has_releases)
        return;
    Entry::newest_first(page, [&](const Entry& entry, const std::byte*) {
        if (entry.action == Entry::Action::released)
            store_->pool_.give(entry.block, entry.block->size);
    });
}

HeapScope::HeapScope(Heap* heap) : outer_(std::exchange(current_heap, heap)) {}

HeapScope::~HeapScope() {
    current_heap = outer_;
}

Allocation allocate_block(std::size_t bytes, const void* replaces) {
    const std::size_t size = Pool::size_for(sizeof(Block) + bytes);
    Heap* heap = heap_of(replaces);
    Block* block = heap != nullptr ? heap->allocate(size) : ::new (::operator new(size)) Block{nullptr, size};
    return {block->data(), size - sizeof(Block)};
}

void release_block(void* data) {
    if (data == nullptr)
        return;
    if (Block& block = block_of(data); block.heap != nullptr)
        block.heap->release(block);
    else
        ::operator delete(&block);
}

void prepare_write(void* data, std::size_t from, std::size_t to) {
    if (Block& block = block_of(data); block.heap != nullptr)
        block.heap->prepare_write(block, from, to);
}

bool can_adopt(const void* data, const void* own) {
    return heap_of(data) == heap_of(own);
}

} // namespace reprise::detail
