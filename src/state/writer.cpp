#include "state/writer.hpp"

#include <utility>

#include "state/store.hpp"

namespace reprise::detail {
namespace {

thread_local Writer* current_writer = nullptr;

} // namespace

Writer::Writer(Store& store) : store_(&store), outer_(std::exchange(current_writer, this)) {}

Writer::~Writer() {
    current_writer = outer_;
}

Writer* Writer::of_this_thread() {
    return current_writer;
}

std::size_t Writer::settle() {
    std::size_t bytes = 0;
    for (Page* page = std::exchange(newest_page_, nullptr); page != nullptr; page = page->older_of_writer) {
        store_->close(*page);
        bytes += page->used;
    }
    heap_page_ = nullptr;
    return bytes;
}

} // namespace reprise::detail
