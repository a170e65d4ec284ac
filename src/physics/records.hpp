#pragma once

#include <reprise/physics/body.hpp>
#include <reprise/physics/character.hpp>
#include <reprise/physics/joint.hpp>

// What Jolt's bodies and joints are built from. A record is made from a component, or read from a snapshot, and passes
// the same checks either way before Jolt sees it. It has only 32-bit numbers, so any bytes are a value and none is
// padding.
namespace reprise::physics {

using Floats3 = std::array<float, 3>;
using Floats4 = std::array<float, 4>;

[[nodiscard]] inline float to_float(Fixed value) {
    return static_cast<float>(value.raw()) * 0x1p-32F;
}
[[nodiscard]] inline Floats3 to_floats(Vec3 v) {
    return {to_float(v.x), to_float(v.y), to_float(v.z)};
}
[[nodiscard]] inline Floats4 to_floats(const Quat& q) {
    return {to_float(q.x), to_float(q.y), to_float(q.z), to_float(q.w)};
}

struct ShapeRecord {
    std::uint32_t kind = 0;
    Floats3 half_size{};
    std::array<std::uint32_t, 2> geometry{}; ///< The halves of a `ContentId`.

    friend bool operator==(const ShapeRecord&, const ShapeRecord&) = default;
};

enum class Role : std::uint32_t { fixed, kinematic, dynamic, character };

/// All that is true of a body until the game changes it.
struct BodyDesign {
    /// The bits of `flags`. The lowest six are the axes that are free, as Jolt numbers them.
    static constexpr std::uint32_t free_axes = 63;
    static constexpr std::uint32_t sensor = 64;
    static constexpr std::uint32_t bullet = 128;
    static constexpr std::uint32_t can_sleep = 256;

    ShapeRecord shape;
    Role role = Role::fixed;
    std::uint32_t flags = 0;
    space::Layers layers;
    float mass = 1;
    float friction = 0;
    float restitution = 0;
    float linear_damping = 0;
    float angular_damping = 0;
    float gravity_scale = 1;
    /// Only of a fixed body, so that a snapshot need not save it again on each tick.
    Floats3 position{};
    Floats4 rotation{0, 0, 0, 1};

    [[nodiscard]] bool has(std::uint32_t flag) const { return (flags & flag) != 0; }
    friend bool operator==(const BodyDesign&, const BodyDesign&) = default;
};

/// Jolt's number for a body: a slot, and above it a count that tells the body from the slot's last one.
using BodyId = std::uint32_t;
inline constexpr BodyId no_body = UINT32_MAX;
inline constexpr unsigned slot_bits = 23;
[[nodiscard]] constexpr std::uint32_t slot_of(BodyId id) {
    return id & ((1U << slot_bits) - 1);
}

struct BodyRecord {
    Entity entity;
    BodyId id = no_body;
    BodyDesign design;

    friend bool operator==(const BodyRecord&, const BodyRecord&) = default;
};

struct JointDesign {
    std::uint32_t kind = 0;
    std::uint32_t collide = 0;
    Floats3 anchor{};
    Floats3 base_anchor{};
    Floats3 axis{};
    Floats4 rest{};
    float lower = 0;
    float upper = 0;
    float swing = 0;
    float spring_frequency = 0;
    float spring_damping = 0;

    friend bool operator==(const JointDesign&, const JointDesign&) = default;
};

/// The part of a joint that can change without building it again.
struct Motor {
    float speed = 0;
    float strength = 0;

    friend bool operator==(const Motor&, const Motor&) = default;
};

struct JointRecord {
    Entity entity;
    BodyId body = no_body;
    BodyId base = no_body;
    JointDesign design;
    Motor motor;
};

[[nodiscard]] ShapeRecord record_of(const Shape& shape);
[[nodiscard]] BodyDesign design_of(const Body& body, const Pose& pose);
[[nodiscard]] BodyDesign design_of(const Character& character);
/// The record of a joint, without its bodies.
[[nodiscard]] JointRecord record_of(Entity entity, const Joint& joint);

/// The content that a shape names, or null.
[[nodiscard]] const Geometry* geometry_of(const ShapeRecord& shape, const Content& content);

// Each of these says what is wrong, or gives null.
[[nodiscard]] const char* problem_of(const Floats3& position, const Floats4& rotation = {0, 0, 0, 1});
[[nodiscard]] const char* problem_of(const Pose& pose);
/// `solid` refuses a mesh.
[[nodiscard]] const char* problem_of(const ShapeRecord& shape, const Content& content, bool solid);
[[nodiscard]] const char* problem_of(const BodyDesign& design, const Content& content);
[[nodiscard]] const char* problem_of(const Character& character);
[[nodiscard]] const char* problem_of(const JointRecord& joint);

} // namespace reprise::physics
