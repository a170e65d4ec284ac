#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <vector>

// What a program needs to know of its own process, with one interface for every system.
namespace reprise::harness::detail {

/// Exit statuses besides 0, as docs/harness.md promises them.
inline constexpr int exit_check_failed = 1;
inline constexpr int exit_bad_input = 2;

/// The arguments after the program's name, in UTF-8. Windows gives `main` its arguments in a code page that lacks most
/// letters, so those are read again from the command line. Arguments that the caller made itself stay as they are.
[[nodiscard]] std::vector<std::string> utf8_arguments(int argc, const char* const* argv);

/// While it lives, a Windows console shows UTF-8.
class Utf8Console {
public:
    Utf8Console();
    Utf8Console(const Utf8Console&) = delete;
    Utf8Console& operator=(const Utf8Console&) = delete;
    ~Utf8Console(); // NOLINT(performance-trivially-destructible): not on Windows.

private:
    [[maybe_unused]] unsigned previous_ = 0;
};

/// While it lives, Windows wakes a sleeping thread within a millisecond, and not within 16.
class PreciseSleep {
public:
    PreciseSleep();
    PreciseSleep(const PreciseSleep&) = delete;
    PreciseSleep& operator=(const PreciseSleep&) = delete;
    ~PreciseSleep(); // NOLINT(performance-trivially-destructible): not on Windows.
};

[[nodiscard]] bool is_terminal(std::FILE* stream);
/// Empty if the system does not tell.
[[nodiscard]] std::filesystem::path own_program();

} // namespace reprise::harness::detail
