#include <mutex>

#include "capi/context.hpp"

namespace reprise::capi {
namespace {

struct HandleSlot {
    std::atomic<std::uintptr_t> handle = 0; ///< 0 while it is free.
    Object* object = nullptr;
    std::uintptr_t generation = 0;
    std::size_t next_free = 0;
};

/// Looking up a handle takes no lock; opening and closing one do. The free slots form a list through `next_free`.
struct HandleTable {
    static constexpr std::size_t capacity = Slots<HandleSlot>::capacity;
    static constexpr unsigned generation_shift = Slots<HandleSlot>::index_bits + 1;

    Slots<HandleSlot> slots;
    std::mutex mutex;
    std::size_t used = 0;
    std::size_t first_free = capacity;
};

HandleTable& handle_table() {
    static auto* const table = new HandleTable();
    return *table;
}

std::size_t index_of(std::uintptr_t handle) {
    return (handle >> 1U) % HandleTable::capacity;
}

Object& usable_object(const void* handle, std::string_view wanted) {
    if (handle == nullptr)
        refuse(REPRISE_ERROR_HANDLE, format("the {} is null", wanted));
    const auto bits = reinterpret_cast<std::uintptr_t>(handle);
    const HandleSlot* slot = handle_table().slots.find(index_of(bits));
    if (slot == nullptr || slot->handle.load(std::memory_order_acquire) != bits)
        refuse(REPRISE_ERROR_HANDLE, format("the {} has been destroyed, or never was one", wanted));
    Object& object = *slot->object;
    if (is_in_callback())
        refuse(REPRISE_ERROR_NOT_NOW,
               format("a callback of the simulation may use only its own context, and no {}", object.kind_name()));
    if (object.busy())
        refuse(REPRISE_ERROR_NOT_NOW, format("the {} is in use by a call that has not returned", object.kind_name()));
    return object;
}

} // namespace

void* open_handle(Object& object) {
    HandleTable& table = handle_table();
    const std::scoped_lock lock(table.mutex);
    const bool reuses = table.first_free != HandleTable::capacity;
    const std::size_t index = reuses ? table.first_free : table.used;
    if (index == HandleTable::capacity)
        refuse(REPRISE_ERROR_MEMORY, format("there are {} handles already; destroy those that are done with", index));
    HandleSlot& slot = table.slots.make(index);
    if (reuses)
        table.first_free = slot.next_free;
    else
        ++table.used;
    // Generations wrap around to 1, so no handle is null.
    slot.generation = slot.generation % (UINTPTR_MAX >> HandleTable::generation_shift) + 1;
    slot.object = &object;
    const std::uintptr_t handle = slot.generation << HandleTable::generation_shift | index << 1U;
    slot.handle.store(handle, std::memory_order_release);
    return reinterpret_cast<void*>(handle); // NOLINT(performance-no-int-to-ptr)
}

void close_handle(const void* handle) {
    HandleTable& table = handle_table();
    const std::scoped_lock lock(table.mutex);
    const std::size_t index = index_of(reinterpret_cast<std::uintptr_t>(handle));
    HandleSlot& slot = *table.slots.find(index);
    slot.handle.store(0, std::memory_order_relaxed);
    slot.next_free = std::exchange(table.first_free, index);
}

Object& object_of(const void* handle, const std::string_view& kind) {
    Object& object = usable_object(handle, kind);
    if (&object.kind_name() != &kind)
        refuse(REPRISE_ERROR_HANDLE, format("the handle is of the kind {}, not {}", object.kind_name(), kind));
    return object;
}

REPRISE_API reprise_status reprise_destroy(void* handle) {
    return guard(__func__, [&] {
        if (handle == nullptr)
            return;
        const Object& object = usable_object(handle, "handle");
        if (object.borrowed())
            refuse(REPRISE_ERROR_ARGUMENT, format("the {} is borrowed, and goes with its owner", object.kind_name()));
        close_handle(handle);
        delete &object;
    });
}

} // namespace reprise::capi
