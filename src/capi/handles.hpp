#pragma once

#include <atomic>
#include <memory>

#include "capi/status.hpp"

// A handle is a number made of a slot's generation, the slot's index and a lowest bit of 0. The generation changes when
// a slot is reused, so a destroyed handle never finds the slot's next object. In a callback's context that bit is 1.
namespace reprise::capi {

/// Numbered items that never move, so that any thread can look one up without a lock. It is never destroyed: an
/// application's garbage collector may still call in while the process ends.
template <class T>
class Slots {
public:
    static constexpr unsigned index_bits = 20;
    static constexpr std::size_t capacity = std::size_t{1} << index_bits;

    /// For an index that `make` was never given, it returns null or a default item.
    [[nodiscard]] T* find(std::size_t index) const {
        Chunk* chunk = index < capacity ? chunks_[index / chunk_size].load(std::memory_order_acquire) : nullptr;
        return chunk != nullptr ? &(*chunk)[index % chunk_size] : nullptr;
    }

    /// Only one thread at a time may call it. Precondition: `index < capacity`.
    T& make(std::size_t index) {
        if (find(index) == nullptr)
            chunks_[index / chunk_size].store(new Chunk(), std::memory_order_release);
        return *find(index);
    }

private:
    static constexpr std::size_t chunk_size = 1024;
    using Chunk = std::array<T, chunk_size>;

    std::array<std::atomic<Chunk*>, capacity / chunk_size> chunks_{};
};

/// The base of everything that has a handle. A derived class declares its C type as `Handle`, and its name for messages
/// as `static constexpr std::string_view kind`. The address of that name identifies the class.
class Object {
public:
    /// An object with an `owner` is borrowed: it is busy whenever its owner is, and is destroyed with its owner.
    explicit Object(const std::string_view& its_kind, Object* owner = nullptr)
        : kind_(&its_kind), busy_(owner != nullptr ? owner->busy_ : &own_busy_) {}
    virtual ~Object() = default;

    [[nodiscard]] const std::string_view& kind_name() const { return *kind_; }
    [[nodiscard]] bool busy() const { return busy_->load(std::memory_order_relaxed); }
    [[nodiscard]] virtual bool borrowed() const { return busy_ != &own_busy_; }

private:
    friend class InUse;

    const std::string_view* kind_;
    std::atomic<bool> own_busy_ = false;
    std::atomic<bool>* busy_;
};

/// Makes every other call on an object fail while the application's callbacks may run. It does nothing for null.
class InUse {
public:
    explicit InUse(Object* object) : busy_(object != nullptr ? object->busy_ : nullptr) {
        if (busy_)
            busy_->store(true, std::memory_order_relaxed);
    }

private:
    struct Release {
        void operator()(std::atomic<bool>* busy) const { busy->store(false, std::memory_order_relaxed); }
    };
    std::unique_ptr<std::atomic<bool>, Release> busy_;
};

/// Gives `object` a handle. Unless it is borrowed, `reprise_destroy` deletes it.
[[nodiscard]] void* open_handle(Object& object);
void close_handle(const void* handle);
/// Refuses a handle that is null, destroyed or of another kind, and one that may not be used now.
[[nodiscard]] Object& object_of(const void* handle, const std::string_view& kind);

template <class T>
[[nodiscard]] T& resolve(const typename T::Handle* handle) {
    return static_cast<T&>(object_of(handle, T::kind));
}

/// Makes an object, and returns a handle through which the application owns it.
template <class T, class... Arguments>
[[nodiscard]] typename T::Handle* publish(Arguments&&... arguments) {
    auto object = std::make_unique<T>(std::forward<Arguments>(arguments)...);
    auto* handle = static_cast<typename T::Handle*>(open_handle(*object));
    static_cast<void>(object.release());
    return handle;
}

/// An object that is a member of another one. It has a handle for as long as it lives, which the application borrows.
template <class T>
class Lent {
public:
    template <class... Arguments>
    explicit Lent(Arguments&&... arguments)
        : object(std::forward<Arguments>(arguments)...), handle(static_cast<typename T::Handle*>(open_handle(object))) {
    }
    ~Lent() { close_handle(handle); }

    T object;
    typename T::Handle* const handle;
};

} // namespace reprise::capi
