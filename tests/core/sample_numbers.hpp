#pragma once

#include <reprise/core/random.hpp>

namespace reprise::samples {

/// A number of any size and sign, with the ends of the range and their like far more often than chance would have.
inline Fixed any_fixed(RandomGenerator& random) {
    if (random.below(8) != 0) {
        const auto bits = static_cast<std::int64_t>(random.next());
        return Fixed::from_raw(bits >> random.below(64));
    }
    const Fixed edge = random.below(2) == 0 ? Fixed::lowest() : Fixed(random.between(-1, 1));
    return edge + Fixed::from_raw(random.between(-1, 1));
}

/// The number's value, exactly where long double has 64 bits.
inline long double real(Fixed value) {
    return static_cast<long double>(value.raw()) * 0x1p-32L;
}

} // namespace reprise::samples
