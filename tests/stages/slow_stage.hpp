#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <reprise/space/mover.hpp>

// A reference that shares no geometry with the library: it tests every edge, in floating point.
namespace slow_stage {
using namespace reprise;
using namespace reprise::space;

struct Point {
    double x = 0;
    double y = 0;

    Point(double across, double along) : x(across), y(along) {}
    Point(Vec2 v) : x(v.x.to_double()), y(v.y.to_double()) {}
};

inline double side(Point a, Point b, Point p) {
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

inline double gap(Point p, Point a, Point b) {
    const double x = b.x - a.x;
    const double y = b.y - a.y;
    const double t = x == 0 && y == 0 ? 0 : std::clamp(((p.x - a.x) * x + (p.y - a.y) * y) / (x * x + y * y), 0.0, 1.0);
    return std::hypot(a.x + x * t - p.x, a.y + y * t - p.y);
}

inline bool crosses(Point a, Point b, Point c, Point d) {
    return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

inline bool is_inside(Point p, const std::vector<Vec2>& outline) {
    bool inside = false;
    Point a = outline.back();
    for (const Point b : outline) {
        if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x))
            inside = !inside;
        a = b;
    }
    return inside;
}

/// Whether the segment reaches into `body`, once that is grown by `margin`.
inline bool reaches(Point a, Point b, const Shape& body, double margin) {
    Point p = body.points().front();
    Point q = body.points().back();
    if (body.kind() != ShapeKind::box)
        return crosses(a, b, p, q) ||
               std::min({gap(a, p, q), gap(b, p, q), gap(p, a, b), gap(q, a, b)}) < body.radius().to_double() + margin;
    p = {p.x - margin, p.y - margin};
    q = {q.x + margin, q.y + margin};
    if (std::max(a.x, b.x) <= p.x || std::min(a.x, b.x) >= q.x || std::max(a.y, b.y) <= p.y ||
        std::min(a.y, b.y) >= q.y)
        return false;
    const auto [least, most] =
        std::minmax({side(a, b, p), side(a, b, q), side(a, b, {p.x, q.y}), side(a, b, {q.x, p.y})});
    return least < 0 && most > 0;
}

struct SlowStage {
    std::vector<std::vector<Vec2>> polygons;
    std::vector<std::vector<Vec2>> chains;

    [[nodiscard]] Stage build() const {
        StageBuilder builder;
        for (const std::vector<Vec2>& polygon : polygons)
            builder.polygon(polygon);
        for (const std::vector<Vec2>& chain : chains)
            builder.chain(chain);
        return must(builder.build());
    }

    template <class Test>
    [[nodiscard]] bool any_edge(const Test& test) const {
        for (const std::vector<Vec2>& polygon : polygons)
            for (std::size_t i = 0; i < polygon.size(); ++i)
                if (test(polygon[i], polygon[(i + 1) % polygon.size()]))
                    return true;
        for (const std::vector<Vec2>& chain : chains)
            for (std::size_t i = 1; i < chain.size(); ++i)
                if (test(chain[i - 1], chain[i]))
                    return true;
        return false;
    }

    [[nodiscard]] bool blocks(const Shape& body, double margin) const {
        const Point middle = (body.points().front() + body.points().back()) / 2;
        return any_edge([&](Point a, Point b) { return reaches(a, b, body, margin); }) ||
               std::any_of(polygons.begin(), polygons.end(), [&](const auto& all) { return is_inside(middle, all); });
    }

    /// Whether `body` runs into an edge along a `motion` that is shorter than the body. Seen from the body, each edge
    /// sweeps a parallelogram.
    [[nodiscard]] bool is_in_the_way(const Shape& body, Vec2 motion) const {
        const auto hits = [&](Vec2 a, Vec2 b) { return reaches(a, b, body, -1e-7); };
        return any_edge([&](Vec2 a, Vec2 b) {
            return hits(a, b) || hits(a - motion, b - motion) || hits(a, a - motion) || hits(b, b - motion);
        });
    }

    /// Whether an edge is within `radius` of the line from `from` to `to`.
    [[nodiscard]] bool is_near(Vec2 from, Vec2 to, Fixed radius) const {
        return any_edge([&](Point a, Point b) { return reaches(a, b, Capsule{from, to, radius}, 0); });
    }
};

} // namespace slow_stage
