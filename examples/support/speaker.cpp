#include "support/speaker.hpp"

#include <algorithm>
#include <cmath>

namespace support {

constexpr int sample_rate = 44100;

Speaker::Speaker() {
    SDL_AudioSpec wanted{};
    wanted.freq = sample_rate;
    wanted.format = AUDIO_F32SYS;
    wanted.channels = 1;
    wanted.samples = 512;
    wanted.userdata = this;
    wanted.callback = [](void* speaker, Uint8* stream, int bytes) {
        std::generate_n(reinterpret_cast<float*>(stream), static_cast<std::size_t>(bytes) / sizeof(float),
                        [&] { return static_cast<Speaker*>(speaker)->next_sample(); });
    };
    // Where there is no device, ALSA would answer an attempt to open one with a page of errors.
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 && SDL_GetNumAudioDevices(0) != 0)
        device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
    if (device_ != 0)
        SDL_PauseAudioDevice(device_, 0);
}

Speaker::~Speaker() {
    if (device_ != 0)
        SDL_CloseAudioDevice(device_);
}

void Speaker::play(const Beep& beep) {
    if (device_ == 0)
        return;
    SDL_LockAudioDevice(device_);
    voices_[played_++ % voices_.size()] = {beep, 0, 0};
    SDL_UnlockAudioDevice(device_);
}

float Speaker::next_sample() {
    hiss_ = hiss_ * 1664525U + 1013904223U;
    const float hiss = static_cast<float>(hiss_ >> 16) / 32768 - 1;
    float sum = 0;
    for (Voice& voice : voices_) {
        if (voice.progress >= 1)
            continue;
        const Beep& beep = voice.beep;
        const float hertz = std::lerp(beep.from_hertz, beep.to_hertz, voice.progress);
        voice.phase = std::fmod(voice.phase + hertz / sample_rate, 1.0F);
        const float triangle = 4 * std::abs(voice.phase - 0.5F) - 1;
        const float left = 1 - voice.progress;
        sum += std::lerp(triangle, hiss, beep.noise) * beep.volume * left * left;
        voice.progress += 1 / (beep.seconds * sample_rate);
    }
    return std::clamp(sum, -1.0F, 1.0F);
}

} // namespace support
