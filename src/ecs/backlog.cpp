#include <reprise/ecs/detail/backlog.hpp>

#include <algorithm>

#include <reprise/state/detail/heap.hpp>

#include "core/internal/format.hpp"
#include "ecs/world_core.hpp"

namespace reprise::detail {

/// The header that precedes each action in a block.
struct alignas(16) Backlog::Entry {
    void (*take)(void* action, bool runs);
    std::size_t size; ///< With the action.

    [[nodiscard]] static std::size_t size_for(std::size_t bytes) { return sizeof(Entry) + (bytes + 15) / 16 * 16; }
};

/// The header of a piece of memory that is filled with entries. A block never moves, since an action may point into
/// itself.
struct alignas(16) Backlog::Block {
    Block* next;
    std::size_t room;
    std::size_t used;
    std::size_t taken = 0;

    [[nodiscard]] std::byte* at(std::size_t offset) { return reinterpret_cast<std::byte*>(this + 1) + offset; }
};

void* Backlog::reserve(std::size_t bytes) {
    constexpr std::size_t usual_room = 900; // With the headers, that fits into an allocation of 1 KiB.
    const std::size_t size = Entry::size_for(bytes);
    if (last_ == nullptr || last_->room - last_->used < size) {
        const Allocation memory = allocate_block(sizeof(Block) + std::max(size, usual_room), nullptr);
        auto* block = ::new (memory.data) Block{nullptr, memory.bytes - sizeof(Block), 0};
        (last_ != nullptr ? last_->next : first_) = block;
        last_ = block;
    }
    return last_->at(last_->used + sizeof(Entry));
}

void Backlog::commit(std::size_t bytes, void (*take)(void*, bool)) {
    last_->used += (::new (last_->at(last_->used)) Entry{take, Entry::size_for(bytes)})->size;
}

Backlog::Entry* Backlog::next() {
    while (first_ != nullptr && first_->taken == first_->used)
        release_block(std::exchange(first_, first_->next));
    if (first_ == nullptr)
        return nullptr;
    auto* entry = reinterpret_cast<Entry*>(first_->at(first_->taken));
    first_->taken += entry->size;
    return entry;
}

void Backlog::discard() {
    while (Entry* entry = next())
        entry->take(entry + 1, false);
}

bool Backlog::apply(WorldCore& world, int depth) {
    constexpr int deepest = 64;
    bool runs = depth < deepest;
    if (!runs)
        world.fault(format("deferred actions are nested {} deep; no more of that chain run", deepest));
    Backlog waiting(std::move(*this));
    while (Entry* entry = waiting.next()) {
        guarded(RunningSystem{&world}, [&] { entry->take(entry + 1, runs); });
        // What an action defers comes straight after it, so the order does not depend on where a job ends.
        // A chain is dropped whole, since one that branches would still have 2^64 actions.
        if (first_ != nullptr && !apply(world, depth + 1))
            runs = depth == 0;
    }
    return runs;
}

} // namespace reprise::detail
