#include "harness/internal/process.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#ifdef _WIN32
#include <io.h>
#include <windows.h>

#include <shellapi.h>
#include <timeapi.h>
#else
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

namespace reprise::harness::detail {

#ifdef _WIN32

namespace {

std::string narrowed(const wchar_t* text, unsigned code_page) {
    std::string bytes(WideCharToMultiByte(code_page, 0, text, -1, nullptr, 0, nullptr, nullptr), '\0');
    WideCharToMultiByte(code_page, 0, text, -1, bytes.data(), static_cast<int>(bytes.size()), nullptr, nullptr);
    return bytes.substr(0, bytes.find('\0'));
}

} // namespace

std::vector<std::string> utf8_arguments(int argc, const char* const* argv) {
    std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
    int count = 0;
    wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
    // A game may have taken out arguments of its own, so each is looked for after the one before.
    int next = 1;
    for (std::string& word : words) {
        for (int index = next; index < count; ++index) {
            if (narrowed(wide[index], CP_ACP) == word) {
                word = narrowed(wide[index], CP_UTF8);
                next = index + 1;
                break;
            }
        }
    }
    LocalFree(wide);
    return words;
}

Utf8Console::Utf8Console() : previous_(GetConsoleOutputCP()) {
    SetConsoleOutputCP(CP_UTF8);
}

Utf8Console::~Utf8Console() {
    SetConsoleOutputCP(previous_);
}

PreciseSleep::PreciseSleep() {
    timeBeginPeriod(1);
}

PreciseSleep::~PreciseSleep() {
    timeEndPeriod(1);
}

// _isatty would not do, since it also takes the device NUL for a terminal.
bool is_terminal(std::FILE* stream) {
    DWORD mode = 0;
    return GetConsoleMode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))), &mode) != 0;
}

std::filesystem::path own_program() {
    std::wstring path(32768, L'\0');
    path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
    return path;
}

#else

std::vector<std::string> utf8_arguments(int argc, const char* const* argv) {
    return {argv + std::min(argc, 1), argv + argc};
}

Utf8Console::Utf8Console() = default;
Utf8Console::~Utf8Console() = default;
PreciseSleep::PreciseSleep() = default;
PreciseSleep::~PreciseSleep() = default;

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

std::filesystem::path own_program() {
    std::error_code ignored;
#ifdef __APPLE__
    std::array<char, 4096> path{};
    auto size = static_cast<std::uint32_t>(path.size());
    return _NSGetExecutablePath(path.data(), &size) == 0 ? std::filesystem::canonical(path.data(), ignored) : "";
#else
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
#endif
}

#endif

} // namespace reprise::harness::detail
