// The window's loop, and its devices.
#include "play.hpp"

#include "scene.hpp"
#include "support/window.hpp"

namespace arena {
namespace {

using support::Window;

Vec2 direction(const Window& window, SDL_Scancode up, SDL_Scancode left, SDL_Scancode down, SDL_Scancode right) {
    const auto axis = [&](SDL_Scancode less, SDL_Scancode more) {
        return (window.held(more) ? 1 : 0) - (window.held(less) ? 1 : 0);
    };
    return {axis(left, right), axis(down, up)};
}

/// The first player with keys also has the mouse.
Controls read_keys_and_mouse(const Window& window, const World& world, int player) {
    support::Point aim;
    for (const auto [entity, fighter, body] : world.group<Fighter, Body>())
        if (fighter.player == player)
            aim = window.mouse() - project(body.position);
    return {.move = direction(window, SDL_SCANCODE_W, SDL_SCANCODE_A, SDL_SCANCODE_S, SDL_SCANCODE_D),
            .aim = {static_cast<int>(aim.x), -static_cast<int>(aim.y)},
            .fire = window.held(SDL_SCANCODE_SPACE) || Window::mouse_held(SDL_BUTTON_LEFT),
            .dash = window.held(SDL_SCANCODE_LSHIFT) || Window::mouse_held(SDL_BUTTON_RIGHT)};
}

Controls read_arrows(const Window& window) {
    return {.move = direction(window, SDL_SCANCODE_UP, SDL_SCANCODE_LEFT, SDL_SCANCODE_DOWN, SDL_SCANCODE_RIGHT),
            .fire = window.held(SDL_SCANCODE_RETURN),
            .dash = window.held(SDL_SCANCODE_RSHIFT)};
}

Controls read_gamepad(SDL_GameController* pad) {
    // Coarse steps, so that a resting thumb holds the same on each tick and is predicted well.
    const auto axis = [&](SDL_GameControllerAxis which) {
        return Fixed::ratio(SDL_GameControllerGetAxis(pad, which) / 3640, 9);
    };
    const auto stick = [&](SDL_GameControllerAxis x, SDL_GameControllerAxis y) {
        const Vec2 tilt{axis(x), -axis(y)};
        return length(tilt) > 0.25_fx ? tilt : Vec2{};
    };
    return {.move = stick(SDL_CONTROLLER_AXIS_LEFTX, SDL_CONTROLLER_AXIS_LEFTY),
            .aim = stick(SDL_CONTROLLER_AXIS_RIGHTX, SDL_CONTROLLER_AXIS_RIGHTY),
            .fire = SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER) != 0,
            .dash = SDL_GameControllerGetButton(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER) != 0};
}

void read_devices(const Window& window, harness::Match& match) {
    std::size_t pads = 0;
    bool has_mouse = true;
    for (int player = 0; player < match.world().players(); ++player) {
        auto& held = match.input().held<Controls>(player);
        if (match.source(player) == harness::Source::pad)
            held = read_gamepad(window.gamepad(pads++));
        else if (match.source(player) == harness::Source::keys)
            held = std::exchange(has_mouse, false) ? read_keys_and_mouse(window, match.world(), player)
                                                   : read_arrows(window);
    }
}

} // namespace

Result<> play(harness::Match& match) {
    const auto opened = Window::open("Arena", screen);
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

} // namespace arena
