#include <reprise/core/random.hpp>

namespace reprise {
namespace {

// The constants are SplitMix64's. Replays depend on every number drawn, so none of this may change.
constexpr std::uint64_t counter_stride = 0x9e3779b97f4a7c15;

// This is a bijection, so a generator gives every 64-bit number once in its period and rejection always ends.
std::uint64_t scramble_bits(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

} // namespace

RandomGenerator::RandomGenerator(std::uint64_t seed, std::uint64_t stream)
    : counter_(scramble_bits(seed + counter_stride)), key_(scramble_bits(counter_ ^ stream)) {}

std::uint64_t RandomGenerator::next() {
    counter_ += counter_stride;
    // The second round keeps two streams from being one sequence at different offsets.
    return scramble_bits(scramble_bits(counter_) ^ key_);
}

std::uint64_t RandomGenerator::below(std::uint64_t count) {
    // Lemire's method: the high half of a product is uniform once the lowest 2^64 % count low halves are refused.
    for (;;) {
        const detail::Wide product = detail::wide_multiply(next(), count);
        if (product.low >= count || product.low >= (0 - count) % count)
            return product.high;
    }
}

Fixed RandomGenerator::between(Fixed low, Fixed high) {
    return Fixed::from_raw(between(low.raw(), high.raw()));
}

Fixed RandomGenerator::unit() {
    return Fixed::from_raw(static_cast<std::int64_t>(next() >> (64 - Fixed::fraction_bits)));
}

bool RandomGenerator::chance(Fixed probability) {
    return unit() < probability;
}

} // namespace reprise
