#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <reprise/core/hash.hpp>

namespace reprise::detail {

/// Blocks' hashes are summed, so each must be bound to its place.
[[nodiscard]] inline std::uint64_t placed(std::uint64_t hash, std::uint64_t seed, std::size_t block) {
    return scramble(hash + seed + block * 0x9e3779b97f4a7c15);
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

/// What each of them makes of one block, before it is `placed`.
[[nodiscard]] std::uint64_t hash_whole_block(const std::byte* block);

/// Those that suit this CPU, from the portable one to the fastest.
[[nodiscard]] std::span<const BlockHasher> block_hashers();

} // namespace reprise::detail
