// Plain shapes with smooth edges, and text, on an SDL renderer.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "support/sdl.hpp"

namespace support {

/// A place on the canvas; y points down.
struct Point {
    float x = 0;
    float y = 0;

    friend constexpr Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Point operator*(Point point, float scale) { return {point.x * scale, point.y * scale}; }
    [[nodiscard]] float length() const { return std::hypot(x, y); }
};

constexpr Point mix(Point from, Point to, float share) {
    return from + (to - from) * share;
}

/// The point at distance 1 and `angle` radians from +x.
inline Point heading(float angle) {
    return {std::cos(angle), std::sin(angle)};
}

struct Color {
    std::uint32_t rgb = 0; ///< As 0xRRGGBB.
    float opacity = 1;

    [[nodiscard]] constexpr Color faded(float share) const { return {rgb, opacity * share}; }
};

[[nodiscard]] Color mix(Color from, Color to, float share);

enum class Align : std::uint8_t { left, center, right };

class Canvas {
public:
    explicit Canvas(SDL_Renderer* renderer) : renderer_(renderer) {}

    /// Shifts all that is drawn from now on, as for a camera or a shake.
    void set_origin(Point origin) { origin_ = origin; }

    void rectangle(Point corner, Point size, Color color);
    void outline(Point corner, Point size, Color color, float thickness = 1);
    void gradient(Point corner, Point size, Color top, Color bottom);
    /// Precondition: it is convex.
    void polygon(std::span<const Point> corners, Color color);
    void polygon(std::initializer_list<Point> corners, Color color) {
        polygon({corners.begin(), corners.size()}, color);
    }
    void circle(Point center, float radius, Color color) { ellipse(center, {radius, radius}, color); }
    void ellipse(Point center, Point radii, Color color);
    /// A line with round ends, which may taper.
    void capsule(Point from, float from_radius, Point to, float to_radius, Color color);
    void line(Point from, Point to, float width, Color color) { capsule(from, width / 2, to, width / 2, color); }

    /// One line of capitals, digits and punctuation, whose top is at `at.y`. A character takes 6 by 7 dots of side
    /// `dot`.
    void text(Point at, std::string_view text, float dot, Color color, Align align = Align::left);

private:
    [[nodiscard]] SDL_Vertex vertex(Point point, Color color) const;

    SDL_Renderer* renderer_;
    Point origin_;
    std::vector<SDL_Vertex> vertices_;
    std::vector<int> indices_;
};

} // namespace support
