#include "state/internal/store.hpp"

#include <utility>

#include "core/internal/canonical_bytes.hpp"
#include "state/internal/writer.hpp"

namespace reprise::detail {
namespace {

thread_local Writer* current_writer = nullptr;

} // namespace

Column& Store::add_column(std::size_t stride, std::optional<Column::Hashing> hashing) {
    return columns_.emplace_back(*this, stride, hashing);
}

bool Store::is_unused(const Column& column) const {
    const Page* oldest = journal_.oldest();
    return column.size_ == 0 && column.undone_sweep_ == nullptr &&
           (oldest == nullptr || oldest->number >= column.after_last_page_);
}

void Store::release(std::span<Column* const> columns) {
    for (Column* column : columns) {
        // The column is empty now, but the checksum still counts the rows that it had when it was last hashed.
        checksum_ -= column->sum_;
        column->listed_stale_ = false;
    }
    std::erase_if(stale_, [](const Column* column) { return !column->listed_stale_; });
}

void Store::set_recording(bool recording) {
    const Mark now = mark();
    if (!recording)
        forget_before(now);
    recording_ = recording;
    heap_.set_recording(recording);
}

void Store::set_shared(bool shared) {
    shared_ = shared;
    // Pages are undone newest first. A later write must not go into a page that is older than the threads' pages, or
    // two writes to one block would be undone in the wrong order.
    heap_.close_page();
}

Page& Store::open_page(Column* column, std::size_t room, Page* reused) {
    Page& page = *guard([&] {
        return reused != nullptr ? &journal_.open_in(reused, reused->size, column) : &journal_.open(column, room);
    });
    if (Writer* writer = metered_ ? Writer::of_this_thread() : nullptr; writer != nullptr && writer->store_ == this)
        page.older_of_writer = std::exchange(writer->newest_page_, &page);
    return page;
}

void Store::end_epoch() {
    for (Column* column : touched_) {
        column->end_epoch();
        list_stale(*column);
    }
    touched_.clear();
    heap_.end_epoch();
}

void Store::list_stale(Column& column) {
    if (column.hashing_ && !column.listed_stale_) {
        column.listed_stale_ = true;
        stale_.push_back(&column);
    }
}

Mark Store::mark() {
    end_epoch();
    return journal_.mark();
}

void Store::release_undone_sweeps() {
    for (Column* column : with_undone_sweeps_)
        column->release_undone_sweep();
    with_undone_sweeps_.clear();
}

// Undoes the pages since `mark`, newest first, so that each row ends up with its oldest saved value. A sweep's page
// holds its whole column and overwrites whatever later pages would restore, so a first pass finds each column's oldest
// sweep, and the second skips that column's pages until it gets there. The sweep's page is then kept: the first tick
// that is simulated again is likely to sweep the same column, and can reuse the copy.
void Store::rewind(Mark mark) {
    end_epoch();
    release_undone_sweeps();
    for (const Page* page = journal_.newest(); page != nullptr && page->number >= mark; page = page->older)
        if (page->is_sweep)
            page->column->oldest_sweep_ = page;
    for (Page* page = journal_.newest(); page != nullptr && page->number >= mark; page = journal_.newest()) {
        if (Column* column = page->column; column == nullptr) {
            heap_.undo(*page);
        } else if (column->oldest_sweep_ == nullptr || column->oldest_sweep_ == page) {
            column->oldest_sweep_ = nullptr;
            column->undo(*page);
            list_stale(*column);
            if (page->is_sweep) {
                journal_.unlink(*page);
                column->undone_sweep_ = page;
                with_undone_sweeps_.push_back(column);
                continue;
            }
        }
        journal_.drop(*page);
    }
}

void Store::forget_before(Mark mark) {
    for (Page* page = journal_.oldest(); page != nullptr && page->number < mark; page = journal_.oldest()) {
        if (page->column == nullptr)
            heap_.retire(*page);
        journal_.drop(*page);
    }
}

void Store::count_step() {
    release_undone_sweeps();
    steps_since_trim_ = (steps_since_trim_ + 1) % trim_period;
    if (steps_since_trim_ == 0)
        pool_.trim();
}

std::uint64_t Store::checksum(const Content& content) {
    end_epoch();
    CanonicalBytes canonical(scratch_, content);
    for (Column* column : stale_) {
        checksum_ -= column->sum_;
        checksum_ += column->checksum(canonical);
        column->listed_stale_ = false;
    }
    stale_.clear();
    return checksum_;
}

std::size_t Store::journal_bytes() const {
    std::size_t bytes = 0;
    for (const Page* page = journal_.oldest(); page != nullptr; page = page->newer)
        bytes += page->used;
    return bytes;
}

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
        if (page->column != nullptr)
            page->column->close_page();
        else if (!store_->shared_)
            store_->heap_.close_page();
        bytes += page->used;
    }
    heap_page_ = nullptr;
    return bytes;
}

} // namespace reprise::detail
