#pragma once

#include <algorithm>
#include <initializer_list>
#include <memory>
#include <span>

#include <reprise/core/fields.hpp>
#include <reprise/state/detail/heap.hpp>

namespace reprise {

/// A growing array that can live in a world, where it rewinds and allocates from the world's own pool. Outside a world
/// it is an ordinary value. Access through a non-const vector counts as a write.
///
/// A container that gets its memory during a step belongs to that world: keep it in the world or on the stack.
template <class T>
class Vector {
    static_assert(alignof(T) <= 16, "elements may be aligned to at most 16 bytes");

public:
    using value_type = T;
    using size_type = std::size_t;
    using iterator = T*;
    using const_iterator = const T*;

    Vector() = default;
    /// Holds copies of `items`.
    Vector(std::initializer_list<T> items) { assign({items.begin(), items.size()}); }
    Vector(const Vector& other) { assign(other); }
    Vector(Vector&& other) noexcept { take(other); }
    Vector& operator=(const Vector& other) {
        if (this != &other)
            assign(other);
        return *this;
    }
    Vector& operator=(Vector&& other) noexcept {
        if (this != &other)
            take(other);
        return *this;
    }
    ~Vector() { release(); }

    /// These behave as in `std::vector`. An index must be below `size()`, and `front` and `back` need an element.
    /// Within a step, a broken precondition of a container is a fault.
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] const T* data() const { return data_; }
    [[nodiscard]] const T* begin() const { return data_; }
    [[nodiscard]] const T* end() const { return data_ + size_; }
    [[nodiscard]] const T& operator[](std::size_t index) const { return data_[checked(index)]; }
    [[nodiscard]] const T& front() const { return (*this)[0]; }
    [[nodiscard]] const T& back() const { return (*this)[size() - 1]; }

    /// These journal the whole vector, once in a tick.
    [[nodiscard]] T* data() { return writable(0, size_); }
    [[nodiscard]] T* begin() { return data(); }
    [[nodiscard]] T* end() { return data() + size_; }
    /// These journal one element.
    [[nodiscard]] T& operator[](std::size_t index) { return *writable(checked(index), index + 1); }
    [[nodiscard]] T& front() { return (*this)[0]; }
    [[nodiscard]] T& back() { return (*this)[size() - 1]; }

    /// Appends `value`.
    void push_back(T value) { insert(size_, std::move(value)); }
    /// Precondition: it is not empty.
    void pop_back() { erase(size() - 1); }

    /// Inserts before `index`. Precondition: `index <= size()`.
    void insert(std::size_t index, T value) {
        REPRISE_EXPECTS_OR_FAULT(index <= size_, "Vector index out of range");
        reserve(size() + 1);
        T* at = writable(index, size() + 1);
        relocate(at + 1, at, size_ - index);
        ::new (static_cast<void*>(at)) T(std::move(value));
        ++size_;
    }

    /// Removes `count` elements from `index` on, keeping the order of the rest. Precondition: they exist.
    void erase(std::size_t index, std::size_t count = 1) {
        REPRISE_EXPECTS_OR_FAULT(index <= size_ && count <= size_ - index, "Vector index out of range");
        const std::size_t after = size_ - index - count;
        T* at = writable(index, std::is_trivially_destructible_v<T> ? index + after : size_);
        std::destroy_n(at, count);
        relocate(at, at + count, after);
        size_ -= static_cast<std::uint32_t>(count);
    }

    /// Removes the elements that `predicate` accepts, keeping the order of the rest; returns their number.
    template <class Predicate>
    std::size_t erase_if(Predicate predicate) {
        const auto first = static_cast<std::size_t>(std::find_if(data_, data_ + size_, predicate) - data_);
        if (first == size_)
            return 0;
        T* kept = writable(first, size_);
        for (T* item = kept + 1; item != data_ + size_; ++item)
            if (!predicate(std::as_const(*item)))
                *kept++ = std::move(*item);
        const auto removed = static_cast<std::size_t>(data_ + size_ - kept);
        erase(size_ - removed, removed);
        return removed;
    }

    /// Removes all elements, and keeps the memory for reuse.
    void clear() { erase(0, size_); }

    /// Removes elements from the end, or appends copies of `value`, until it has `size` elements.
    void resize(std::size_t size, T value = {}) {
        if (size <= size_)
            return erase(size, size_ - size);
        reserve(size);
        std::uninitialized_fill_n(writable(size_, size), size - size_, value);
        size_ = static_cast<std::uint32_t>(size);
    }

    /// Replaces all elements. Precondition: `items` does not point into this vector.
    void assign(std::span<const T> items) {
        REPRISE_EXPECTS_OR_FAULT(items.empty() || std::less<>()(items.data(), data_) ||
                                     !std::less<>()(items.data(), data_ + size_),
                                 "a Vector cannot be assigned its own elements");
        clear();
        reserve(items.size());
        std::uninitialized_copy_n(items.data(), items.size(), writable(0, items.size()));
        size_ = static_cast<std::uint32_t>(items.size());
    }

    /// Makes room for `count` elements. Precondition: they take less than 2 GiB.
    void reserve(std::size_t count) {
        if (count > capacity_)
            detail::release_block(move_to_new_block(count));
    }

    friend bool operator==(const Vector& a, const Vector& b) {
        return std::equal(a.begin(), a.end(), b.begin(), b.end());
    }

private:
    template <class, class>
    friend class Map;

    /// Returns the old block, which the caller must release.
    [[nodiscard]] void* move_to_new_block(std::size_t count) {
        REPRISE_EXPECTS_OR_FAULT(count < (std::size_t{1} << 31) / sizeof(T), "a container holds less than 2 GiB");
        const detail::Allocation block = detail::allocate_block(count * sizeof(T), data_);
        relocate(static_cast<T*>(block.data), data_, size_);
        capacity_ = static_cast<std::uint32_t>(block.bytes / sizeof(T));
        return std::exchange(data_, static_cast<T*>(block.data));
    }

    [[nodiscard]] std::size_t checked(std::size_t index) const {
        REPRISE_EXPECTS_OR_FAULT(index < size_, "Vector index out of range");
        return index;
    }

    T* writable(std::size_t from, std::size_t to) {
        if (from < to)
            detail::prepare_write(data_, from * sizeof(T), to * sizeof(T));
        return data_ + from;
    }

    // No described type points into itself, so its bytes can move.
    static void relocate(T* to, const T* from, std::size_t count) {
        static_assert(std::is_trivially_copyable_v<T> || (Described<T> && detail::Describe<T>::rewinds),
                      "a Vector's elements must be described, and hold no std::vector or std::string");
        if (count != 0)
            std::memmove(static_cast<void*>(to), from, count * sizeof(T)); // NOLINT(*-undefined-memory-manipulation)
    }

    void take(Vector& other) {
        if (!detail::can_adopt(other.data_, data_)) {
            assign(std::as_const(other));
            return;
        }
        release();
        data_ = std::exchange(other.data_, nullptr);
        size_ = std::exchange(other.size_, 0);
        capacity_ = std::exchange(other.capacity_, 0);
    }

    void release() {
        if (data_ == nullptr)
            return;
        clear();
        detail::release_block(data_);
    }

    T* data_ = nullptr;
    std::uint32_t size_ = 0;
    std::uint32_t capacity_ = 0;
};

template <class T>
struct detail::Describe<Vector<T>> {
    static constexpr bool rewinds = Describe<T>::rewinds;
    static Type type() { return sequence_type<Vector<T>, T>(Kind::list); }
};

} // namespace reprise
