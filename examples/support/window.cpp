#include "support/window.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

namespace support {
namespace {

/// The buttons that went down since the last step. Like SDL's own state of the mouse, it belongs to no window.
Uint32 clicked = 0;

} // namespace

reprise::Result<std::unique_ptr<Window>> Window::open(const char* title, Point size) {
    std::unique_ptr<Window> made(new Window);
    const int width = static_cast<int>(size.x);
    const int height = static_cast<int>(size.y);
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) == 0)
        made->window_ = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                         SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (made->window_ != nullptr)
        made->renderer_ = SDL_CreateRenderer(made->window_, -1, SDL_RENDERER_PRESENTVSYNC);
    if (made->renderer_ == nullptr)
        return reprise::fail(std::string("cannot open a window: ") + SDL_GetError() + "; --headless needs none");
    SDL_RenderSetLogicalSize(made->renderer_, width, height);
    SDL_SetRenderDrawBlendMode(made->renderer_, SDL_BLENDMODE_BLEND);
    SDL_StopTextInput();                        // Or a held key may bring up an input method.
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // If this fails, the keyboard still works.
    return made;
}

Window::~Window() {
    if (renderer_ != nullptr)
        SDL_DestroyRenderer(renderer_);
    if (window_ != nullptr)
        SDL_DestroyWindow(window_);
    SDL_Quit();
}

reprise::Result<> Window::run(const std::function<reprise::Result<>()>& step,
                              const std::function<void(Canvas&)>& draw) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::nanoseconds period(1'000'000'000 / 60);
    Canvas canvas(renderer_);
    for (Clock::time_point due = Clock::now(); !closed_;) {
        std::this_thread::sleep_until(due);
        poll();
        const Clock::time_point now = Clock::now();
        due = std::max<Clock::time_point>(due, now - 6 * period); // After a stall it does not race to catch up.
        for (; due <= now && !closed_; due += period) {
            if (reprise::Result<> stepped = step(); !stepped)
                return stepped;
            pressed_.clear();
            clicked = 0;
        }
        SDL_SetRenderDrawColor(renderer_, 0, 0, 0, 255);
        SDL_RenderClear(renderer_);
        draw(canvas);
        SDL_RenderPresent(renderer_);
    }
    return {};
}

bool Window::pressed(SDL_Scancode key) const {
    return std::find(pressed_.begin(), pressed_.end(), key) != pressed_.end();
}

bool Window::held(SDL_Scancode key) const {
    return SDL_GetKeyboardState(nullptr)[key] != 0 || pressed(key);
}

bool Window::mouse_held(int button) {
    return ((SDL_GetMouseState(nullptr, nullptr) | clicked) & SDL_BUTTON(button)) != 0;
}

void Window::poll() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
        switch (event.type) {
        case SDL_QUIT: close(); break;
        case SDL_KEYDOWN:
            if (event.key.repeat == 0)
                pressed_.push_back(event.key.keysym.scancode);
            break;
        case SDL_MOUSEBUTTONDOWN: clicked |= SDL_BUTTON(event.button.button); break;
        case SDL_MOUSEMOTION: mouse_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)}; break;
        case SDL_CONTROLLERDEVICEADDED: plug_in(event.cdevice.which); break;
        case SDL_CONTROLLERDEVICEREMOVED: unplug(event.cdevice.which); break;
        default: break;
        }
    }
    if (pressed(SDL_SCANCODE_ESCAPE))
        close();
}

void Window::plug_in(int device) {
    SDL_GameController* gamepad = SDL_GameControllerOpen(device);
    if (gamepad == nullptr || std::find(gamepads_.begin(), gamepads_.end(), gamepad) != gamepads_.end())
        return;
    if (const auto free = std::find(gamepads_.begin(), gamepads_.end(), nullptr); free != gamepads_.end())
        *free = gamepad;
    else
        gamepads_.push_back(gamepad);
}

void Window::unplug(SDL_JoystickID id) {
    for (SDL_GameController*& gamepad : gamepads_) {
        if (gamepad != nullptr && gamepad == SDL_GameControllerFromInstanceID(id)) {
            SDL_GameControllerClose(gamepad);
            gamepad = nullptr;
        }
    }
}

} // namespace support
