#include <reprise/core/math.hpp>

#include "gate/view/view.hpp"

namespace gate {
namespace {

constexpr std::uint32_t dead_zone = 9000;

/// In steps of 1/64, so that a trembling hand does not change the input on every tick.
Vec2 quantised(Point aim) {
    const auto steps = [](float value) { return round(Fixed::from_double(value) * 64) / 64; };
    const Point limited = aim * (1 / std::max(aim.length(), 1.0F));
    return {steps(limited.x), steps(-limited.y)};
}

} // namespace

Held read_keys(const support::Window& window, Point player) {
    Held held{.aim =
                  quantised((window.mouse() - player) * (1 / (Camera::pixels_per_metre * to_float(throwing_range))))};
    const auto bind = [&](input::Pad key, SDL_Scancode first, SDL_Scancode second) {
        if (window.held(first) || window.held(second))
            held.pad |= key;
    };
    bind(input::keys::up, SDL_SCANCODE_W, SDL_SCANCODE_UP);
    bind(input::keys::down, SDL_SCANCODE_S, SDL_SCANCODE_DOWN);
    bind(input::keys::left, SDL_SCANCODE_A, SDL_SCANCODE_LEFT);
    bind(input::keys::right, SDL_SCANCODE_D, SDL_SCANCODE_RIGHT);
    bind(possess_key, SDL_SCANCODE_E, SDL_SCANCODE_RETURN);
    bind(leap_key, SDL_SCANCODE_Q, SDL_SCANCODE_LSHIFT);
    if (window.held(SDL_SCANCODE_SPACE) || support::Window::mouse_held(SDL_BUTTON_LEFT))
        held.pad |= throw_key;
    if (support::Window::mouse_held(SDL_BUTTON_RIGHT))
        held.pad |= possess_key;
    return held;
}

Held read_gamepad(const support::Window& window) {
    SDL_GameController* gamepad = window.gamepad(0);
    const auto axis = [&](SDL_GameControllerAxis which) { return SDL_GameControllerGetAxis(gamepad, which); };
    Held held{input::from_analog(axis(SDL_CONTROLLER_AXIS_LEFTX), -axis(SDL_CONTROLLER_AXIS_LEFTY), dead_zone)};
    const Point stick{static_cast<float>(axis(SDL_CONTROLLER_AXIS_RIGHTX)),
                      static_cast<float>(axis(SDL_CONTROLLER_AXIS_RIGHTY))};
    if (stick.length() > dead_zone)
        held.aim = quantised(stick * (1.0F / 32768));
    if (SDL_GameControllerGetButton(gamepad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER) != 0)
        held.pad |= possess_key;
    if (SDL_GameControllerGetButton(gamepad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) != 0)
        held.pad |= throw_key;
    if (SDL_GameControllerGetButton(gamepad, SDL_CONTROLLER_BUTTON_A) != 0)
        held.pad |= leap_key;
    return held;
}

} // namespace gate
