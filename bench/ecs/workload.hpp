#pragma once

#include <numeric>
#include <vector>

#include <reprise/core/random.hpp>

#include "support/components.hpp"

// The data that both sides of the benchmark work on. Each side has a class for each case, with `run()`, which is timed,
// and `result()`, which must be the other side's.
namespace ecs_bench {

using reprise::Fixed;
using reprise::Vec2;
using reprise::bench::Health;
using reprise::bench::Position;
using reprise::bench::Velocity;

constexpr std::uint32_t entity_count = 100'000;

inline Position position_of(std::uint32_t index) {
    return {{index, 1}};
}

inline Velocity velocity_of(std::uint32_t index) {
    return {{2, index}};
}

inline constexpr Health full_health{100, 100};

/// Every index once, in an order that defeats the prefetcher.
inline std::vector<std::uint32_t> shuffled_indices() {
    std::vector<std::uint32_t> indices(entity_count);
    std::iota(indices.begin(), indices.end(), 0);
    reprise::RandomGenerator random(1);
    for (std::size_t last = indices.size() - 1; last != 0; --last)
        std::swap(indices[last], indices[random.below(last + 1)]);
    return indices;
}

/// Stands for a set of entities' components, whatever their order.
struct Tally {
    std::uint64_t sum = 0;

    void add(Vec2 first, Vec2 second) {
        const auto bits = [](Fixed number) { return static_cast<std::uint64_t>(number.raw() >> Fixed::fraction_bits); };
        sum += (bits(first.x) + 3 * bits(first.y) + 1) * (bits(second.x) + 5 * bits(second.y) + 1);
    }
};

} // namespace ecs_bench
