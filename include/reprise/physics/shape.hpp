#pragma once

#include <reprise/core/content.hpp>
#include <reprise/physics/pose.hpp>

namespace reprise::physics {

class Geometry;

/// What sort of shape a `Shape` is.
enum class ShapeKind : std::uint8_t { box, sphere, capsule, cylinder, geometry };
REPRISE_ENUM(ShapeKind, box, sphere, capsule, cylinder, geometry);

/// A body's shape, centred on its position. The default is a cube of one metre.
struct Shape {
    ShapeKind kind = ShapeKind::box;
    Vec3 half_size{0.5_fx, 0.5_fx, 0.5_fx}; ///< A round shape has its radius in `x`, and half its height in `y`.
    Ref<Geometry> geometry;

    /// A box that reaches `half_size` from its centre.
    [[nodiscard]] static constexpr Shape box(Vec3 half_size) { return {ShapeKind::box, half_size, {}}; }
    /// A ball.
    [[nodiscard]] static constexpr Shape sphere(Fixed radius) {
        return {ShapeKind::sphere, {radius, radius, radius}, {}};
    }
    /// A capsule along the y axis. `height` includes its round ends.
    [[nodiscard]] static constexpr Shape capsule(Fixed radius, Fixed height) {
        return {ShapeKind::capsule, {radius, height / 2, radius}, {}};
    }
    /// A cylinder along the y axis.
    [[nodiscard]] static constexpr Shape cylinder(Fixed radius, Fixed height) {
        return {ShapeKind::cylinder, {radius, height / 2, radius}, {}};
    }
    /// A mesh, hull or compound from the content, with its origin at the body's position.
    [[nodiscard]] static constexpr Shape of(Ref<Geometry> item) { return {ShapeKind::geometry, {}, item}; }

    static std::string reprise_name() { return "reprise.physics.Shape"; }
};
REPRISE_FIELDS(Shape, kind, half_size, geometry);

/// A shape that is too large to be a component. Add it to the content, where it is indexed once, hashed, and shared by
/// all bodies and worlds. Each function that makes one fails with an error that names what is wrong.
class Geometry {
public:
    /// Three indices of vertices. A triangle blocks only from the side that sees them counter-clockwise.
    using Triangle = std::array<std::uint32_t, 3>;

    /// One piece of a compound: a box, sphere, capsule or cylinder.
    struct Part {
        Shape shape;
        Pose pose;
    };

    /// Triangles, such as terrain. A mesh has no inside, so its body cannot be dynamic or a sensor.
    [[nodiscard]] static Result<Geometry> mesh(std::span<const Vec3> vertices, std::span<const Triangle> triangles);
    /// The smallest convex solid that holds the points.
    [[nodiscard]] static Result<Geometry> hull(std::span<const Vec3> points);
    /// Several shapes that move as one.
    [[nodiscard]] static Result<Geometry> compound(std::span<const Part> parts);

    Geometry(const Geometry& other);
    Geometry& operator=(Geometry other);
    ~Geometry();

    /// A hash of the numbers that it was made from, by which saves, replays and peers notice a change.
    [[nodiscard]] std::uint64_t content_hash() const { return hash_; }

private:
    friend struct GeometryAccess;
    Geometry(const void* shape, std::uint64_t hash);

    const void* shape_; ///< Jolt's, which counts its owners.
    std::uint64_t hash_;
};

} // namespace reprise::physics
