#pragma once

#include <bit>

#include <reprise/core/vec.hpp>

namespace reprise::detail {

/// `size` steps, or the highest Fixed if that is too many.
constexpr Fixed saturated(std::uint64_t size) {
    return size > INT64_MAX ? Fixed::highest() : Fixed::from_raw(static_cast<std::int64_t>(size));
}

/// The length in steps, rounded down. It always fits.
inline std::uint64_t raw_length(Vec3 v) {
    return wide_sqrt(wide_square(v.x.raw()) + wide_square(v.y.raw()) + wide_square(v.z.raw()));
}

/// A direction to 62 bits, where a normalised vector has 32 and so strays over a long distance.
struct Heading {
    /// The vector given, doubled as often as fits, and its length in steps.
    Vec3 scaled;
    std::uint64_t length = 0;

    explicit Heading(Vec2 v) : Heading(Vec3{v.x, v.y, 0}) {}
    explicit Heading(Vec3 v) {
        const int spare = std::countl_zero(magnitude(v.x.raw()) | magnitude(v.y.raw()) | magnitude(v.z.raw()));
        const int shift = spare > 0 ? spare - 1 : 0;
        scaled = {Fixed::from_raw(v.x.raw() << shift), Fixed::from_raw(v.y.raw() << shift),
                  Fixed::from_raw(v.z.raw() << shift)};
        length = raw_length(scaled);
    }

    /// `size` times the share of the direction that `component` of `scaled` has, truncated toward zero.
    [[nodiscard]] Fixed share(Fixed component, Fixed size) const {
        if (component == 0)
            return 0;
        const Wide product = wide_multiply(magnitude(component.raw()), magnitude(size.raw()));
        return Fixed::from_raw(with_sign(wide_divide(product, length), (component < 0) != (size < 0)));
    }

    /// The vector of length `size` in this direction; zero if there is no direction.
    [[nodiscard]] Vec3 vector(Fixed size) const {
        return {share(scaled.x, size), share(scaled.y, size), share(scaled.z, size)};
    }
    [[nodiscard]] Vec2 plane_vector(Fixed size) const { return {share(scaled.x, size), share(scaled.y, size)}; }
};

} // namespace reprise::detail
