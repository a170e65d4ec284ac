#pragma once

// Jolt demands that this comes before its other headers.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/Shape/Shape.h>

#include "physics/records.hpp"

#if JPH_VERSION_MAJOR != 5 || JPH_VERSION_MINOR != 5
#error "reprise::physics needs Jolt 5.5: it checks the bytes of Jolt's saved state, whose layout depends on the version"
#endif
#if !defined(JPH_CROSS_PLATFORM_DETERMINISTIC) || defined(JPH_DOUBLE_PRECISION)
#error "reprise::physics needs a Jolt that was built in single precision, with CROSS_PLATFORM_DETERMINISTIC"
#endif

namespace reprise::physics {

/// Readies Jolt for this process, unless the application has. It fails if the library does not fit its headers.
[[nodiscard]] Result<> start_jolt();

/// Precondition: `problem_of` accepts the shape.
[[nodiscard]] JPH::RefConst<JPH::Shape> make_shape(const ShapeRecord& shape, const Content& content);

[[nodiscard]] inline JPH::Vec3 to_jolt(const Floats3& v) {
    return {v[0], v[1], v[2]};
}
[[nodiscard]] inline JPH::Vec3 to_jolt(Vec3 v) {
    return to_jolt(to_floats(v));
}
[[nodiscard]] inline JPH::Quat to_jolt(const Floats4& q) {
    return JPH::Quat(q[0], q[1], q[2], q[3]).Normalized();
}
[[nodiscard]] inline JPH::Quat to_jolt(const Quat& q) {
    return to_jolt(to_floats(q));
}

/// Gives 0 for a NaN or a value out of range, whose conversion would differ between processors.
[[nodiscard]] inline Fixed to_fixed(float value) {
    return Fixed::from_raw(std::abs(value) < 0x1p31F ? static_cast<std::int64_t>(value * 0x1p32F) : 0);
}
[[nodiscard]] inline Vec3 to_fixed(JPH::Vec3 v) {
    return {to_fixed(v.GetX()), to_fixed(v.GetY()), to_fixed(v.GetZ())};
}
[[nodiscard]] inline Quat to_fixed(JPH::Quat q) {
    return {to_fixed(q.GetX()), to_fixed(q.GetY()), to_fixed(q.GetZ()), to_fixed(q.GetW())};
}

} // namespace reprise::physics
