#include "physics/jolt.hpp"

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/CylinderShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>

#include "core/internal/digester.hpp"
#include "core/internal/float_modes.hpp"
#include "core/internal/format.hpp"
#include "physics/geometry_access.hpp"

namespace reprise::physics {
namespace {

const JPH::Shape* jolt_shape(const Geometry& geometry) {
    return static_cast<const JPH::Shape*>(GeometryAccess::shape(geometry));
}

/// Jolt rounds a shape's edges by this much, which makes contacts cheaper. A small shape should still look like itself.
float rounding(float least_half_size) {
    return std::min(JPH::cDefaultConvexRadius, least_half_size / 4);
}

/// Collects what a `Geometry` is made from, for its hash, and has Jolt build it.
class GeometryBuilder {
public:
    explicit GeometryBuilder(std::string_view kind) : kind_(kind) { hash_.text(kind); }

    void add(std::uint64_t number) { hash_.number(number); }
    void add(std::initializer_list<Fixed> numbers) {
        for (const Fixed number : numbers)
            add(static_cast<std::uint64_t>(number.raw()));
    }

    Result<> add_points(std::span<const Vec3> points) {
        add(points.size());
        for (std::size_t index = 0; const Vec3 point : points) {
            if (const char* problem = problem_of(to_floats(point)))
                return fail(detail::format("point {} of the {} is invalid: {}", index, kind_, problem));
            add({point.x, point.y, point.z});
            ++index;
        }
        return {};
    }

    Result<Geometry> finish(const JPH::ShapeSettings& settings) const {
        const JPH::ShapeSettings::ShapeResult result = settings.Create();
        if (result.HasError())
            return fail(detail::format("Jolt cannot build the {}: {}", kind_, result.GetError().c_str()));
        return GeometryAccess::make(result.Get().GetPtr(), hash_.finish());
    }

    const Content no_content;

private:
    /// Every machine must build the same shape, whatever modes its application has set.
    detail::StandardFloatModes modes_;
    std::string_view kind_;
    detail::Digester hash_{no_content};
};

} // namespace

JPH::RefConst<JPH::Shape> make_shape(const ShapeRecord& shape, const Content& content) {
    const auto [x, y, z] = shape.half_size;
    switch (static_cast<ShapeKind>(shape.kind)) {
    case ShapeKind::box: return new JPH::BoxShape({x, y, z}, rounding(std::min({x, y, z})));
    case ShapeKind::cylinder: return new JPH::CylinderShape(y, x, rounding(std::min(x, y)));
    case ShapeKind::geometry: return jolt_shape(*geometry_of(shape, content));
    case ShapeKind::capsule:
        if (y > x)
            return new JPH::CapsuleShape(y - x, x);
        break;
    case ShapeKind::sphere: break;
    }
    return new JPH::SphereShape(x);
}

bool GeometryAccess::is_mesh(const Geometry& geometry) {
    return jolt_shape(geometry)->GetType() == JPH::EShapeType::Mesh;
}

Geometry::Geometry(const void* shape, std::uint64_t hash) : shape_(shape), hash_(hash) {
    jolt_shape(*this)->AddRef();
}

Geometry::Geometry(const Geometry& other) : Geometry(other.shape_, other.hash_) {}

Geometry& Geometry::operator=(Geometry other) {
    std::swap(shape_, other.shape_);
    hash_ = other.hash_;
    return *this;
}

Geometry::~Geometry() {
    jolt_shape(*this)->Release();
}

Result<Geometry> Geometry::mesh(std::span<const Vec3> vertices, std::span<const Triangle> triangles) {
    REPRISE_TRY(start_jolt());
    GeometryBuilder builder("mesh");
    REPRISE_TRY(builder.add_points(vertices));
    JPH::VertexList points;
    for (const Vec3 vertex : vertices)
        points.emplace_back(to_float(vertex.x), to_float(vertex.y), to_float(vertex.z));
    JPH::IndexedTriangleList faces;
    for (const Triangle& triangle : triangles) {
        for (const std::uint32_t corner : triangle) {
            if (corner >= vertices.size())
                return fail(detail::format("triangle {} of the mesh names vertex {}, but there are only {}",
                                           faces.size(), corner, vertices.size()));
            builder.add(corner);
        }
        faces.emplace_back(triangle[0], triangle[1], triangle[2], 0);
    }
    // This leaves out repeated triangles and those without area, which exported models often have.
    const JPH::MeshShapeSettings settings(std::move(points), std::move(faces));
    if (settings.mIndexedTriangles.empty())
        return fail("the mesh has no triangle with an area");
    return builder.finish(settings);
}

Result<Geometry> Geometry::hull(std::span<const Vec3> points) {
    REPRISE_TRY(start_jolt());
    GeometryBuilder builder("hull");
    REPRISE_TRY(builder.add_points(points));
    JPH::ConvexHullShapeSettings settings;
    settings.mMaxConvexRadius = JPH::cDefaultConvexRadius;
    for (const Vec3 point : points)
        settings.mPoints.push_back(to_jolt(point));
    Result<Geometry> built = builder.finish(settings);
    // Jolt accepts a flat hull, but its body would have no mass to spread.
    if (built && !(jolt_shape(*built)->GetVolume() >= 1e-9F))
        return fail("the hull's points lie in one plane");
    return built;
}

Result<Geometry> Geometry::compound(std::span<const Part> parts) {
    REPRISE_TRY(start_jolt());
    GeometryBuilder builder("compound");
    JPH::StaticCompoundShapeSettings settings;
    for (const auto& [shape, pose] : parts) {
        const ShapeRecord record = record_of(shape);
        const char* problem = shape.kind == ShapeKind::geometry ? "it is no box, sphere, capsule or cylinder"
                                                                : problem_of(record, builder.no_content, true);
        problem = problem != nullptr ? problem : problem_of(pose);
        if (problem != nullptr)
            return fail(detail::format("part {} of the compound is invalid: {}", settings.mSubShapes.size(), problem));
        const auto& [position, rotation] = pose;
        builder.add(record.kind);
        builder.add({shape.half_size.x, shape.half_size.y, shape.half_size.z, position.x, position.y, position.z,
                     rotation.x, rotation.y, rotation.z, rotation.w});
        settings.AddShape(to_jolt(position), to_jolt(rotation), make_shape(record, builder.no_content));
    }
    return builder.finish(settings);
}

} // namespace reprise::physics
