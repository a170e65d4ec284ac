// Gate's window. It only reads the world.
#pragma once

#include <reprise/harness.hpp>

#include "gate/rules/state.hpp"
#include "support/window.hpp"

namespace gate {

using support::Canvas;
using support::Color;
using support::Point;

inline constexpr Point screen{1152, 720};

inline float to_float(Fixed value) {
    return static_cast<float>(value.to_double());
}

namespace palette {
inline constexpr Color night{0x0d1119}, text{0xe6e9f0}, faint{0x8d97ab};
inline constexpr Color player{0x5fe0c5}, sentry{0x7fa8ff}, hound{0xd99af0};
inline constexpr Color lantern{0xffd777}, alarm{0xff6257};
} // namespace palette

struct Camera {
    static constexpr float pixels_per_metre = 36;
    Vec2 center;

    [[nodiscard]] Point project(Vec2 place) const {
        return screen * 0.5F + Point{to_float(place.x - center.x), to_float(center.y - place.y)} * pixels_per_metre;
    }
    /// The visible area, widened by a margin on each side.
    [[nodiscard]] space::Box area(Fixed margin) const {
        const Point half = screen * (0.5F / pixels_per_metre);
        return space::Box::around(center, {Fixed::from_double(half.x) + margin, Fixed::from_double(half.y) + margin});
    }
};

/// The body that the player drives, or would.
inline const Body& player_body(const World& world) {
    const auto& attempt = world.resource<Attempt>();
    return *world.find<Body>(attempt.possessed ? attempt.possessed : attempt.intruder);
}

/// The keyboard and the mouse, which aims from `player` on the screen.
[[nodiscard]] Held read_keys(const support::Window& window, Point player);
[[nodiscard]] Held read_gamepad(const support::Window& window);

void draw_scene(SDL_Renderer* renderer, const World& world, const Camera& camera, Vec2 aim);
void draw_hud(Canvas& canvas, const World& world, const Camera& camera, bool has_gamepad);

/// What the studio's debugger draws.
[[nodiscard]] std::vector<harness::DebugShape> debug_shapes(const World& world);

[[nodiscard]] Result<> play(harness::Match& match);

} // namespace gate
