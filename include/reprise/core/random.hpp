#pragma once

#include <concepts>
#include <cstdint>
#include <iterator>
#include <type_traits>
#include <utility>

#include <reprise/core/fields.hpp>
#include <reprise/core/fixed.hpp>

namespace reprise {

/// Seeded random numbers, the same on every machine. It is 16 plain bytes, so it can live in a component; every bit
/// pattern is a valid state, with a period of 2^64. It is not cryptographic.
class RandomGenerator {
public:
    /// Seed 0, stream 0.
    RandomGenerator() : RandomGenerator(0) {}

    /// Generators that differ in seed or in stream give unrelated sequences.
    explicit RandomGenerator(std::uint64_t seed, std::uint64_t stream = 0);

    /// 64 random bits.
    std::uint64_t next();

    /// From 0 to `count` - 1, uniformly distributed; 0 if `count` is 0.
    std::uint64_t below(std::uint64_t count);

    /// From `low` to `high`, both included and in either order, uniformly distributed.
    template <std::integral Low, std::integral High>
    std::common_type_t<Low, High> between(Low low, High high) {
        using Integer = std::common_type_t<Low, High>;
        auto first = static_cast<Integer>(low);
        auto last = static_cast<Integer>(high);
        if (last < first)
            std::swap(first, last);
        const auto start = static_cast<std::uint64_t>(first);
        const std::uint64_t span = static_cast<std::uint64_t>(last) - start;
        return static_cast<Integer>(start + (span == UINT64_MAX ? next() : below(span + 1)));
    }

    /// Any value from `low` to `high`, both included and in either order.
    Fixed between(Fixed low, Fixed high);

    /// At least 0 and below 1.
    Fixed unit();

    /// True with that probability: never at 0 or less, always at 1 or more. It draws one number either way.
    bool chance(Fixed probability);

    /// Puts a range with `size` and `[]` in a random order, and all orders are equally likely.
    template <class Range>
    void shuffle(Range&& items) {
        using std::swap;
        for (auto count = static_cast<std::size_t>(std::size(items)); count > 1; --count)
            swap(items[count - 1], items[static_cast<std::size_t>(below(count))]);
    }

    /// Equal generators give the same numbers from here on.
    friend bool operator==(const RandomGenerator&, const RandomGenerator&) = default;

private:
    std::uint64_t counter_;
    std::uint64_t key_;

    friend REPRISE_FIELDS(RandomGenerator, counter_, key_);
};

} // namespace reprise

REPRISE_DETAIL_COMPILED_TYPE(reprise::RandomGenerator);
