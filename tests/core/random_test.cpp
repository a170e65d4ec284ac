#include <reprise/core/random.hpp>

#include <array>
#include <bit>
#include <map>
#include <set>

#include <gtest/gtest.h>

namespace random_test {
using namespace reprise;

static_assert(std::is_trivially_copyable_v<RandomGenerator> && sizeof(RandomGenerator) == 16);

// Replays depend on these.
TEST(Random, GivesPinnedNumbers) {
    RandomGenerator random(42, 7);
    EXPECT_EQ(random.next(), 0xd39c834d07e3bf3bU);
    EXPECT_EQ(random.next(), 0xe8809239a251d917U);
    EXPECT_EQ(random.below(1000), 426U);
    EXPECT_EQ(random.between(-50, 50), 37);
    EXPECT_EQ(random.unit().raw(), 3222387355);
    std::array order{0, 1, 2, 3, 4};
    random.shuffle(order);
    EXPECT_EQ(order, (std::array{0, 1, 2, 3, 4}));
}

TEST(Random, NeighbouringSeedsAndStreamsShareNothing) {
    std::set<std::uint64_t> seen;
    for (std::uint64_t index = 0; index < 64; ++index) {
        RandomGenerator random(index / 8, index % 8);
        for (int draw = 0; draw < 50; ++draw)
            ASSERT_TRUE(seen.insert(random.next()).second);
    }
}

TEST(Random, AnyStateIsSound) {
    for (const std::uint64_t bits : {std::uint64_t{0}, UINT64_MAX}) {
        auto random = std::bit_cast<RandomGenerator>(std::array{bits, bits});
        int heads = 0;
        for (int draw = 0; draw < 4000; ++draw)
            heads += random.chance(0.25_fx) ? 1 : 0;
        EXPECT_NEAR(heads, 1000, 110);
    }
}

TEST(Random, BelowIsUnbiasedForHugeCounts) {
    // Here a plain remainder would favour the first third, and a plain product every third number.
    RandomGenerator random(1);
    int first_third = 0;
    int every_third = 0;
    for (int draw = 0; draw < 9000; ++draw) {
        const std::uint64_t value = random.below(std::uint64_t{3} << 62);
        first_third += value >> 62 == 0 ? 1 : 0;
        every_third += value % 3 == 0 ? 1 : 0;
    }
    EXPECT_NEAR(first_third, 3000, 180);
    EXPECT_NEAR(every_third, 3000, 180);
}

TEST(Random, RangesIncludeBothEnds) {
    RandomGenerator random(2);
    std::set<std::int64_t> whole;
    std::set<std::int64_t> steps;
    for (int draw = 0; draw < 100; ++draw) {
        whole.insert(random.between(1, -1));
        steps.insert(random.between(-Fixed::epsilon(), 0).raw());
        ASSERT_FALSE(random.chance(0));
        ASSERT_TRUE(random.chance(1));
    }
    EXPECT_EQ(whole, (std::set<std::int64_t>{-1, 0, 1}));
    EXPECT_EQ(steps, (std::set<std::int64_t>{-1, 0}));
    EXPECT_EQ(random.below(0), 0U);
    EXPECT_NE(random.between(Fixed::lowest(), Fixed::highest()), Fixed::lowest());
}

TEST(Random, ShufflesIntoEveryOrderAlike) {
    RandomGenerator random(3);
    std::map<std::string, int> counts;
    for (int draw = 0; draw < 12000; ++draw) {
        std::string letters = "abc";
        random.shuffle(letters);
        ++counts[letters];
    }
    EXPECT_EQ(counts.size(), 6U);
    for (const auto& [order, count] : counts)
        EXPECT_NEAR(count, 2000, 160) << order;
}

} // namespace random_test
