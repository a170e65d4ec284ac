#pragma once

#include <reprise/state/vector.hpp>

namespace reprise::detail {

/// First in, first out. Hashes and files see only the messages that still wait.
template <class T>
struct Queue {
    Vector<T> items;
    std::size_t taken = 0;

    [[nodiscard]] const T* data() const { return items.data() + taken; }
    [[nodiscard]] std::size_t size() const { return items.size() - taken; }
    [[nodiscard]] T& back() { return items.back(); }
    void push_back(T item) { items.push_back(std::move(item)); }

    void pop_front() {
        // Closing the gap only once it is half of the vector keeps each pop cheap.
        if (++taken * 2 >= items.size())
            items.erase(0, std::exchange(taken, 0));
    }
    void clear() {
        items.clear();
        taken = 0;
    }
};

template <class T>
struct Describe<Queue<T>> {
    static constexpr bool rewinds = Describe<T>::rewinds;
    static Type type() { return sequence_type<Queue<T>, T>(Kind::list); }
};

} // namespace reprise::detail
