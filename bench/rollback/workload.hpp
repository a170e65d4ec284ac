#pragma once

#include "support/components.hpp"

// The data and the rules that both sides of the benchmark run.
namespace rollback {

using reprise::Fixed;
using reprise::Vec2;
using reprise::bench::Health;
using reprise::bench::Position;
using reprise::bench::Velocity;

constexpr std::uint32_t entity_count = 100'000;
constexpr std::uint32_t sparse_writes = entity_count / 100;
constexpr int depth = 8;

enum class Writes : std::uint8_t { dense, sparse };

struct Aim {
    Vec2 value;
};
REPRISE_FIELDS(Aim, value);

/// The input.
struct Push {
    Vec2 value;
};
REPRISE_FIELDS(Push, value);

/// Chooses whom a sparse tick writes. The input stirs it, so that changed input writes other entities.
struct Picker {
    std::uint64_t state = 1;

    void stir(const Push& push) { state += static_cast<std::uint64_t>(push.value.x.raw()); }
    std::uint32_t next() {
        state = state * 6364136223846793005U + 1442695040888963407U;
        return static_cast<std::uint32_t>((state >> 32) * entity_count >> 32);
    }
};
REPRISE_FIELDS(Picker, state);

inline Vec2 starting_value(std::uint32_t index, int salt) {
    return {Fixed::ratio(index % 1000 + salt, 7), Fixed::ratio(index / 1000 - salt, 3)};
}

inline Push push_of(std::uint32_t round, int tick) {
    return {{Fixed::ratio(round % 100'000 + 1, 64), tick}};
}

inline void move(Position& position, const Velocity& velocity, Push push) {
    position.value += velocity.value + push.value;
}

inline void shove(Position& position, Push push) {
    position.value += push.value;
}

} // namespace rollback
