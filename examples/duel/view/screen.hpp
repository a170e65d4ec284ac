// The screen's layout and colours. The view only reads the world, so it is free to use floats and clocks.
#pragma once

#include "rules/game.hpp"
#include "support/canvas.hpp"

namespace duel {

using support::Align;
using support::Canvas;
using support::Color;
using support::Point;

inline constexpr Point screen_size{960, 540};
inline constexpr float screen_middle = screen_size.x / 2;
inline constexpr float floor_line = 472;
/// Dots of the screen for one unit of the stage.
inline constexpr float zoom = 1.3F;

namespace colors {
inline constexpr Color ink{0x14111f};
inline constexpr Color paper{0xfff6e8};
inline constexpr Color gold{0xffd04d};
inline constexpr Color red{0xff4757};
inline constexpr Color green{0x5ee68a};
inline constexpr Color blue{0x6cc8ff};
inline constexpr std::array<Color, 2> players{Color{0xf2603d}, Color{0x2fb8e6}};
} // namespace colors

inline Point to_point(Vec2 vector) {
    return {static_cast<float>(vector.x.to_double()), static_cast<float>(vector.y.to_double())};
}

/// From the stage, where y points up, to the screen.
constexpr Point on_screen(Point point) {
    return {screen_middle + point.x * zoom, floor_line - point.y * zoom};
}

/// Text with a shadow.
inline void label(Canvas& canvas, Point at, std::string_view text, float dot, Color color, Align align = Align::left) {
    const float depth = std::ceil(dot / 2);
    canvas.text(at + Point{depth, depth}, text, dot, colors::ink.faded(color.opacity), align);
    canvas.text(at, text, dot, color, align);
}

} // namespace duel
