#include "harness/rerun.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <random>
#include <thread>

#include "core/internal/format.hpp"
#include "core/internal/paths.hpp"
#include "harness/internal/process.hpp"

#ifdef _WIN32
#include <windows.h>

#include <shellapi.h>
#else
#include <fcntl.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>
#endif
#ifdef __APPLE__
#include <crt_externs.h>
#define environ (*_NSGetEnviron())
#endif

#define REPRISE_TASK_VARIABLE "REPRISE_SYNCTEST_FOLDER"

namespace reprise::harness::detail {
namespace {

using reprise::detail::format;
using reprise::detail::path_text;
using reprise::detail::to_path;

std::atomic<int> pending_signal = 0;

std::filesystem::path current_folder() {
    std::error_code ignored;
    return std::filesystem::current_path(ignored);
}

// A game's `main` often changes the folder by a relative path, which leads to the same place only from here.
const std::filesystem::path folder_before_main = current_folder();

Failure cannot_rerun(int error) {
    return fail(format("cannot run {} again: {}", path_text(own_program()), std::system_category().message(error)));
}

} // namespace

#ifdef _WIN32

namespace {

constexpr std::array interrupts{SIGINT, SIGBREAK};

bool has_default_action(int signal) {
    const auto action = std::signal(signal, SIG_DFL);
    std::signal(signal, action);
    return action == SIG_DFL;
}

// A user's temporary folder is private, and so is what is made in it.
std::error_code make_private_folder(const std::filesystem::path& path) {
    return {CreateDirectoryW(path.c_str(), nullptr) != 0 ? 0 : static_cast<int>(GetLastError()),
            std::system_category()};
}

} // namespace

std::vector<std::string> own_arguments() {
    std::vector<std::string> words;
    int count = 0;
    wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &count);
    for (int index = 1; index < count; ++index)
        words.push_back(path_text(wide[index]));
    LocalFree(wide);
    return words;
}

Result<std::string> rerun(const std::string& task, const std::string& error_file) {
    SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
    STARTUPINFOW start{};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = start.hStdOutput =
        CreateFileW(L"NUL", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited, OPEN_EXISTING,
                    0, nullptr);
    start.hStdError = CreateFileW(to_path(error_file).c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE,
                                  &inherited, CREATE_NEW, 0, nullptr);
    const std::filesystem::path program = own_program();
    std::wstring command_line = GetCommandLineW();
    PROCESS_INFORMATION child{};
    SetEnvironmentVariableW(L"" REPRISE_TASK_VARIABLE, to_path(task).c_str());
    // The child inherits this mode, so that a crash ends it and opens no dialog.
    const UINT error_mode = SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    const bool started = CreateProcessW(program.c_str(), command_line.data(), nullptr, nullptr, TRUE, 0, nullptr,
                                        folder_before_main.c_str(), &start, &child) != 0;
    const auto error = static_cast<int>(GetLastError());
    SetErrorMode(error_mode);
    SetEnvironmentVariableW(L"" REPRISE_TASK_VARIABLE, nullptr);
    CloseHandle(start.hStdInput);
    CloseHandle(start.hStdError);
    if (!started)
        return cannot_rerun(error);
    DWORD status = 0;
    while (WaitForSingleObject(child.hProcess, 20) == WAIT_TIMEOUT)
        if (DeferredInterrupt::is_pending())
            TerminateProcess(child.hProcess, 1);
    GetExitCodeProcess(child.hProcess, &status);
    CloseHandle(child.hThread);
    CloseHandle(child.hProcess);
    return status < 256 ? format("ended with status {}", status) : format("crashed with code {:#x}", status);
}

std::string rerun_task() {
    const wchar_t* task = _wgetenv(L"" REPRISE_TASK_VARIABLE);
    return task != nullptr ? path_text(task) : "";
}

#else

namespace {

constexpr std::array interrupts{SIGINT, SIGTERM, SIGHUP};

bool has_default_action(int signal) {
    struct sigaction action {};
    return sigaction(signal, nullptr, &action) == 0 && action.sa_handler == SIG_DFL;
}

std::error_code make_private_folder(const std::filesystem::path& path) {
    return {mkdir(path.c_str(), S_IRWXU) == 0 ? 0 : errno, std::system_category()};
}

std::vector<std::string> own_command_line() {
#ifdef __APPLE__
    return {*_NSGetArgv(), *_NSGetArgv() + *_NSGetArgc()};
#else
    std::vector<std::string> words;
    std::ifstream file("/proc/self/cmdline");
    for (std::string word; std::getline(file, word, '\0');)
        words.push_back(word);
    return words;
#endif
}

std::vector<char*> pointers_to(std::vector<std::string>& texts) {
    std::vector<char*> pointers(texts.size() + 1);
    std::transform(texts.begin(), texts.end(), pointers.begin(), [](std::string& text) { return text.data(); });
    return pointers;
}

} // namespace

std::vector<std::string> own_arguments() {
    const std::vector<std::string> words = own_command_line();
    return {words.begin() + (words.empty() ? 0 : 1), words.end()};
}

Result<std::string> rerun(const std::string& task, const std::string& error_file) {
    std::vector<std::string> words = own_command_line();
    std::vector<std::string> variables{REPRISE_TASK_VARIABLE "=" + task};
    for (char** variable = environ; *variable != nullptr; ++variable)
        if (!std::string_view(*variable).starts_with(REPRISE_TASK_VARIABLE "="))
            variables.emplace_back(*variable);
    posix_spawn_file_actions_t streams;
    posix_spawn_file_actions_init(&streams);
    posix_spawn_file_actions_addopen(&streams, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&streams, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&streams, STDERR_FILENO, error_file.c_str(), O_WRONLY | O_CREAT | O_EXCL,
                                     S_IRUSR | S_IWUSR);
    // Only recent C libraries can spawn in another folder, so this process goes there for a moment.
    const std::filesystem::path folder = current_folder();
    std::error_code ignored;
    std::filesystem::current_path(folder_before_main, ignored);
    pid_t child = 0;
    const int error = posix_spawn(&child, own_program().c_str(), &streams, nullptr, pointers_to(words).data(),
                                  pointers_to(variables).data());
    std::filesystem::current_path(folder, ignored);
    posix_spawn_file_actions_destroy(&streams);
    if (error != 0)
        return cannot_rerun(error);
    int status = 0;
    for (; waitpid(child, &status, WNOHANG) == 0; std::this_thread::sleep_for(std::chrono::milliseconds(2)))
        if (DeferredInterrupt::is_pending())
            kill(child, SIGKILL);
    if (WIFSIGNALED(status))
        return format("was killed by signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
    return format("ended with status {}", WEXITSTATUS(status));
}

std::string rerun_task() {
    const char* task = std::getenv(REPRISE_TASK_VARIABLE);
    return task != nullptr ? task : "";
}

#endif

DeferredInterrupt::DeferredInterrupt() {
    for (const int signal : interrupts) {
        if (has_default_action(signal)) {
            signals_.push_back(signal);
            std::signal(signal, [](int received) { pending_signal = received; });
        }
    }
}

DeferredInterrupt::~DeferredInterrupt() {
    for (const int signal : signals_)
        std::signal(signal, SIG_DFL);
    if (is_pending())
        std::raise(pending_signal.exchange(0));
}

bool DeferredInterrupt::is_pending() {
    return pending_signal != 0;
}

Result<PrivateFolder> PrivateFolder::create() {
    std::error_code error;
    std::filesystem::path path = std::filesystem::temp_directory_path(error);
    if (!error)
        path = std::filesystem::absolute(path, error);
    if (!error) {
        std::random_device random;
        path /= format("reprise-{:08x}{:08x}", random(), random());
        error = make_private_folder(path);
    }
    if (error)
        return fail(format("cannot make a folder among the temporary files: {}", error.message()));
    return PrivateFolder(path_text(path));
}

PrivateFolder::~PrivateFolder() {
    std::error_code ignored;
    if (!path_.empty())
        std::filesystem::remove_all(to_path(path_), ignored);
}

} // namespace reprise::harness::detail
