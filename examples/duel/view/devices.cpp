#include "view/devices.hpp"

#include <array>

namespace duel {
namespace devices {

using reprise::harness::Source;
using reprise::input::Pad;
namespace keys = reprise::input::keys;

struct Binding {
    Pad key;
    std::array<SDL_Scancode, 3> scancodes; ///< Player 1's, and two for player 2.
    SDL_GameControllerButton button;
};

constexpr std::array bindings{
    Binding{keys::up, {SDL_SCANCODE_W, SDL_SCANCODE_UP}, SDL_CONTROLLER_BUTTON_DPAD_UP},
    Binding{keys::down, {SDL_SCANCODE_S, SDL_SCANCODE_DOWN}, SDL_CONTROLLER_BUTTON_DPAD_DOWN},
    Binding{keys::left, {SDL_SCANCODE_A, SDL_SCANCODE_LEFT}, SDL_CONTROLLER_BUTTON_DPAD_LEFT},
    Binding{keys::right, {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT}, SDL_CONTROLLER_BUTTON_DPAD_RIGHT},
    Binding{keys::lp, {SDL_SCANCODE_U, SDL_SCANCODE_KP_4, SDL_SCANCODE_8}, SDL_CONTROLLER_BUTTON_X},
    Binding{keys::mp, {SDL_SCANCODE_I, SDL_SCANCODE_KP_5, SDL_SCANCODE_9}, SDL_CONTROLLER_BUTTON_Y},
    Binding{keys::hp, {SDL_SCANCODE_O, SDL_SCANCODE_KP_6, SDL_SCANCODE_0}, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER},
    Binding{keys::lk, {SDL_SCANCODE_J, SDL_SCANCODE_KP_1, SDL_SCANCODE_COMMA}, SDL_CONTROLLER_BUTTON_A},
    Binding{keys::mk, {SDL_SCANCODE_K, SDL_SCANCODE_KP_2, SDL_SCANCODE_PERIOD}, SDL_CONTROLLER_BUTTON_B},
    Binding{keys::hk, {SDL_SCANCODE_L, SDL_SCANCODE_KP_3, SDL_SCANCODE_SLASH}, SDL_CONTROLLER_BUTTON_LEFTSHOULDER},
};

Pad keyboard(const support::Window& window, std::size_t first, std::size_t last) {
    Pad pad;
    for (const Binding& binding : bindings)
        for (std::size_t index = first; index <= last; ++index)
            if (binding.scancodes[index] != SDL_SCANCODE_UNKNOWN && window.held(binding.scancodes[index]))
                pad |= binding.key;
    return pad;
}

Pad gamepad(SDL_GameController* device) {
    constexpr int dead_zone = 14000;
    if (device == nullptr)
        return {};
    const auto axis = [&](SDL_GameControllerAxis which) { return int{SDL_GameControllerGetAxis(device, which)}; };
    Pad pad = reprise::input::from_analog(axis(SDL_CONTROLLER_AXIS_LEFTX), -axis(SDL_CONTROLLER_AXIS_LEFTY), dead_zone);
    for (const Binding& binding : bindings)
        if (SDL_GameControllerGetButton(device, binding.button) != 0)
            pad |= binding.key;
    return axis(SDL_CONTROLLER_AXIS_TRIGGERRIGHT) > dead_zone ? pad | keys::hk : pad;
}

} // namespace devices

reprise::input::Pad read_pad(const support::Window& window, const reprise::harness::Match& match, int player) {
    using namespace devices;
    const Source own = match.source(player);
    const Source other = match.source(1 - player);
    if (own != Source::keys && own != Source::pad)
        return {};
    // Gamepads go to `pad` players first, and then to those on the keys.
    const bool goes_second = own == other ? player == 1 : other == Source::pad;
    const Pad pad = gamepad(window.gamepad(goes_second ? 1 : 0));
    if (own == Source::pad)
        return pad;
    const bool shares_keys = other == Source::keys;
    return pad | keyboard(window, shares_keys && player == 1 ? 1 : 0, shares_keys && player == 0 ? 0 : 2);
}

} // namespace duel
