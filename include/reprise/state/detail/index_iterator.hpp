#pragma once

#include <compare>
#include <cstddef>
#include <iterator>
#include <type_traits>

namespace reprise::detail {

/// A random-access iterator over anything with `operator[]`.
template <class Container, class T>
class IndexIterator {
public:
    using iterator_category = std::random_access_iterator_tag;
    using value_type = std::remove_const_t<T>;
    using difference_type = std::ptrdiff_t;
    using pointer = T*;
    using reference = T&;

    IndexIterator() = default;
    IndexIterator(Container* container, std::size_t index)
        : container_(container), index_(static_cast<difference_type>(index)) {}

    T& operator*() const { return (*container_)[static_cast<std::size_t>(index_)]; }
    T* operator->() const { return &**this; }
    T& operator[](difference_type steps) const { return *(*this + steps); }

    IndexIterator& operator+=(difference_type steps) {
        index_ += steps;
        return *this;
    }
    IndexIterator& operator-=(difference_type steps) { return *this += -steps; }
    IndexIterator& operator++() { return *this += 1; }
    IndexIterator& operator--() { return *this -= 1; }
    IndexIterator operator++(int) { return ++*this - 1; }
    IndexIterator operator--(int) { return --*this + 1; }

    friend IndexIterator operator+(IndexIterator at, difference_type steps) { return at += steps; }
    friend IndexIterator operator+(difference_type steps, IndexIterator at) { return at += steps; }
    friend IndexIterator operator-(IndexIterator at, difference_type steps) { return at -= steps; }
    friend difference_type operator-(IndexIterator a, IndexIterator b) { return a.index_ - b.index_; }
    friend bool operator==(IndexIterator a, IndexIterator b) { return a.index_ == b.index_; }
    friend std::strong_ordering operator<=>(IndexIterator a, IndexIterator b) { return a.index_ <=> b.index_; }

private:
    Container* container_ = nullptr;
    difference_type index_ = 0;
};

} // namespace reprise::detail
