#pragma once

#include <reprise/space/casts.hpp>

#include "core/internal/heading.hpp"

namespace reprise::space {

/// Whether a path that only grazes a shape meets it.
enum class Edges : bool { miss, hit };

/// A ray of any length whose heading is worked out once, for many shapes.
struct RayCaster {
    Vec2 origin;
    detail::Heading heading;

    [[nodiscard]] Vec2 point_at(Fixed distance) const;
    [[nodiscard]] std::optional<RayHit> hit(const Box& box) const;
    [[nodiscard]] std::optional<RayHit> hit(const Circle& circle) const;
    [[nodiscard]] std::optional<RayHit> hit(const Shape& shape) const;
};

} // namespace reprise::space
