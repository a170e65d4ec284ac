#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <reprise/core/hash.hpp>

namespace reprise::detail {

/// Mixes a block's position into its hash. The hashes are summed, so two blocks could otherwise swap places unnoticed.
[[nodiscard]] inline std::uint64_t hash_at_place(std::uint64_t hash, std::uint64_t seed, std::size_t block) {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    return scramble(hash + seed + block * golden_ratio);
}

/// A column's blocks of `Column::block_bytes`, and their last hashes.
struct Blocks {
    const std::byte* bytes;
    std::uint64_t* hashes;
    std::uint64_t seed;
};

/// Hashes whole blocks with one set of instructions. All give the same numbers.
struct BlockHasher {
    std::string_view name;
    /// Renews the hashes of the listed blocks, and gives how much their sum has changed.
    std::uint64_t (*rehash)(Blocks blocks, std::span<const std::uint32_t> listed);
};

/// The hash of one block, before `hash_at_place`.
[[nodiscard]] std::uint64_t hash_whole_block(const std::byte* block);

/// The hashers that this CPU can run, from the portable one to the fastest.
[[nodiscard]] std::span<const BlockHasher> block_hashers();

} // namespace reprise::detail
