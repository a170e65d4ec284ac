#include "state/block_hash.hpp"

#include <numeric>
#include <set>

#include <gtest/gtest.h>

#include <reprise/core/random.hpp>
#include <reprise/state/detail/column.hpp>

namespace block_hash_test {
using namespace reprise;
using namespace reprise::detail;

using Block = std::array<std::uint64_t, Column::block_bytes / 8>;

std::uint64_t hash_of(const Block& block, const BlockHasher& hasher = block_hashers().back()) {
    std::uint64_t hash = 0;
    const std::uint32_t first = 0;
    return hasher.rehash({reinterpret_cast<const std::byte*>(&block), &hash, 1}, {&first, 1});
}

TEST(BlockHash, EveryPathOfThisCpuGivesTheSame) {
    RandomGenerator random(1);
    std::vector<Block> blocks(200);
    for (Block& block : blocks)
        for (std::uint64_t& word : block)
            word = random.below(4) == 0 ? 0 - random.below(2) : random.next() >> random.below(64);
    std::vector<std::uint32_t> listed(blocks.size());
    std::iota(listed.begin(), listed.end(), 0);
    std::vector<std::uint64_t> portable;
    for (const BlockHasher& hasher : block_hashers()) {
        std::vector<std::uint64_t> hashes(blocks.size(), 1);
        const std::uint64_t change =
            hasher.rehash({reinterpret_cast<const std::byte*>(blocks.data()), hashes.data(), 7}, listed);
        if (portable.empty())
            portable = hashes;
        EXPECT_EQ(hashes, portable) << hasher.name;
        EXPECT_EQ(change, std::accumulate(hashes.begin(), hashes.end(), 0 - std::uint64_t{hashes.size()}))
            << hasher.name;
        EXPECT_EQ(hash_of({1, 2, 3}, hasher), 12352452516958878886U) << hasher.name;
    }
#if defined(__x86_64__) || defined(__aarch64__)
    EXPECT_EQ(block_hashers().size(), has_intel_avx512() ? 4U : has_avx2() ? 3U : 2U);
#endif
}

// The states of games differ in a few small numbers, or in their order.
TEST(BlockHash, TellsSparseBlocksApart) {
    std::set<std::uint64_t> hashes;
    std::size_t count = 0;
    const std::array<std::uint64_t, 6> numbers{
        1, 2, std::uint64_t{1} << 31, std::uint64_t{1} << 32, std::uint64_t{1} << 63, ~std::uint64_t{0}};
    for (std::size_t first = 0; first < Block().size(); ++first) {
        for (std::size_t second = 0; second < first; ++second) {
            for (std::size_t pair = 0; pair < numbers.size() * numbers.size(); ++pair, ++count) {
                Block block{};
                block[first] = numbers[pair / numbers.size()];
                block[second] = numbers[pair % numbers.size()];
                hashes.insert(hash_of(block));
            }
        }
    }
    EXPECT_EQ(hashes.size(), count);
}

} // namespace block_hash_test
