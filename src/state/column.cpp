#include <reprise/state/detail/column.hpp>

#include <algorithm>

#include "state/store.hpp"

namespace reprise::detail {
namespace {

constexpr std::align_val_t column_alignment{64};

unsigned block_shift_for(std::size_t stride) {
    return static_cast<unsigned>(std::bit_width(std::clamp<std::size_t>(Column::block_bytes / stride, 1, 64))) - 1;
}

// With a constant size the copy is a few moves rather than a call.
template <std::size_t Stride>
void restore_rows(std::byte* rows, std::size_t any_stride, const Page& page, std::uint64_t* stale) {
    const std::size_t stride = Stride != 0 ? Stride : any_stride;
    const std::byte* const end = page.entries() + page.used;
    for (const std::byte* entry = page.entries(); entry != end; entry += sizeof(std::uint32_t) + stride) {
        std::uint32_t row = 0;
        std::memcpy(&row, entry, sizeof row);
        std::memcpy(rows + row * stride, entry + sizeof row, stride);
        if (stale != nullptr)
            stale[row / 64] |= std::uint64_t{1} << row % 64;
    }
}

auto restorer_for(std::size_t stride) {
    switch (stride) {
    case 4: return restore_rows<4>;
    case 8: return restore_rows<8>;
    case 12: return restore_rows<12>;
    case 16: return restore_rows<16>;
    case 24: return restore_rows<24>;
    case 32: return restore_rows<32>;
    default: return restore_rows<0>;
    }
}

} // namespace

Column::Column(Store& store, std::size_t stride, std::optional<Hashing> hashing)
    : stride_(stride), store_(&store), hashing_(hashing), block_shift_(block_shift_for(stride)) {}

Column::~Column() {
    ::operator delete(data_, column_alignment);
}

void Column::touch() {
    if (touched_)
        return;
    touched_ = true;
    store_->sharing_.guard([&] { store_->touched_.push_back(this); });
    watched_ = store_->recording_ || !all_stale_;
}

void Column::before_write(std::uint32_t row) {
    touch();
    if (store_->recording_) {
        open_page(std::max(sizeof row + stride_, Page::room_after(page_)));
        journal_row(row, data_ + row * stride_, stride_);
    } else {
        seen_[row / 64] |= bit_of(row);
    }
}

void Column::before_sweep() {
    touch();
    watched_ = false;
    if (!store_->recording_)
        return;
    const std::size_t bytes = size_ * stride_;
    open_page(bytes);
    page_->is_sweep = true;
    cursor_ = std::copy_n(data_, bytes, cursor_);
    close_page();
}

void Column::before_push() {
    // New rows have no past, but the page remembers the old size.
    if (!touched_ && store_->recording_)
        open_page(Page::room_after(nullptr));
    touch();
    if (size_ == capacity_)
        grow();
}

void Column::grow() {
    constexpr std::size_t first_bytes = 256;
    const std::size_t rows = std::max({std::size_t{capacity_} * 2, first_bytes / stride_, std::size_t{1}});
    auto* larger = static_cast<std::byte*>(::operator new(rows* stride_, column_alignment));
    std::copy_n(data_, size_ * stride_, larger);
    ::operator delete(data_, column_alignment);
    data_ = larger;
    capacity_ = static_cast<std::uint32_t>(rows);
    seen_.resize(rows / 64 + 1);
    if (hashing_) {
        stale_.resize(seen_.size());
        block_hashes_.resize((rows >> block_shift_) + 1);
    }
}

void Column::open_page(std::size_t bytes) {
    close_page();
    page_ = &store_->open_page(this, bytes);
    page_->old_rows = size_;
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
        std::transform(seen_.begin(), seen_.end(), stale_.begin(), stale_.begin(), std::bit_or<>());
    std::fill(seen_.begin(), seen_.end(), 0);
    watched_ = true;
    touched_ = false;
}

void Column::undo(const Page& page) {
    if (page.is_sweep) {
        std::copy_n(page.entries(), page.used, data_);
        all_stale_ = true;
    } else {
        restorer_for(stride_)(data_, stride_, page, all_stale_ ? nullptr : stale_.data());
    }
    if (!all_stale_)
        for (std::uint32_t row = std::min(size_, page.old_rows); row < std::max(size_, page.old_rows); ++row)
            stale_[row / 64] |= bit_of(row);
    size_ = page.old_rows;
}

} // namespace reprise::detail
