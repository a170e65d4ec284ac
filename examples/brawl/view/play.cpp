// The window's loop, and its devices.
#include "play.hpp"

#include "scene.hpp"
#include "support/window.hpp"

namespace brawl {
namespace {

using support::Window;

struct KeyLayout {
    SDL_Scancode up, left, down, right, gently;
    std::array<SDL_Scancode, 4> buttons; ///< In the order of their bits.
};

constexpr std::array<KeyLayout, 2> layouts{
    {{SDL_SCANCODE_W,
      SDL_SCANCODE_A,
      SDL_SCANCODE_S,
      SDL_SCANCODE_D,
      SDL_SCANCODE_LSHIFT,
      {SDL_SCANCODE_F, SDL_SCANCODE_G, SDL_SCANCODE_SPACE, SDL_SCANCODE_H}},
     {SDL_SCANCODE_UP,
      SDL_SCANCODE_LEFT,
      SDL_SCANCODE_DOWN,
      SDL_SCANCODE_RIGHT,
      SDL_SCANCODE_RSHIFT,
      {SDL_SCANCODE_COMMA, SDL_SCANCODE_PERIOD, SDL_SCANCODE_M, SDL_SCANCODE_SLASH}}}};

Controls read_keys(const Window& window, const KeyLayout& layout) {
    const auto axis = [&](SDL_Scancode less, SDL_Scancode more) {
        return (window.held(more) ? 1 : 0) - (window.held(less) ? 1 : 0);
    };
    Controls held{Vec2{axis(layout.left, layout.right), axis(layout.down, layout.up)} *
                  (window.held(layout.gently) ? 0.5_fx : 1_fx)};
    for (std::size_t index = 0; index < layout.buttons.size(); ++index)
        if (window.held(layout.buttons[index]))
            held.pad |= input::button(index);
    return held;
}

Controls read_gamepad(SDL_GameController* pad) {
    // Coarse steps, so that a resting thumb holds the same on each tick and is predicted well.
    const auto axis = [&](SDL_GameControllerAxis which) {
        return Fixed::ratio(SDL_GameControllerGetAxis(pad, which) / 3200, 10);
    };
    const auto button = [&](SDL_GameControllerButton which, input::Pad meaning) {
        return SDL_GameControllerGetButton(pad, which) != 0 ? meaning : input::Pad{};
    };
    return {{axis(SDL_CONTROLLER_AXIS_LEFTX), -axis(SDL_CONTROLLER_AXIS_LEFTY)},
            button(SDL_CONTROLLER_BUTTON_A, buttons::attack) | button(SDL_CONTROLLER_BUTTON_B, buttons::special) |
                button(SDL_CONTROLLER_BUTTON_X, buttons::jump) | button(SDL_CONTROLLER_BUTTON_Y, buttons::jump) |
                button(SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, buttons::shield)};
}

void read_devices(const Window& window, harness::Match& match) {
    std::size_t pads = 0;
    std::size_t keyboards = 0;
    for (int player = 0; player < match.world().players(); ++player) {
        if (match.source(player) == harness::Source::pad)
            match.input().held<Controls>(player) = read_gamepad(window.gamepad(pads++));
        else if (match.source(player) == harness::Source::keys)
            match.input().held<Controls>(player) = read_keys(window, layouts[keyboards++ % layouts.size()]);
    }
}

} // namespace

Result<> play(harness::Match& match) {
    const auto opened = Window::open("Brawl", screen);
    REPRISE_TRY(opened);
    Window& window = **opened;
    Scene scene;
    const auto step = [&]() -> Result<> {
        read_devices(window, match);
        REPRISE_TRY(match.step());
        scene.update(match.world());
        if (match.over())
            window.close();
        return {};
    };
    return window.run(step, [&](support::Canvas& canvas) { scene.draw(canvas, match.world()); });
}

} // namespace brawl
