#pragma once

#include <atomic>
#include <memory>

#include "capi/status.hpp"

// A handle is a slot's index and generation, so one that has been destroyed is told from its slot's next user. Its
// lowest bit is 0, which tells it from a callback's context.
namespace reprise::capi {

/// Whatever has a handle. Each kind of it has a `static constexpr std::string_view kind`.
class Object {
public:
    /// An object with an `owner` is borrowed: it is busy whenever its owner is, and is destroyed with its owner.
    explicit Object(const std::string_view& its_kind, Object* owner = nullptr)
        : kind_(&its_kind), busy_(owner != nullptr ? owner->busy_ : &own_busy_) {}
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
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

/// Keeps every other call off an object while the application's callbacks may run.
class InUse {
public:
    explicit InUse(Object* object) : busy_(object != nullptr ? object->busy_ : nullptr) { set(true); }
    InUse(const InUse&) = delete;
    InUse& operator=(const InUse&) = delete;
    ~InUse() { set(false); }

private:
    void set(bool busy) const {
        if (busy_ != nullptr)
            busy_->store(busy, std::memory_order_relaxed);
    }

    std::atomic<bool>* busy_;
};

/// Gives `object` a handle. Unless it is borrowed, `reprise_destroy` deletes it.
[[nodiscard]] void* open_handle(Object& object);
void close_handle(const void* handle);
/// The object of a live handle of this kind, if it may be used now.
[[nodiscard]] Object& object_of(const void* handle, const std::string_view& kind);

template <class T>
[[nodiscard]] T& resolve(const typename T::Handle* handle) {
    return static_cast<T&>(object_of(handle, T::kind));
}

/// Hands `object` over to the application.
template <class T>
[[nodiscard]] typename T::Handle* publish(std::unique_ptr<T> object) {
    auto* handle = static_cast<typename T::Handle*>(open_handle(*object));
    static_cast<void>(object.release());
    return handle;
}

/// A part of another object, with a handle for as long as it lasts.
template <class T>
class Lent {
public:
    template <class... Arguments>
    explicit Lent(Arguments&&... arguments)
        : object(std::forward<Arguments>(arguments)...), handle(static_cast<typename T::Handle*>(open_handle(object))) {
    }
    Lent(const Lent&) = delete;
    Lent& operator=(const Lent&) = delete;
    ~Lent() { close_handle(handle); }

    T object;
    typename T::Handle* const handle;
};

} // namespace reprise::capi
