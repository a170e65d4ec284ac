#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <reprise/space/shapes.hpp>

// A slow and exact model of shapes, which shares neither arithmetic nor method with the library: it projects every
// point onto every axis, and measures from every point to every side, in schoolbook integers.
namespace exact_model {

/// A signed integer of up to 320 bits.
class Big {
public:
    Big(std::int64_t value = 0) : is_negative_(value < 0) { // NOLINT(google-explicit-constructor)
        for (auto rest = value < 0 ? 0 - std::uint64_t(value) : std::uint64_t(value); rest != 0; rest >>= 32)
            digits_[size_++] = std::uint32_t(rest);
    }

    [[nodiscard]] int sign() const { return size_ == 0 ? 0 : is_negative_ ? -1 : 1; }

    friend Big operator*(const Big& a, const Big& b) {
        Big product;
        for (int i = 0; i < a.size_; ++i) {
            std::uint64_t carry = 0;
            for (int j = 0; j < b.size_; ++j, carry >>= 32) {
                carry += std::uint64_t(a.digits_[i]) * b.digits_[j] + product.digits_[i + j];
                product.digits_[i + j] = std::uint32_t(carry);
            }
            product.digits_[i + b.size_] = std::uint32_t(carry);
        }
        return product.trimmed(a.size_ + b.size_, a.is_negative_ != b.is_negative_);
    }

    friend Big operator+(const Big& a, const Big& b) {
        int top = (a.size_ > b.size_ ? a.size_ : b.size_);
        const int size = top + 1;
        while (top > 0 && a.digits_[top] == b.digits_[top])
            --top;
        const Big& larger = a.digits_[top] >= b.digits_[top] ? a : b;
        const Big& smaller = &larger == &a ? b : a;
        const std::int64_t way = a.is_negative_ == b.is_negative_ ? 1 : -1;
        Big sum;
        std::int64_t carry = 0;
        for (int i = 0; i < size; ++i, carry >>= 32) {
            carry += larger.digits_[i] + way * smaller.digits_[i];
            sum.digits_[i] = std::uint32_t(carry);
        }
        return sum.trimmed(size, larger.is_negative_);
    }

    friend Big operator-(const Big& a, Big b) {
        b.is_negative_ = !b.is_negative_;
        return a + b;
    }
    friend bool operator<(const Big& a, const Big& b) { return (a - b).sign() < 0; }

private:
    Big trimmed(int size, bool is_negative) {
        for (size_ = size; size_ > 0 && digits_[size_ - 1] == 0;)
            --size_;
        is_negative_ = is_negative;
        return *this;
    }

    std::uint32_t digits_[11] = {}; // NOLINT(modernize-avoid-c-arrays): far faster without optimisation.
    int size_ = 0;
    bool is_negative_ = false;
};

struct Point {
    std::int64_t x = 0;
    std::int64_t y = 0;

    friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
};

inline Point steps_of(reprise::Vec2 v) {
    return {v.x.raw(), v.y.raw()};
}

inline Big inner(Point a, Point b) {
    return Big(a.x) * b.x + Big(a.y) * b.y;
}

/// The convex hull of some points, with a radius round it. `sides` has at least the sides of that hull.
struct Figure {
    std::vector<Point> points;
    std::vector<std::pair<Point, Point>> sides;
    std::int64_t radius = 0;

    /// All that `shape` covers on its way along `motion`.
    explicit Figure(const reprise::space::Shape& shape, reprise::Vec2 motion = {}) : radius(shape.radius().raw()) {
        for (const reprise::Vec2 point : shape.points())
            points.push_back(steps_of(point));
        if (shape.kind() == reprise::space::ShapeKind::box)
            points = {points[0], {points[1].x, points[0].y}, points[1], {points[0].x, points[1].y}};
        const std::size_t count = points.size();
        const Point way = steps_of(motion);
        for (std::size_t index = 0; index < count; ++index) {
            const Point from = points[index];
            const Point to = points[(index + 1) % count];
            sides.emplace_back(from, to);
            if (motion != reprise::Vec2{}) {
                sides.insert(sides.end(), {{from + way, to + way}, {from, from + way}});
                points.push_back(from + way);
            }
        }
    }
};

inline bool is_nearer(Point point, Point from, Point to, std::int64_t reach) {
    if (point.x + reach <= std::min(from.x, to.x) || point.x - reach >= std::max(from.x, to.x) ||
        point.y + reach <= std::min(from.y, to.y) || point.y - reach >= std::max(from.y, to.y))
        return false;
    const Point side = to - from;
    const Big along = inner(point - from, side);
    const Big squared = inner(side, side);
    if (along.sign() <= 0 || !(along < squared)) {
        const Point apart = point - (along.sign() <= 0 ? from : to);
        return inner(apart, apart) < Big(reach) * reach;
    }
    const Big across = inner(point - from, {side.y, -side.x});
    return across * across < Big(reach) * reach * squared;
}

/// Whether the shadows of the hulls on `axis` overlap by more than `depth`.
inline bool shadows_overlap(const Figure& a, const Figure& b, Point axis, std::int64_t depth) {
    const auto shadow = [&](const Figure& figure) {
        std::pair range(inner(figure.points[0], axis), inner(figure.points[0], axis));
        for (const Point point : figure.points) {
            const Big at = inner(point, axis);
            range = {std::min(range.first, at), std::max(range.second, at)};
        }
        return range;
    };
    const auto [a_low, a_high] = shadow(a);
    const auto [b_low, b_high] = shadow(b);
    const Big shared = std::min(a_high - b_low, b_high - a_low);
    return shared.sign() > 0 && Big(depth) * depth * inner(axis, axis) < shared * shared;
}

/// Whether the gap between the figures is less than `margin` steps. The gap of an overlap is minus its depth.
inline bool is_gap_below(const Figure& a, const Figure& b, std::int64_t margin) {
    const std::int64_t reach = a.radius + b.radius + margin;
    const std::int64_t depth = std::max<std::int64_t>(-reach, 0);
    bool hulls_overlap = shadows_overlap(a, b, {1, 0}, depth) && shadows_overlap(a, b, {0, 1}, depth);
    for (const Figure* figure : {&a, &b}) {
        for (const auto& [from, to] : figure->sides) {
            if (hulls_overlap && (from.x != to.x || from.y != to.y))
                hulls_overlap = shadows_overlap(a, b, {to.y - from.y, from.x - to.x}, depth);
            for (const Point point : (figure == &a ? b : a).points)
                if (reach > 0 && is_nearer(point, from, to, reach))
                    return true;
        }
    }
    return hulls_overlap;
}

} // namespace exact_model
