#include <reprise/core/detail/wide.hpp>

#include <bit>

namespace reprise::detail {

std::uint64_t wide_sqrt(Wide value) {
    if (value == Wide{})
        return 0;
    // Newton's method falls steadily from any start that is not below the root. This one is the tangent at 2^half.
    const int bits = value.high != 0 ? 128 - std::countl_zero(value.high) : 64 - std::countl_zero(value.low);
    const int half = bits / 2;
    std::uint64_t root = UINT64_MAX;
    if (half > 0 && half < 63)
        root = (std::uint64_t{1} << (half - 1)) + ((value.high << (63 - half)) | (value.low >> (half + 1)));
    for (;;) {
        const std::uint64_t quotient = wide_divide(value, root);
        if (quotient >= root)
            return root;
        root = quotient + (root - quotient) / 2;
    }
}

} // namespace reprise::detail
