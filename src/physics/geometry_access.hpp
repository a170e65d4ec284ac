#pragma once

#include <reprise/physics/shape.hpp>

namespace reprise::physics {

/// The module's own view of a `Geometry`.
struct GeometryAccess {
    [[nodiscard]] static Geometry make(const void* shape, std::uint64_t hash) { return {shape, hash}; }
    [[nodiscard]] static const void* shape(const Geometry& geometry) { return geometry.shape_; }
    [[nodiscard]] static bool is_mesh(const Geometry& geometry);
};

} // namespace reprise::physics
