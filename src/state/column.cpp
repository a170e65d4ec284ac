#include <reprise/state/detail/column.hpp>

#include <algorithm>
#include <utility>

#include "state/column_copy.hpp"
#include "state/internal/store.hpp"

namespace reprise::detail {
namespace {

constexpr std::align_val_t column_alignment{64};

// Which rows share a block is part of the checksum, so it must not follow from padding or from the size of a pointer.
unsigned block_shift_for(const Layout& layout) {
    const std::size_t rows =
        layout.has_container ? 1 : Column::block_bytes / std::max<std::size_t>(layout.unpadded_size, 1);
    return static_cast<unsigned>(std::bit_width(std::clamp<std::size_t>(rows, 1, 64))) - 1;
}

/// Calls `use(stride)`, with the usual strides as constants: copying such a row is a few moves rather than a call.
template <class Use>
void with_stride(std::size_t stride, Use use) {
    switch (stride) {
    case 4: return use(std::integral_constant<std::size_t, 4>());
    case 8: return use(std::integral_constant<std::size_t, 8>());
    case 12: return use(std::integral_constant<std::size_t, 12>());
    case 16: return use(std::integral_constant<std::size_t, 16>());
    case 24: return use(std::integral_constant<std::size_t, 24>());
    case 32: return use(std::integral_constant<std::size_t, 32>());
    case 48: return use(std::integral_constant<std::size_t, 48>());
    case 64: return use(std::integral_constant<std::size_t, 64>());
    default: return use(stride);
    }
}

template <class Stride>
void restore_rows(std::byte* rows, Stride stride, const Page& page, std::uint64_t* stale) {
    const std::byte* const end = page.entries() + page.used;
    for (const std::byte* entry = page.entries(); entry != end; entry += sizeof(std::uint32_t) + stride) {
        std::uint32_t row = 0;
        std::memcpy(&row, entry, sizeof row);
        std::memcpy(rows + row * stride, entry + sizeof row, stride);
        if (stale != nullptr)
            stale[row / 64] |= std::uint64_t{1} << row % 64;
    }
}

void set_bits(std::uint64_t* words, std::size_t from, std::size_t to) {
    while (from < to) {
        const std::size_t count = std::min(to - from, 64 - from % 64);
        words[from / 64] |= ~std::uint64_t{0} >> (64 - count) << from % 64;
        from += count;
    }
}

} // namespace

Column::Column(Store& store, std::size_t stride, std::optional<Hashing> hashing)
    : stride_(stride), store_(&store), hashing_(hashing),
      block_shift_(hashing ? block_shift_for(hashing->type->layout) : 0) {}

Column::~Column() {
    ::operator delete(data_, column_alignment);
}

void Column::touch() {
    if (touched_)
        return;
    touched_ = true;
    release_undone_sweep();
    store_->guard([&] { store_->touched_.push_back(this); });
    watched_ = store_->recording_ || !all_stale_;
}

void Column::release_undone_sweep() {
    if (Page* page = std::exchange(undone_sweep_, nullptr))
        store_->guard([&] { store_->pool_.give(page, page->size); });
}

// The slow path of `write`: the open page is full, or there is none, or nothing is being recorded.
void Column::before_write(std::uint32_t row) {
    touch();
    if (store_->recording_) {
        open_page(std::max(sizeof row + stride_, Page::room_after(page_)));
        journal_row(row, data_ + row * stride_, stride_);
    } else {
        written_[row / 64] |= bit_of(row);
    }
}

void Column::before_sweep() {
    // A page that a rewind has just undone still equals the rows, so it serves again without a copy.
    Page* const undone = store_->recording_ ? std::exchange(undone_sweep_, nullptr) : nullptr;
    touch();
    watched_ = false;
    if (!store_->recording_)
        return;
    const std::size_t bytes = size_ * stride_;
    open_page(bytes, undone);
    page_->is_sweep = true;
    if (undone == nullptr)
        copy_column(cursor_, data_, bytes, stores_for_journal(bytes));
    cursor_ += bytes;
    close_page();
}

void Column::before_push(std::size_t count) {
    // New rows have no old bytes to save, but a rewind needs the old size, which a page's header holds.
    if (!touched_ && store_->recording_)
        open_page(Page::room_after(nullptr));
    touch();
    if (size_ + count > capacity_)
        grow(size_ + count);
}

std::byte* Column::add_rows(std::size_t count) {
    before_push(count);
    const std::size_t first = std::exchange(size_, static_cast<std::uint32_t>(size_ + count));
    if (watched_)
        set_bits(written_.data(), first, size_);
    return data_ + first * stride_;
}

void Column::append(const void* first, std::size_t step, std::size_t count) {
    if (count == 1)
        return static_cast<void>(std::memcpy(push(), first, stride_));
    std::byte* const to = add_rows(count);
    if (step == stride_)
        return static_cast<void>(std::copy_n(static_cast<const std::byte*>(first), count * stride_, to));
    with_stride(stride_, [=](auto stride) {
        for (std::size_t row = 0; row < count; ++row)
            std::memcpy(to + row * stride, static_cast<const std::byte*>(first) + row * step, stride);
    });
}

void Column::swap_remove(std::span<const std::uint32_t> rows, Column* to) {
    std::byte* const appended = to != nullptr ? to->add_rows(rows.size()) : nullptr;
    // Journalling comes first, so that the moves are a loop with nothing else in it.
    for (std::uint32_t index = 0; index < rows.size() && watched_; ++index) {
        static_cast<void>(write(size_ - 1 - index));
        static_cast<void>(write(rows[index]));
    }
    with_stride(stride_, [rows, appended, data = data_, last = size_ - 1](auto stride) {
        for (std::size_t index = 0; index < rows.size(); ++index) {
            std::byte* const row = data + rows[index] * stride;
            if (appended != nullptr)
                std::memcpy(appended + index * stride, row, stride);
            if (rows[index] != last - index)
                std::memcpy(row, data + (last - index) * stride, stride);
        }
    });
    drop(rows.size());
}

void Column::grow(std::size_t least) {
    constexpr std::size_t first_bytes = 256;
    const std::size_t rows = std::max({std::size_t{capacity_} * 3 / 2, first_bytes / stride_, least});
    auto* larger = static_cast<std::byte*>(::operator new(rows* stride_, column_alignment));
    std::copy_n(data_, size_ * stride_, larger);
    ::operator delete(data_, column_alignment);
    data_ = larger;
    capacity_ = static_cast<std::uint32_t>(rows);
    written_.resize(rows / 64 + 1);
    if (hashing_) {
        stale_.resize(written_.size());
        block_hashes_.resize((rows >> block_shift_) + 1);
    }
}

void Column::open_page(std::size_t bytes, Page* reused) {
    close_page();
    page_ = &store_->open_page(this, bytes, reused);
    page_->old_rows = size_;
    after_last_page_ = page_->number + 1;
    cursor_ = page_->entries();
    limit_ = cursor_ + page_->room();
}

void Column::close_page() {
    if (page_ != nullptr)
        page_->used = static_cast<std::size_t>(cursor_ - page_->entries());
    page_ = nullptr;
    cursor_ = limit_ = nullptr;
}

void Column::end_epoch() {
    close_page();
    all_stale_ = all_stale_ || !watched_;
    if (!all_stale_)
        std::transform(written_.begin(), written_.end(), stale_.begin(), stale_.begin(), std::bit_or<>());
    std::fill(written_.begin(), written_.end(), 0);
    watched_ = true;
    touched_ = false;
}

void Column::undo(const Page& page) {
    release_undone_sweep();
    if (page.is_sweep) {
        copy_column(data_, page.entries(), page.used, Stores::cached);
        all_stale_ = true;
    } else {
        with_stride(stride_,
                    [&](auto stride) { restore_rows(data_, stride, page, all_stale_ ? nullptr : stale_.data()); });
    }
    if (!all_stale_)
        set_bits(stale_.data(), std::min(size_, page.old_rows), std::max(size_, page.old_rows));
    size_ = page.old_rows;
}

} // namespace reprise::detail
