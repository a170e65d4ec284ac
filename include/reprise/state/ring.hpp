#pragma once

#include <algorithm>

#include <reprise/core/fields.hpp>
#include <reprise/state/detail/index_iterator.hpp>

namespace reprise {

/// The latest `Capacity` elements, oldest first. They lie within the ring itself, so it is plain copyable data.
template <class T, std::size_t Capacity>
class Ring {
    static_assert(std::is_trivially_copyable_v<T>, "a Ring's elements must hold no container; use a Vector");
    static_assert(Capacity > 0 && Capacity < (std::size_t{1} << 31));

public:
    using value_type = T;
    using size_type = std::size_t;
    using difference_type = std::ptrdiff_t;
    using reference = T&;
    using const_reference = const T&;
    using iterator = detail::IndexIterator<Ring, T>;
    using const_iterator = detail::IndexIterator<const Ring, const T>;

    /// These behave as in `std::deque`. An index must be below `size()`, and `front` and `back` need an element.
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] const T& operator[](std::size_t index) const { return items_[slot(index)]; }
    [[nodiscard]] T& operator[](std::size_t index) { return items_[slot(index)]; }
    [[nodiscard]] const T& front() const { return (*this)[0]; }
    [[nodiscard]] T& front() { return (*this)[0]; }
    [[nodiscard]] const T& back() const { return (*this)[size() - 1]; }
    [[nodiscard]] T& back() { return (*this)[size() - 1]; }
    [[nodiscard]] const_iterator begin() const { return {this, 0}; }
    [[nodiscard]] const_iterator end() const { return {this, size_}; }
    [[nodiscard]] iterator begin() { return {this, 0}; }
    [[nodiscard]] iterator end() { return {this, size_}; }
    [[nodiscard]] auto rbegin() const { return std::reverse_iterator(end()); }
    [[nodiscard]] auto rend() const { return std::reverse_iterator(begin()); }
    void clear() { first_ = size_ = 0; }

    /// The most elements that it can hold.
    [[nodiscard]] static constexpr std::size_t capacity() { return Capacity; }
    /// Whether the next `push_back` drops an element.
    [[nodiscard]] bool full() const { return size_ == Capacity; }

    /// Appends `value`, dropping the oldest element if the ring is full.
    void push_back(T value) {
        if (full())
            pop_front();
        items_[(first_ + size_++) % Capacity] = value;
    }
    /// Precondition: it is not empty.
    void pop_front() {
        first_ = static_cast<std::uint32_t>((slot(0) + 1) % Capacity);
        --size_;
    }
    /// Precondition: it is not empty.
    void pop_back() {
        REPRISE_EXPECTS_OR_FAULT(size_ > 0, "Ring index out of range");
        --size_;
    }

    friend bool operator==(const Ring& a, const Ring& b) { return std::equal(a.begin(), a.end(), b.begin(), b.end()); }

private:
    friend struct detail::Describe<Ring>;

    [[nodiscard]] std::size_t slot(std::size_t index) const {
        REPRISE_EXPECTS_OR_FAULT(index < size_, "Ring index out of range");
        return (first_ + index) % Capacity;
    }

    std::array<T, Capacity> items_{};
    std::uint32_t first_ = 0;
    std::uint32_t size_ = 0;
};

template <class T, std::size_t Capacity>
struct detail::Describe<Ring<T, Capacity>> {
    static constexpr bool rewinds = true;
    static Type type() {
        using List = Ring<T, Capacity>;
        Type type = basic_type<List>(Kind::list, "list<" + type_of<T>().name + ">");
        type.element = &type_of<T>();
        type.list.runs = [](const void* list) {
            const List& ring = *static_cast<const List*>(list);
            const std::size_t before_wrap = (std::min)(ring.size(), Capacity - ring.first_);
            return Runs{Run{&ring.items_[ring.first_], before_wrap}, Run{ring.items_.data(), ring.size_ - before_wrap}};
        };
        type.list.clear = [](void* list) { static_cast<List*>(list)->clear(); };
        type.list.append = [](void* list) -> void* {
            List& ring = *static_cast<List*>(list);
            if (ring.full())
                return nullptr;
            ring.push_back(T{});
            return &ring.back();
        };
        return type;
    }
};

} // namespace reprise
