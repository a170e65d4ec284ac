#include <algorithm>
#include <bit>
#include <numeric>
#include <span>

#include <reprise/state/detail/column.hpp>

#include "core/reflect.hpp"
#include "core/xxhash.hpp"
#include "state/block_hash.hpp"

namespace reprise::detail {
namespace {

template <class Bits, Bits Infinity>
void unify_nan(std::byte* number) {
    Bits bits = 0;
    std::memcpy(&bits, number, sizeof bits);
    if (static_cast<Bits>(bits << 1) > static_cast<Bits>(Infinity << 1))
        std::memset(number, 0xff, sizeof bits);
}

/// Writes values so that equal ones give equal bytes: no padding, one NaN, and containers by their elements.
class CanonicalBytes {
public:
    explicit CanonicalBytes(std::vector<std::byte>& scratch) : scratch_(&scratch) {}

    [[nodiscard]] std::size_t size() const { return size_; }

    void append(const Type& type, const void* values, std::size_t count) {
        if (type.layout.packed) {
            std::copy_n(static_cast<const std::byte*>(values), count * type.size, extend(count * type.size));
            return;
        }
        for (std::size_t index = 0; index < count; ++index) {
            const void* value = offset_by(values, index * type.size);
            if (type.kind == Kind::list || type.kind == Kind::text)
                append_list(type, value);
            else
                append_masked(type, static_cast<const std::byte*>(value));
        }
    }

private:
    std::byte* extend(std::size_t bytes) {
        if (scratch_->size() < size_ + bytes)
            scratch_->resize(std::bit_ceil(size_ + bytes));
        return scratch_->data() + std::exchange(size_, size_ + bytes);
    }

    static void unify_float(const Type& type, std::byte* number) {
        if (type.size == sizeof(float))
            unify_nan<std::uint32_t, 0x7f800000>(number);
        else
            unify_nan<std::uint64_t, 0x7ff0000000000000>(number);
    }

    void append_masked(const Type& type, const std::byte* value) {
        const std::vector<std::byte>& mask = type.layout.mask;
        std::byte* out = extend(mask.size());
        std::transform(mask.begin(), mask.end(), value, out, std::bit_and<>());
        if (type.kind == Kind::floating)
            unify_float(type, out);
        for (const Layout::Part& number : type.layout.floats)
            unify_float(*number.type, out + number.offset);
        for (const Layout::Part& list : type.layout.lists)
            append_list(*list.type, value + list.offset);
    }

    void append_list(const Type& type, const void* list) {
        const Runs runs = type.list.runs(list);
        const std::uint64_t count = runs[0].count + runs[1].count;
        std::memcpy(extend(sizeof count), &count, sizeof count);
        for (const Run& run : runs)
            append(*type.element, run.data, run.count);
    }

    std::vector<std::byte>* scratch_;
    std::size_t size_ = 0;
};

} // namespace

std::uint64_t Column::block_hash(std::size_t block, std::vector<std::byte>& scratch) const {
    const std::size_t first = block << block_shift_;
    if (first >= size_)
        return 0;
    const std::size_t rows = std::min<std::size_t>(size_ - first, std::size_t{1} << block_shift_);
    const std::byte* bytes = data_ + first * stride_;
    std::size_t length = rows * stride_;
    if (!hashing_->type->layout.packed) {
        CanonicalBytes canonical(scratch);
        canonical.append(*hashing_->type, bytes, rows);
        bytes = scratch.data();
        length = canonical.size();
    }
    return placed(XXH3_64bits(bytes, length), hashing_->seed, block);
}

void Column::rehash(std::span<const std::uint32_t> blocks, std::vector<std::byte>& scratch) {
    static const BlockHasher fastest = block_hashers().back();
    const bool fills_blocks = hashing_->type->layout.packed && stride_ << block_shift_ == block_bytes;
    const auto rest = std::lower_bound(blocks.begin(), blocks.end(), fills_blocks ? size_ >> block_shift_ : 0);
    sum_ += fastest.rehash({data_, block_hashes_.data(), hashing_->seed}, {blocks.begin(), rest});
    for (const std::uint32_t block : std::span(rest, blocks.end())) {
        const std::uint64_t hash = block_hash(block, scratch);
        sum_ += hash - std::exchange(block_hashes_[block], hash);
    }
}

// Blocks are listed first and hashed after, so that a mispredicted search does not hold up their loads.
std::uint64_t Column::checksum(std::vector<std::byte>& scratch) {
    constexpr std::size_t together = 256;
    std::array<std::uint32_t, together + 64> listed; // NOLINT(*-member-init)
    const std::uint32_t rows = std::max(size_, std::exchange(hashed_rows_, size_));
    if (std::exchange(all_stale_, false)) {
        const std::size_t blocks = (std::size_t{rows} + (1U << block_shift_) - 1) >> block_shift_;
        for (std::size_t first = 0; first < blocks; first += together) {
            const auto run = std::span(listed).first(std::min(together, blocks - first));
            std::iota(run.begin(), run.end(), static_cast<std::uint32_t>(first));
            rehash(run, scratch);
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
        if (count >= together)
            rehash({listed.data(), std::exchange(count, 0)}, scratch);
        first_row += 64;
    }
    rehash({listed.data(), count}, scratch);
    return sum_;
}

} // namespace reprise::detail
