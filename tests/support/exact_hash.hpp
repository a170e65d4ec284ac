#pragma once

#include <bit>

#include <reprise/core/exact.hpp>
#include <reprise/core/hash.hpp>
#include <reprise/core/math.hpp>
#include <reprise/core/random.hpp>

namespace reprise::test_support {

/// Saves and replays depend on every bit of these functions, so this never changes.
inline constexpr std::uint64_t pinned_exact_math_hash = 0x3b73bec788b34127;

template <class Float, class Bits>
std::uint64_t exact_results(Float x, Float y) {
    std::uint64_t hash = 0;
    for (const Float result : {exact::sin(x), exact::cos(x), exact::tan(x), exact::asin(x), exact::acos(x),
                               exact::atan(x), exact::atan2(x, y), exact::hypot(x, y), exact::exp(x), exact::exp2(x),
                               exact::log(x), exact::log2(x), exact::log10(x), exact::pow(x, y)})
        hash = detail::combine(hash, std::bit_cast<Bits>(result));
    return hash;
}

/// A hash of all exact functions, over everyday numbers and over arbitrary bits.
inline std::uint64_t exact_math_hash() {
    RandomGenerator random(16);
    std::uint64_t hash = 0;
    const auto add = [&](std::uint64_t part) { hash = detail::combine(hash, part); };
    for (int round = 0; round < 500; ++round) {
        const std::uint64_t a = random.next();
        const std::uint64_t b = random.next();
        // With 24 bits at most, these convert exactly.
        const Fixed x = Fixed::from_raw(static_cast<std::int64_t>(a) >> 40 << (6 + round % 9));
        const Fixed y = Fixed::from_raw(static_cast<std::int64_t>(b) >> 40 << 11);
        add(exact_results<double, std::uint64_t>(x.to_double(), y.to_double()));
        add(exact_results<double, std::uint64_t>(std::bit_cast<double>(a), std::bit_cast<double>(b)));
        add(exact_results<float, std::uint32_t>(static_cast<float>(x.to_double()), static_cast<float>(y.to_double())));
        add(exact_results<float, std::uint32_t>(std::bit_cast<float>(static_cast<std::uint32_t>(a)),
                                                std::bit_cast<float>(static_cast<std::uint32_t>(b))));
        for (const Fixed result : {sin(x), cos(x), tan(x), asin(x), acos(x), atan(x), atan2(x, y), exp(x), exp2(x),
                                   log(x), log2(x), log10(x), pow(x, y), pow(x, round % 12 - 4)})
            add(static_cast<std::uint64_t>(result.raw()));
    }
    return hash;
}

} // namespace reprise::test_support
