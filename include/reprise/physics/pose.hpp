#pragma once

#include <reprise/core/vec.hpp>

namespace reprise::physics {

/// A rotation in space, as a quaternion of length 1. The default is no rotation.
struct Quat {
    Fixed x;
    Fixed y;
    Fixed z;
    Fixed w = 1;

    /// A turn of `angle` radians about `axis`, by the right-hand rule. A zero axis gives no rotation.
    [[nodiscard]] static Quat about(Vec3 axis, Fixed angle);

    friend constexpr bool operator==(const Quat&, const Quat&) = default;
    static std::string reprise_name() { return "reprise.physics.Quat"; }
};
REPRISE_FIELDS(Quat, x, y, z, w);

/// The rotation by `first` and then by `second`.
[[nodiscard]] Quat operator*(const Quat& second, const Quat& first);

/// The rotation that undoes `rotation`.
[[nodiscard]] Quat inverse(const Quat& rotation);

/// `v` turned by `rotation`.
[[nodiscard]] Vec3 rotate(Vec3 v, const Quat& rotation);

/// The angle in [-pi, pi] of a rotation about the z axis, which is all that a 2D body can have.
[[nodiscard]] Fixed angle(const Quat& rotation);

/// A component: where a body or a character is, in metres. Writing it teleports.
struct Pose {
    Vec3 position;
    Quat rotation;

    friend constexpr bool operator==(const Pose&, const Pose&) = default;
    static std::string reprise_name() { return "reprise.physics.Pose"; }
};
REPRISE_FIELDS(Pose, position, rotation);

/// A component: how fast a body or a character moves. One that can move and has none is given one.
struct Velocity {
    Vec3 linear;  ///< Of the centre of mass, in metres a second.
    Vec3 angular; ///< The world's axis of the spin, with a length in radians a second.

    friend constexpr bool operator==(const Velocity&, const Velocity&) = default;
    static std::string reprise_name() { return "reprise.physics.Velocity"; }
};
REPRISE_FIELDS(Velocity, linear, angular);

} // namespace reprise::physics
