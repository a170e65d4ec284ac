// The incremental checksum. A column's rows are grouped into blocks of about 128 bytes. Each block is hashed together
// with its position and the column's seed, and the checksum is the sum of all those hashes. Since it is a sum, a
// changed block is brought up to date by subtracting its old hash and adding the new one, and nothing else is read.
// Rows with padding or containers are first written out in a canonical form, so that every platform hashes the same
// bytes.
#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

#include <reprise/state/detail/column.hpp>

#include "core/internal/canonical_bytes.hpp"
#include "core/internal/xxhash.hpp"
#include "state/block_hash.hpp"

namespace reprise::detail {

std::uint64_t Column::block_hash(std::size_t block, CanonicalBytes& canonical) const {
    const std::size_t first = block << block_shift_;
    if (first >= size_)
        return 0;
    const std::size_t rows = std::min<std::size_t>(size_ - first, std::size_t{1} << block_shift_);
    std::span<const std::byte> bytes(data_ + first * stride_, rows * stride_);
    if (!hashing_->type->layout.packed) {
        canonical.clear();
        canonical.append(*hashing_->type, bytes.data(), rows);
        bytes = canonical.bytes();
    }
    // A type may be packed on one platform and padded on another, so only the length may choose the hash function.
    const std::uint64_t hash =
        bytes.size() == block_bytes ? hash_whole_block(bytes.data()) : XXH3_64bits(bytes.data(), bytes.size());
    return hash_at_place(hash, hashing_->seed, block);
}

// `blocks` is sorted. Those that are exactly `block_bytes` of plain data come first, and go to the vector code.
void Column::rehash(std::span<const std::uint32_t> blocks, CanonicalBytes& canonical) {
    static const BlockHasher fastest = block_hashers().back();
    const bool fills_blocks = hashing_->type->layout.packed && stride_ << block_shift_ == block_bytes;
    const auto rest = std::lower_bound(blocks.begin(), blocks.end(), fills_blocks ? size_ >> block_shift_ : 0);
    sum_ += fastest.rehash({data_, block_hashes_.data(), hashing_->seed}, {blocks.begin(), rest});
    for (const std::uint32_t block : std::span(rest, blocks.end())) {
        const std::uint64_t hash = block_hash(block, canonical);
        sum_ += hash - std::exchange(block_hashes_[block], hash);
    }
}

// Turns the bits of the stale rows into a list of blocks, and hashes the list a batch at a time. With two loops, the
// unpredictable branches of the search for bits do not delay the loads of the hashing.
std::uint64_t Column::checksum(CanonicalBytes& canonical) {
    constexpr std::size_t batch = 256;
    constexpr std::uint32_t rows_per_word = 64;
    std::array<std::uint32_t, batch + rows_per_word> listed; // NOLINT(*-member-init)
    const std::uint32_t rows = std::max(size_, std::exchange(hashed_rows_, size_));
    if (std::exchange(all_stale_, false)) {
        const std::size_t blocks = (std::size_t{rows} + (1U << block_shift_) - 1) >> block_shift_;
        for (std::size_t first = 0; first < blocks; first += batch) {
            const auto run = std::span(listed).first(std::min(batch, blocks - first));
            std::iota(run.begin(), run.end(), static_cast<std::uint32_t>(first));
            rehash(run, canonical);
        }
        std::fill(stale_.begin(), stale_.end(), 0);
        return sum_;
    }
    const unsigned shift = block_shift_;
    const std::uint64_t block_bits = ~std::uint64_t{0} >> (64 - (1U << shift));
    std::size_t count = 0;
    for (std::uint32_t first_row = 0; std::uint64_t & word : stale_) {
        for (std::uint64_t bits = std::exchange(word, 0); bits != 0;) {
            const auto start = static_cast<std::uint32_t>(std::countr_zero(bits)) >> shift << shift;
            bits &= ~(block_bits << start);
            listed[count++] = (first_row + start) >> shift;
        }
        if (count >= batch)
            rehash({listed.data(), std::exchange(count, 0)}, canonical);
        first_row += rows_per_word;
    }
    rehash({listed.data(), count}, canonical);
    return sum_;
}

} // namespace reprise::detail
