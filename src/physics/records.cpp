#include "physics/records.hpp"

#include <algorithm>
#include <cmath>

#include "physics/geometry_access.hpp"

namespace reprise::physics {
namespace {

/// Beyond this a float's steps are near a centimetre, which is too coarse for contacts.
constexpr float farthest = 1e5F;
constexpr float any_fixed = 0x1p31F;

/// False for a NaN.
bool between(float value, float least, float most) {
    return value >= least && value <= most;
}

bool is_near_origin(const Floats3& point) {
    return std::all_of(point.begin(), point.end(), [](float part) { return between(part, -farthest, farthest); });
}

/// Whether it can be scaled to length 1.
template <std::size_t Size>
bool has_direction(const std::array<float, Size>& parts) {
    float square = 0;
    for (const float part : parts)
        square += part * part;
    return between(square, 1e-6F, 1e20F);
}

bool is_size(float half) {
    return between(half, 0.000999F, 1e4F);
}

bool is_mass(float mass) {
    return between(mass, 0.000999F, 1e9F);
}

} // namespace

ShapeRecord record_of(const Shape& shape) {
    const ContentId id = shape.geometry.id();
    return {static_cast<std::uint32_t>(shape.kind),
            to_floats(shape.half_size),
            {static_cast<std::uint32_t>(id), static_cast<std::uint32_t>(id >> 32)}};
}

BodyDesign design_of(const Body& body, const Pose& pose) {
    const Locks& locks = body.locks;
    const auto bit = [](bool set, std::uint32_t value) { return set ? value : 0; };
    const std::uint32_t locked = bit(locks.move_x, 1) | bit(locks.move_y, 2) | bit(locks.move_z, 4) |
                                 bit(locks.turn_x, 8) | bit(locks.turn_y, 16) | bit(locks.turn_z, 32);
    BodyDesign design{.shape = record_of(body.shape),
                      .role = body.motion <= Motion::dynamic ? static_cast<Role>(body.motion) : Role{UINT32_MAX},
                      .flags = (BodyDesign::free_axes ^ locked) | bit(body.sensor, BodyDesign::sensor) |
                               bit(body.bullet, BodyDesign::bullet) | bit(body.can_sleep, BodyDesign::can_sleep),
                      .layers = body.layers,
                      .mass = to_float(body.mass),
                      .friction = to_float(body.friction),
                      .restitution = to_float(body.restitution),
                      .linear_damping = to_float(body.linear_damping),
                      .angular_damping = to_float(body.angular_damping),
                      .gravity_scale = to_float(body.gravity_scale)};
    if (body.motion == Motion::fixed) {
        design.position = to_floats(pose.position);
        design.rotation = to_floats(pose.rotation);
    }
    return design;
}

BodyDesign design_of(const Character& character) {
    return {.shape = record_of(Shape::capsule(character.radius, character.height)),
            .role = Role::character,
            .flags = BodyDesign::free_axes,
            .layers = character.layers};
}

JointRecord record_of(Entity entity, const Joint& joint) {
    return {.entity = entity,
            .design = {.kind = static_cast<std::uint32_t>(joint.kind),
                       .collide = joint.collide ? 1U : 0U,
                       .anchor = to_floats(joint.anchor),
                       .base_anchor = to_floats(joint.base_anchor),
                       .axis = to_floats(joint.axis),
                       .rest = to_floats(joint.rest),
                       .lower = to_float(joint.lower),
                       .upper = to_float(joint.upper),
                       .swing = to_float(joint.swing),
                       .spring_frequency = to_float(joint.spring_frequency),
                       .spring_damping = to_float(joint.spring_damping)},
            .motor = {to_float(joint.motor_speed), to_float(joint.motor_strength)}};
}

const Geometry* geometry_of(const ShapeRecord& shape, const Content& content) {
    const Content::Item* item = content.item(ContentId{shape.geometry[1]} << 32 | shape.geometry[0]);
    return item != nullptr ? item->as<Geometry>() : nullptr;
}

const char* problem_of(const Floats3& position, const Floats4& rotation) {
    if (!is_near_origin(position))
        return "its position is over 100,000 m from the origin along an axis";
    return has_direction(rotation) ? nullptr : "its rotation has length 0";
}

const char* problem_of(const Pose& pose) {
    return problem_of(to_floats(pose.position), to_floats(pose.rotation));
}

const char* problem_of(const ShapeRecord& shape, const Content& content, bool solid) {
    if (shape.kind > static_cast<std::uint32_t>(ShapeKind::geometry))
        return "its shape is of no known kind";
    const auto kind = static_cast<ShapeKind>(shape.kind);
    if (kind == ShapeKind::geometry) {
        const Geometry* geometry = geometry_of(shape, content);
        if (geometry == nullptr)
            return "its shape names no Geometry in the content";
        return solid && GeometryAccess::is_mesh(*geometry) ? "its shape is a mesh, which has no inside; use a hull or "
                                                             "a compound"
                                                           : nullptr;
    }
    const auto [x, y, z] = shape.half_size;
    if (!is_size(x) || (kind != ShapeKind::sphere && !is_size(y)) || (kind == ShapeKind::box && !is_size(z)))
        return "its shape's radius or half size is not from 0.001 to 10,000 m";
    return kind == ShapeKind::capsule && y < x ? "its capsule's height is less than twice its radius" : nullptr;
}

const char* problem_of(const BodyDesign& design, const Content& content) {
    if (design.role > Role::character)
        return "its motion is of no known kind";
    const bool solid = design.role >= Role::dynamic || design.has(BodyDesign::sensor);
    if (const char* problem = problem_of(design.shape, content, solid))
        return problem;
    if (design.role == Role::dynamic && !is_mass(design.mass))
        return "its mass is not from 0.001 to 1,000,000,000 kg";
    if (design.role == Role::dynamic && !design.has(BodyDesign::free_axes))
        return "it is dynamic, but all its axes are locked";
    if (!between(design.friction, 0, 1000))
        return "its friction is not from 0 to 1,000";
    if (!between(design.restitution, 0, 1))
        return "its restitution is not from 0 to 1";
    if (!between(design.linear_damping, 0, any_fixed) || !between(design.angular_damping, 0, any_fixed))
        return "its damping is negative";
    if (!between(design.gravity_scale, -1000, 1000))
        return "its gravity_scale is not from -1,000 to 1,000";
    return problem_of(design.position, design.rotation);
}

const char* problem_of(const Character& character) {
    if (!is_mass(to_float(character.mass)))
        return "its mass is not from 0.001 to 1,000,000,000 kg";
    if (character.strength < 0)
        return "its strength is negative";
    if (character.max_slope < radians(1) || character.max_slope > half_pi)
        return "its max_slope is not from 1 to 90 degrees, in radians";
    if (character.step_height < 0 || character.step_height > character.height)
        return "its step_height is not from 0 to its height";
    return nullptr;
}

const char* problem_of(const JointRecord& joint) {
    const JointDesign& design = joint.design;
    if (design.kind > static_cast<std::uint32_t>(JointKind::distance))
        return "it is of no known kind";
    if (!is_near_origin(design.anchor) || !is_near_origin(design.base_anchor))
        return "an anchor is over 100,000 m from its origin along an axis";
    if (!has_direction(design.axis) || !has_direction(design.rest))
        return "its axis or its rest rotation has length 0";
    if (!between(design.lower, -any_fixed, design.upper) || design.upper > any_fixed)
        return "its lower limit is above its upper limit";
    const auto kind = static_cast<JointKind>(design.kind);
    if ((kind == JointKind::hinge || kind == JointKind::slider) && !between(0, design.lower, design.upper))
        return "its limits do not include 0";
    if (kind == JointKind::distance && design.upper < 0)
        return "its upper limit is negative";
    if (!between(design.swing, 0, to_float(pi)))
        return "its swing is not from 0 to pi";
    if (!between(design.spring_frequency, 0, 1000) || !between(design.spring_damping, 0, 1000))
        return "its spring's frequency or damping is not from 0 to 1,000";
    if (!between(joint.motor.speed, -1000, 1000) || !between(joint.motor.strength, 0, any_fixed))
        return "its motor's speed is not from -1,000 to 1,000, or its strength is negative";
    return nullptr;
}

} // namespace reprise::physics
