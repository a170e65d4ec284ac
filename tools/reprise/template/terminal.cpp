#include "terminal.hpp"

#include <algorithm>
#include <cctype>
#include <chrono>
#include <iostream>
#include <thread>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <conio.h>
#include <windows.h>
#else
#include <termios.h>
#include <unistd.h>
#endif

namespace {

constexpr char control_c = 3;

/// While it exists, keys arrive at once and unseen, and the output may hold escape sequences.
class Terminal {
public:
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;

#ifdef _WIN32
    Terminal() {
        GetConsoleMode(output_, &before_);
        SetConsoleMode(output_, before_ | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    ~Terminal() {
        SetConsoleMode(output_, before_);
    }

    /// The next key, or 0.
    static char read_key() {
        const int key = _kbhit() != 0 ? _getch() : 0;
        return key == 0xE0 ? arrow(_getch(), "HKPM") : static_cast<char>(std::tolower(key));
    }

private:
    HANDLE output_ = GetStdHandle(STD_OUTPUT_HANDLE);
    DWORD before_ = 0;
#else
    Terminal() {
        tcgetattr(STDIN_FILENO, &before_);
        termios raw = before_;
        raw.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
        raw.c_cc[VMIN] = 0;
        raw.c_cc[VTIME] = 0;
        tcsetattr(STDIN_FILENO, TCSANOW, &raw);
    }
    ~Terminal() {
        tcsetattr(STDIN_FILENO, TCSAFLUSH, &before_);
    }

    /// The next key, or 0.
    static char read_key() {
        const int key = read_byte();
        return key == '\033' && read_byte() != 0 ? arrow(read_byte(), "ADBC") : static_cast<char>(std::tolower(key));
    }

private:
    static int read_byte() {
        unsigned char byte = 0;
        return read(STDIN_FILENO, &byte, 1) == 1 ? byte : 0;
    }

    termios before_{};
#endif

    /// `codes` are those of up, left, down and right.
    static char arrow(int code, std::string_view codes) {
        const std::size_t index = codes.find(static_cast<char>(code));
        return index == std::string_view::npos ? '\0' : "wasd"[index];
    }
};

/// Writes over the last picture, since clearing the screen first would flicker.
void show(const std::string& picture) {
    std::string screen = "\033[H";
    for (const char letter : picture)
        screen += letter == '\n' ? std::string("\033[K\n") : std::string(1, letter);
    std::cout << screen + "\033[K\nArrows or WASD steer, X stops, Q quits.\033[K\n\033[J" << std::flush;
}

} // namespace

reprise::Result<> play_in_terminal(reprise::harness::Match& match, const Press& press, const Draw& draw) {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::nanoseconds tick_length(1'000'000'000 / 60);
    const Terminal terminal;
    std::string shown;
    for (Clock::time_point due = Clock::now(); !match.over();) {
        for (char key = Terminal::read_key(); key != 0; key = Terminal::read_key()) {
            if (key == 'q' || key == control_c)
                return {};
            for (int player = 0; player < match.world().players(); ++player)
                if (match.source(player) == reprise::harness::Source::keys)
                    press(key, player, match.input());
        }
        REPRISE_TRY(match.step());
        if (const std::string picture = draw(match.world()); picture != shown)
            show(shown = picture);
        // After a long stall it goes on from there, rather than racing to catch up.
        due = std::max(due + tick_length, Clock::now() - 8 * tick_length);
        std::this_thread::sleep_until(due);
    }
    return {};
}
