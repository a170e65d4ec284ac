#include <reprise/physics/pose.hpp>

#include <reprise/physics/joint.hpp>

namespace reprise::physics {

Quat Quat::about(Vec3 axis, Fixed angle) {
    if (axis == Vec3{})
        return {};
    const Vec3 part = normalize(axis) * sin(angle / 2);
    return {part.x, part.y, part.z, cos(angle / 2)};
}

Quat operator*(const Quat& second, const Quat& first) {
    const Vec3 a{second.x, second.y, second.z};
    const Vec3 b{first.x, first.y, first.z};
    const Vec3 part = b * second.w + a * first.w + cross(a, b);
    return {part.x, part.y, part.z, second.w * first.w - dot(a, b)};
}

Quat inverse(const Quat& rotation) {
    return {-rotation.x, -rotation.y, -rotation.z, rotation.w};
}

Vec3 rotate(Vec3 v, const Quat& rotation) {
    const Vec3 part{rotation.x, rotation.y, rotation.z};
    const Vec3 twice = cross(part, v) * 2;
    return v + twice * rotation.w + cross(part, twice);
}

Fixed angle(const Quat& rotation) {
    return 2 * (rotation.w < 0 ? atan2(-rotation.z, -rotation.w) : atan2(rotation.z, rotation.w));
}

Joint Joint::at(Vec3 point, const Pose& body_pose, const Pose& base_pose) const {
    Joint placed = *this;
    placed.anchor = rotate(point - body_pose.position, inverse(body_pose.rotation));
    placed.base_anchor = rotate(point - base_pose.position, inverse(base_pose.rotation));
    placed.rest = inverse(base_pose.rotation) * body_pose.rotation;
    return placed;
}

} // namespace reprise::physics
