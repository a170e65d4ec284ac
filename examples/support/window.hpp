// A resizable window with a fixed-step loop, the keyboard, the mouse and gamepads.
#pragma once

#include <functional>
#include <memory>

#include <reprise/core/diagnostics.hpp>

#include "support/canvas.hpp"

namespace support {

class Window {
public:
    /// Drawing and the mouse use coordinates from 0 to `size`, however large the window is made.
    [[nodiscard]] static reprise::Result<std::unique_ptr<Window>> open(const char* title, Point size);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Calls `step` 60 times a second whatever the display's rate, and `draw` after each batch of steps. It ends when
    /// the window is closed, on Escape, after `close`, or when a step fails.
    reprise::Result<> run(const std::function<reprise::Result<>()>& step, const std::function<void(Canvas&)>& draw);
    void close() { closed_ = true; }
    /// Undoes `close`, so that `run` can show another screen.
    void reopen() { closed_ = false; }

    /// Whether the key went down since the last step.
    [[nodiscard]] bool pressed(SDL_Scancode key) const;
    /// Whether it is down, or was tapped since the last step.
    [[nodiscard]] bool held(SDL_Scancode key) const;

    [[nodiscard]] Point mouse() const { return mouse_; }
    /// Whether a button such as `SDL_BUTTON_LEFT` is down, or was clicked since the last step.
    [[nodiscard]] static bool mouse_held(int button);

    /// The gamepad in that slot, or null, for which SDL reads every button and axis as 0. One that is plugged in takes
    /// the first free slot, and keeps it until it is unplugged.
    [[nodiscard]] SDL_GameController* gamepad(std::size_t slot) const {
        return slot < gamepads_.size() ? gamepads_[slot] : nullptr;
    }

    [[nodiscard]] SDL_Renderer* renderer() const { return renderer_; }

private:
    Window() = default;
    void poll();
    void plug_in(int device);
    void unplug(SDL_JoystickID id);

    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
    std::vector<SDL_GameController*> gamepads_;
    std::vector<SDL_Scancode> pressed_;
    Point mouse_;
    bool closed_ = false;
};

} // namespace support
