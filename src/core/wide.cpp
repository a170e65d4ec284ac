#include <reprise/core/detail/wide.hpp>

#include <cmath>

namespace reprise::detail {

// Floating point only saves steps: the integers at the end make the result exact, however it rounded.
std::uint64_t wide_sqrt(Wide value) {
    const double estimate = std::sqrt(static_cast<double>(value.high) * 0x1p64 + static_cast<double>(value.low));
    auto root = static_cast<std::uint64_t>(estimate);
    if (value.high >> 16 != 0) {
        // From 2^80 on, the estimate can be far off, so one step of Newton's method adds excess / (2 * root). The
        // excess is shifted down by 20 bits to fit 64, hence the factor 2^19. The bias makes truncation round down.
        constexpr std::int64_t bias = 1 << 16;
        const Wide excess = value - wide_multiply(root, root);
        const auto upper_bits = static_cast<std::int64_t>(excess.high << 44 | excess.low >> 20);
        root += static_cast<std::int64_t>(static_cast<double>(upper_bits) * (0x1p19 / estimate) + bias) - bias;
    }
    while (wide_multiply(root, root) > value)
        --root;
    while (wide_multiply(root + 1, root + 1) <= value)
        ++root;
    return root;
}

} // namespace reprise::detail
