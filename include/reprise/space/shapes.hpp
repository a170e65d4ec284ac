#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <type_traits>
#include <vector>

#include <reprise/core/fields.hpp>
#include <reprise/core/ranged.hpp>
#include <reprise/core/vec.hpp>

namespace reprise::space {

/// Results have their stated accuracy while no coordinate, radius or component of a motion is larger than this.
/// Beyond it `overlaps` and `contains` stay exact for boxes and circles, and all else stays safe and deterministic.
inline constexpr Fixed coordinate_limit = 1 << 28;

/// A box with sides along the axes. With `min` above `max` on an axis it is inside out. That is a mistake: it overlaps
/// nothing, and within a step it is a fault to test it or put it in a grid.
struct Box {
    Vec2 min;
    Vec2 max;

    /// The box that reaches `half_size` to each side of `center`.
    [[nodiscard]] static constexpr Box around(Vec2 center, Vec2 half_size) {
        return {center - half_size, center + half_size};
    }

    /// The box with these opposite corners, in any order.
    [[nodiscard]] static constexpr Box between(Vec2 a, Vec2 b) {
        return {{a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y}, {a.x < b.x ? b.x : a.x, a.y < b.y ? b.y : a.y}};
    }

    /// Whether it holds no point at all. A box of size zero holds one.
    [[nodiscard]] constexpr bool empty() const { return min.x > max.x || min.y > max.y; }
    /// Width and height.
    [[nodiscard]] constexpr Vec2 size() const { return max - min; }
    /// The middle.
    [[nodiscard]] constexpr Vec2 center() const { return min + size() / 2; }
    /// The same box, moved by `offset`.
    [[nodiscard]] constexpr Box moved(Vec2 offset) const { return {min + offset, max + offset}; }
    /// Its mirror image about x = 0, as for a character who faces the other way.
    [[nodiscard]] constexpr Box mirrored() const { return {{-max.x, min.y}, {-min.x, max.y}}; }

    friend constexpr bool operator==(const Box&, const Box&) = default;
};
REPRISE_FIELDS(Box, min, max);

/// A disc. A negative radius is the same mistake as an inside-out box.
struct Circle {
    Vec2 center;
    Fixed radius;

    /// Whether it holds no point at all. A circle of radius zero holds one.
    [[nodiscard]] constexpr bool empty() const { return radius < 0; }
    /// The same circle, moved by `offset`.
    [[nodiscard]] constexpr Circle moved(Vec2 offset) const { return {center + offset, radius}; }
    /// Its mirror image about x = 0.
    [[nodiscard]] constexpr Circle mirrored() const { return {{-center.x, center.y}, radius}; }

    friend constexpr bool operator==(const Circle&, const Circle&) = default;
};
REPRISE_FIELDS(Circle, center, radius);

/// The straight line between two points. It has no thickness.
struct Segment {
    Vec2 from;
    Vec2 to;

    /// The same segment, moved by `offset`.
    [[nodiscard]] constexpr Segment moved(Vec2 offset) const { return {from + offset, to + offset}; }
    /// Its mirror image about x = 0.
    [[nodiscard]] constexpr Segment mirrored() const { return {{-from.x, from.y}, {-to.x, to.y}}; }

    friend constexpr bool operator==(const Segment&, const Segment&) = default;
};
REPRISE_FIELDS(Segment, from, to);

/// All that is within `radius` of a segment: a limb, a blade or a character's body.
struct Capsule {
    Vec2 from;
    Vec2 to;
    Fixed radius;

    /// The same capsule, moved by `offset`.
    [[nodiscard]] constexpr Capsule moved(Vec2 offset) const { return {from + offset, to + offset, radius}; }
    /// Its mirror image about x = 0.
    [[nodiscard]] constexpr Capsule mirrored() const { return {{-from.x, from.y}, {-to.x, to.y}, radius}; }

    friend constexpr bool operator==(const Capsule&, const Capsule&) = default;
};
REPRISE_FIELDS(Capsule, from, to, radius);

/// A box that is turned about its centre. Each conversion to a `Shape` works out its corners, so convert it once for
/// many tests.
struct RotatedBox {
    Vec2 center;
    Vec2 half_size;
    Fixed angle; ///< In radians, from +x toward +y.

    /// The same box, moved by `offset`.
    [[nodiscard]] constexpr RotatedBox moved(Vec2 offset) const { return {center + offset, half_size, angle}; }
    /// Its mirror image about x = 0.
    [[nodiscard]] constexpr RotatedBox mirrored() const { return {{-center.x, center.y}, half_size, -angle}; }

    friend constexpr bool operator==(const RotatedBox&, const RotatedBox&) = default;
};
REPRISE_FIELDS(RotatedBox, center, half_size, angle);

/// What a `Shape` holds.
enum class ShapeKind : std::uint8_t { box, circle, segment, capsule, polygon };
REPRISE_ENUM(ShapeKind, box, circle, segment, capsule, polygon);

/// A `Polygon` as saves and content hold it.
struct StoredPolygon {
    std::vector<Vec2> points;
};
REPRISE_FIELDS(StoredPolygon, points);

/// A `Shape` as saves and content hold it.
struct StoredShape {
    ShapeKind kind = ShapeKind::box;
    std::vector<Vec2> points;
    Fixed radius;
};
REPRISE_FIELDS(StoredShape, kind, points, radius);

/// A convex polygon, as plain data. A save in which it is not convex is refused.
class Polygon {
public:
    /// The most corners that one can have.
    static constexpr std::size_t max_points = 8;

    /// A single point at the origin.
    constexpr Polygon() = default;

    /// The polygon with this outline, in either direction. Repeated points, and points on a straight side, are dropped.
    /// Fails if it has no area, is not convex, has too many corners, or reaches beyond `coordinate_limit`.
    [[nodiscard]] static Result<Polygon> from(std::span<const Vec2> outline);
    [[nodiscard]] static Result<Polygon> from(std::initializer_list<Vec2> outline) {
        return from(std::span(outline.begin(), outline.size()));
    }

    /// Its corners, turning from +x toward +y, and starting with the one of least y and then least x.
    [[nodiscard]] constexpr std::span<const Vec2> points() const {
        return {points_.data(), static_cast<std::size_t>(count_)};
    }

    /// The same polygon, moved by `offset`.
    [[nodiscard]] Polygon moved(Vec2 offset) const;
    /// Its mirror image about x = 0.
    [[nodiscard]] Polygon mirrored() const;
    /// The same polygon, turned about the origin. Corners are rounded, so turn the original each time, not the result.
    [[nodiscard]] Polygon rotated(Fixed angle) const;

    friend bool operator==(const Polygon&, const Polygon&) = default;

    /// See `HasStoredForm`.
    [[nodiscard]] StoredPolygon to_stored(const Content& content) const;
    static Result<Polygon> from_stored(const StoredPolygon& stored, const Content& content);

private:
    friend class Shape;
    [[nodiscard]] static Polygon hull(std::span<const Vec2> cloud);
    [[nodiscard]] static Result<Polygon> restored(std::span<const Vec2> outline);

    std::array<Vec2, max_points> points_{};
    Ranged<1, max_points> count_;
    friend REPRISE_FIELDS(Polygon, points_, count_);
};

/// One of the types that convert to a `Shape`.
template <class T>
concept BasicShape = std::derived_from<T, Box> || std::derived_from<T, Circle> || std::derived_from<T, Segment> ||
    std::derived_from<T, Capsule> || std::derived_from<T, RotatedBox> || std::derived_from<T, Polygon>;

/// Any shape, as plain data. Each is a few points with a radius round them.
class Shape {
public:
    /// A box of size zero at the origin.
    constexpr Shape() = default;

    /// Holds `shape`. A `RotatedBox` becomes a polygon, or a box if it is upright.
    // As a template it takes no braced list, so `overlaps({min, max}, box)` still means a box.
    template <BasicShape T>
    constexpr Shape(const T& shape) { // NOLINT(google-explicit-constructor)
        hold(shape);
    }

    /// What it holds.
    [[nodiscard]] constexpr ShapeKind kind() const { return kind_; }
    /// A box's `min` and `max`, a circle's centre, the ends of a segment or a capsule, or a polygon's corners.
    [[nodiscard]] constexpr std::span<const Vec2> points() const {
        return {points_.data(), static_cast<std::size_t>(count_)};
    }
    /// Of a circle or a capsule; otherwise 0.
    [[nodiscard]] constexpr Fixed radius() const { return radius_; }
    /// Whether it is an inside-out box or has a negative radius.
    [[nodiscard]] constexpr bool empty() const {
        return kind_ == ShapeKind::box ? Box{points_[0], points_[1]}.empty() : radius_ < 0;
    }

    /// Calls `function` with the `Box`, `Circle`, `Segment`, `Capsule` or `Polygon` that it holds.
    template <class Function>
    constexpr auto visit(const Function& function) const {
        const Vec2 first = points_[0];
        const Vec2 second = points_[1];
        switch (kind_) {
        case ShapeKind::box: return function(Box{first, second});
        case ShapeKind::circle: return function(Circle{first, radius_});
        case ShapeKind::segment: return function(Segment{first, second});
        case ShapeKind::capsule: return function(Capsule{first, second, radius_});
        default: return function(polygon());
        }
    }

    /// The same shape, moved by `offset`.
    [[nodiscard]] Shape moved(Vec2 offset) const;
    /// Its mirror image about x = 0.
    [[nodiscard]] Shape mirrored() const;
    /// The same shape, turned by `angle` radians about the origin. A box becomes a polygon unless it stays upright.
    [[nodiscard]] Shape rotated(Fixed angle) const;

    friend bool operator==(const Shape&, const Shape&) = default;

    /// The shape with this `kind`, `points` and `radius`. Fails if they do not fit together.
    [[nodiscard]] static Result<Shape> from(const StoredShape& parts);

    /// See `HasStoredForm`.
    [[nodiscard]] StoredShape to_stored(const Content& content) const;
    static Result<Shape> from_stored(const StoredShape& stored, const Content& content);

private:
    [[nodiscard]] constexpr Polygon polygon() const {
        Polygon held;
        held.points_ = points_;
        held.count_ = count_;
        return held;
    }
    constexpr void hold(ShapeKind kind, Vec2 first, Vec2 second, Fixed radius) {
        kind_ = kind;
        points_[0] = first;
        points_[1] = second;
        radius_ = radius;
    }
    constexpr void hold(const Box& box) { hold(ShapeKind::box, box.min, box.max, 0); }
    constexpr void hold(const Segment& segment) { hold(ShapeKind::segment, segment.from, segment.to, 0); }
    constexpr void hold(const Capsule& capsule) { hold(ShapeKind::capsule, capsule.from, capsule.to, capsule.radius); }
    constexpr void hold(const Circle& circle) {
        hold(ShapeKind::circle, circle.center, {}, circle.radius);
        count_ = 1;
    }
    constexpr void hold(const Polygon& corners) {
        kind_ = ShapeKind::polygon;
        points_ = corners.points_;
        count_ = corners.count_;
    }
    void hold(const RotatedBox& box);

    std::array<Vec2, Polygon::max_points> points_{};
    Fixed radius_;
    Ranged<1, Polygon::max_points> count_ = 2;
    ShapeKind kind_ = ShapeKind::box;
    friend REPRISE_FIELDS(Shape, points_, radius_, count_, kind_);
};

} // namespace reprise::space

namespace reprise::detail {

[[nodiscard]] space::Box shape_bounds(const space::Shape& shape);

/// Within a step, makes it a fault that the shape is empty. Elsewhere it does nothing.
#ifdef __GNUC__
[[gnu::cold]]
#endif
void report_inside_out(Vec2 low, Vec2 high);
#ifdef __GNUC__
[[gnu::cold]]
#endif
void report_negative_radius(Vec2 center, Fixed radius);

/// Whether the shape is not empty. If it is, this reports it.
constexpr bool is_sound(const space::Box& box) {
    if (!box.empty()) [[likely]]
        return true;
    if (!std::is_constant_evaluated())
        report_inside_out(box.min, box.max);
    return false;
}

inline bool is_sound(const space::Circle& circle) {
    if (!circle.empty()) [[likely]]
        return true;
    report_negative_radius(circle.center, circle.radius);
    return false;
}

inline bool is_sound(const space::Shape& shape) {
    const Vec2 first = shape.points()[0];
    return shape.kind() == space::ShapeKind::box ? is_sound(space::Box{first, shape.points()[1]})
                                                 : is_sound(space::Circle{first, shape.radius()});
}

} // namespace reprise::detail

namespace reprise::space {

/// The smallest box that holds the shape, cut off at the ends of `Fixed`'s range.
[[nodiscard]] Box bounds(const Circle& circle);
template <class T>
requires BasicShape<T> || std::same_as<T, Shape>
[[nodiscard]] Box bounds(const T& shape) {
    return detail::shape_bounds(shape);
}

/// The point of `box` that is nearest to `point`.
[[nodiscard]] Vec2 nearest_point(const Box& box, Vec2 point);

/// Fails for an inside-out box, a negative radius or size, or a polygon without area. Readers of content call this.
[[nodiscard]] Result<> reprise_validate(const Shape& shape);

} // namespace reprise::space

REPRISE_DETAIL_COMPILED_TYPE(reprise::space::Box);
REPRISE_DETAIL_COMPILED_TYPE(reprise::space::Circle);
REPRISE_DETAIL_COMPILED_TYPE(reprise::space::Segment);
REPRISE_DETAIL_COMPILED_TYPE(reprise::space::Capsule);
REPRISE_DETAIL_COMPILED_TYPE(reprise::space::RotatedBox);
REPRISE_DETAIL_COMPILED_TYPE(reprise::space::Polygon);
REPRISE_DETAIL_COMPILED_TYPE(reprise::space::Shape);
