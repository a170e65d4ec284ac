#pragma once

#include "state/internal/journal.hpp"

namespace reprise::detail {

class Store;

/// A scope in which one thread writes to a store. It has a heap page of its own, so that containers in a shared store
/// journal without a lock. In a metered store it also lists the pages that it opened, so that their bytes can be
/// counted.
class Writer {
public:
    /// Precondition: the epoch lasts for as long as this does.
    explicit Writer(Store& store);
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer();

    /// Closes the pages that it opened, and gives the bytes in them.
    [[nodiscard]] std::size_t settle();

private:
    friend class Heap;
    friend class Store;

    [[nodiscard]] static Writer* of_this_thread();

    Store* store_;
    Writer* outer_;
    Page* heap_page_ = nullptr;
    Page* newest_page_ = nullptr;
};

} // namespace reprise::detail
