// Synthesised sound effects.
#pragma once

#include <array>

#include "support/sdl.hpp"

namespace support {

/// A tone that slides from one pitch to another as it dies away.
struct Beep {
    float from_hertz = 440;
    float to_hertz = 440;
    float seconds = 0.1F;
    float noise = 0; ///< The share of hiss, from 0 to 1.
    float volume = 0.2F;
};

/// It is silent where there is no audio device. Make it after the `Window`, so that it is destroyed first.
class Speaker {
public:
    Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;
    ~Speaker();

    void play(const Beep& beep);

private:
    struct Voice {
        Beep beep;
        float progress = 1;
        float phase = 0;
    };
    [[nodiscard]] float next_sample();

    SDL_AudioDeviceID device_ = 0;
    std::array<Voice, 8> voices_;
    std::size_t played_ = 0;
    Uint32 hiss_ = 1;
};

} // namespace support
