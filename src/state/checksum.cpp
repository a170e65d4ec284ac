#include <algorithm>
#include <bit>
#include <span>

#include <reprise/core/hash.hpp>
#include <reprise/state/detail/column.hpp>

#include "core/reflect.hpp"
#include "core/xxhash.hpp"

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

// Blocks are summed, so each must be bound to its place.
std::uint64_t placed(std::uint64_t hash, std::uint64_t seed, std::size_t block) {
    return scramble(hash + seed + block * 0x9e3779b97f4a7c15);
}

// A constant length unrolls the hash, which halves the time of a sweep.
[[gnu::flatten]] std::uint64_t hash_whole_blocks(const std::byte* bytes, std::span<std::uint64_t> hashes,
                                                 std::uint64_t seed) {
    std::uint64_t sum = 0;
    for (std::size_t block = 0; block < hashes.size(); ++block)
        sum += hashes[block] =
            placed(XXH3_64bits(bytes + block * Column::block_bytes, Column::block_bytes), seed, block);
    return sum;
}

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

std::uint64_t Column::checksum(std::vector<std::byte>& scratch) {
    if (all_stale_) {
        const bool fills_blocks = hashing_->type->layout.packed && stride_ << block_shift_ == block_bytes;
        const std::size_t whole = fills_blocks ? size_ >> block_shift_ : 0;
        std::uint64_t sum = hash_whole_blocks(data_, std::span(block_hashes_).first(whole), hashing_->seed);
        for (std::size_t block = whole; block < block_hashes_.size(); ++block)
            sum += block_hashes_[block] = block_hash(block, scratch);
        std::fill(stale_.begin(), stale_.end(), 0);
        all_stale_ = false;
        return sum_ = sum;
    }
    const std::uint64_t block_bits = ~std::uint64_t{0} >> (64 - (1U << block_shift_));
    for (std::size_t word = 0; word < stale_.size(); ++word) {
        for (std::uint64_t bits = std::exchange(stale_[word], 0); bits != 0;) {
            const std::size_t block = (word * 64 + static_cast<std::size_t>(std::countr_zero(bits))) >> block_shift_;
            bits &= ~(block_bits << (block << block_shift_) % 64);
            const std::uint64_t hash = block_hash(block, scratch);
            sum_ += hash - std::exchange(block_hashes_[block], hash);
        }
    }
    return sum_;
}

} // namespace reprise::detail
