#include "support/canvas.hpp"

#include <algorithm>
#include <array>
#include <numbers>

namespace support {
namespace {

constexpr float half_turn = std::numbers::pi_v<float>;

SDL_Color to_sdl(Color color) {
    return {static_cast<Uint8>(color.rgb >> 16), static_cast<Uint8>(color.rgb >> 8), static_cast<Uint8>(color.rgb),
            static_cast<Uint8>(std::clamp(color.opacity, 0.0F, 1.0F) * 255)};
}

Point unit(Point point) {
    return point * (1 / std::max(point.length(), 1e-6F));
}

} // namespace

Color mix(Color from, Color to, float share) {
    Color mixed{0, std::lerp(from.opacity, to.opacity, share)};
    for (const unsigned shift : {0U, 8U, 16U}) {
        const auto channel = [&](Color color) { return static_cast<float>(color.rgb >> shift & 255U); };
        mixed.rgb |= static_cast<std::uint32_t>(std::lerp(channel(from), channel(to), share)) << shift;
    }
    return mixed;
}

SDL_Vertex Canvas::vertex(Point point, Color color) const {
    return {{origin_.x + point.x, origin_.y + point.y}, to_sdl(color), {}};
}

void Canvas::rectangle(Point corner, Point size, Color color) {
    const SDL_Color ink = to_sdl(color);
    const SDL_FRect area{origin_.x + corner.x, origin_.y + corner.y, size.x, size.y};
    SDL_SetRenderDrawColor(renderer_, ink.r, ink.g, ink.b, ink.a);
    SDL_RenderFillRectF(renderer_, &area);
}

void Canvas::outline(Point corner, Point size, Color color, float thickness) {
    rectangle(corner, {size.x, thickness}, color);
    rectangle(corner, {thickness, size.y}, color);
    rectangle(corner + Point{0, size.y - thickness}, {size.x, thickness}, color);
    rectangle(corner + Point{size.x - thickness, 0}, {thickness, size.y}, color);
}

void Canvas::gradient(Point corner, Point size, Color top, Color bottom) {
    const std::array corners{vertex(corner, top), vertex(corner + Point{size.x, 0}, top), vertex(corner + size, bottom),
                             vertex(corner + Point{0, size.y}, bottom)};
    constexpr std::array triangles{0, 1, 2, 0, 2, 3};
    SDL_RenderGeometry(renderer_, nullptr, corners.data(), 4, triangles.data(), 6);
}

// A fan of triangles, and around it a strip that fades out, which smooths the edge.
void Canvas::polygon(std::span<const Point> corners, Color color) {
    const int count = static_cast<int>(corners.size());
    const auto corner = [&](int index) { return corners[(index + count) % count]; };
    float area = 0;
    for (int index = 0; index < count; ++index)
        area += corner(index).x * corner(index + 1).y - corner(index + 1).x * corner(index).y;

    vertices_.clear();
    indices_.clear();
    for (int index = 0; index < count; ++index) {
        const Point along = unit(unit(corner(index) - corner(index - 1)) + unit(corner(index + 1) - corner(index)));
        const Point outward = Point{along.y, -along.x} * (area > 0 ? 0.6F : -0.6F);
        vertices_.push_back(vertex(corner(index) - outward, color));
        vertices_.push_back(vertex(corner(index) + outward, color.faded(0)));
        const int here = 2 * index;
        const int next = 2 * ((index + 1) % count);
        indices_.insert(indices_.end(), {here, here + 1, next + 1, here, next + 1, next});
        if (here != 0 && next != 0)
            indices_.insert(indices_.end(), {0, here, next});
    }
    SDL_RenderGeometry(renderer_, nullptr, vertices_.data(), 2 * count, indices_.data(),
                       static_cast<int>(indices_.size()));
}

void Canvas::ellipse(Point center, Point radii, Color color) {
    std::array<Point, 72> rim;
    const std::size_t count = std::max(radii.x, radii.y) > 40 ? rim.size() : rim.size() / 3;
    for (std::size_t index = 0; index < count; ++index) {
        const Point direction = heading(2 * half_turn * static_cast<float>(index) / static_cast<float>(count));
        rim[index] = center + Point{direction.x * radii.x, direction.y * radii.y};
    }
    polygon({rim.data(), count}, color);
}

void Canvas::capsule(Point from, float from_radius, Point to, float to_radius, Color color) {
    constexpr std::size_t per_end = 8;
    std::array<Point, 2 * per_end> rim;
    const float side = std::atan2(to.y - from.y, to.x - from.x) + half_turn / 2;
    for (std::size_t index = 0; index < per_end; ++index) {
        const Point direction = heading(side + half_turn * static_cast<float>(index) / (per_end - 1));
        rim[index] = from + direction * from_radius;
        rim[per_end + index] = to - direction * to_radius;
    }
    polygon(rim, color);
}

} // namespace support
