#pragma once

#include <reprise/core/vec.hpp>

// Plain components of 16 bytes, for the benchmarks of entities.
namespace reprise::bench {

struct Position {
    Vec2 value;
};
REPRISE_FIELDS(Position, value);

struct Velocity {
    Vec2 value;
};
REPRISE_FIELDS(Velocity, value);

struct Health {
    Fixed current;
    Fixed maximum;
};
REPRISE_FIELDS(Health, current, maximum);

} // namespace reprise::bench
