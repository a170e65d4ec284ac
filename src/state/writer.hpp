#pragma once

#include "state/journal.hpp"

namespace reprise::detail {

class Store;

/// One thread's run of writes to a store. Each thread that writes to a shared store has one, so that its containers
/// journal without a lock. Where every write has one, each also knows what it journalled.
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
