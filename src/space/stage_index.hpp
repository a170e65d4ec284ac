#pragma once

#include <reprise/space/stage.hpp>

#include "space/arithmetic.hpp"
#include "space/box_tree.hpp"

namespace reprise::space::stages {

/// Far more than rounding moves a point, and far less than a player sees.
inline constexpr Fixed hair = Fixed::ratio(1, 1 << 20);

/// Something with an inside: the edges from `first` to before `end` enclose it. A capsule is a single edge.
struct Solid {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    Fixed top{};
};

/// What a `Stage` holds. Things collide only with edges, so a polygon may have any form, and parts may overlap.
struct Index {
    std::vector<Stage::Edge> edges;
    std::vector<Solid> solids;
    BoxTree edge_tree;
    BoxTree solid_tree;
    TileGrid grid;
    std::vector<StageObject> objects;
    std::vector<std::uint32_t> objects_by_name;
    Properties properties;
    std::uint64_t hash = 0;
};

constexpr Shape shape_of(const Stage::Edge& edge) {
    if (edge.radius > 0)
        return Capsule{edge.from, edge.to, edge.radius};
    return Segment{edge.from, edge.to};
}

constexpr Box widened(const Box& box, Fixed margin) {
    return grown(box, {margin, margin});
}

constexpr Box box_of(const Stage::Edge& edge) {
    return widened(Box::between(edge.from, edge.to), edge.radius);
}

/// Within a factor of 1.5 of the length, and much cheaper.
constexpr Fixed rough_length(Vec2 v) {
    return max(abs(v.x), abs(v.y));
}

/// `normalize`, without its cost for the usual upright vectors.
inline Vec2 direction_of(Vec2 v) {
    return v.x == 0 || v.y == 0 ? Vec2{sign(v.x), sign(v.y)} : normalize(v);
}

/// The normal of a straight edge, on the side that `toward` points to.
inline Vec2 facing(Vec2 from, Vec2 to, Vec2 toward) {
    const Vec2 normal = direction_of(perpendicular(to - from));
    return dot(normal, toward) < 0 ? -normal : normal;
}

} // namespace reprise::space::stages
