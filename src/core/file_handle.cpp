#include "core/internal/file_handle.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>

#include <fcntl.h>
#include <sys/stat.h>
#ifdef _WIN32
#include <io.h>
#include <windows.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

namespace reprise::detail {
namespace {

namespace fs = std::filesystem;

std::error_code errno_unless(bool succeeded) {
    return succeeded ? std::error_code() : std::error_code(errno, std::generic_category());
}

} // namespace

#ifdef _WIN32

namespace {

// MinGW's system category does not know the codes of Windows.
std::error_code last_windows_error() {
    switch (GetLastError()) {
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return std::make_error_code(std::errc::file_exists);
    case ERROR_ACCESS_DENIED:
    case ERROR_WRITE_PROTECT: return std::make_error_code(std::errc::permission_denied);
    case ERROR_SHARING_VIOLATION: return std::make_error_code(std::errc::device_or_resource_busy);
    case ERROR_PATH_NOT_FOUND: return std::make_error_code(std::errc::not_a_directory);
    case ERROR_INVALID_NAME: return std::make_error_code(std::errc::invalid_argument);
    case ERROR_DISK_FULL: return std::make_error_code(std::errc::no_space_on_device);
    default: return std::make_error_code(std::errc::io_error);
    }
}

} // namespace

// On Windows the claim is the sharing mode: nobody else can open the file for writing while this handle is open.
std::error_code FileHandle::claim_new(const fs::path& path) {
    HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr, CREATE_NEW,
                              FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file == INVALID_HANDLE_VALUE) {
        const std::error_code error = last_windows_error();
        // A name that is just being removed is refused as if for lack of permission.
        const bool is_taken =
            GetFileAttributesW(path.c_str()) != INVALID_FILE_ATTRIBUTES || GetLastError() == ERROR_ACCESS_DENIED;
        return is_taken ? std::make_error_code(std::errc::file_exists) : error;
    }
    *this = FileHandle(_open_osfhandle(reinterpret_cast<intptr_t>(file), _O_WRONLY | _O_BINARY));
    return errno_unless(descriptor_ >= 0);
}

void FileHandle::remove_if_unclaimed(const fs::path& path) {
    HANDLE file = CreateFileW(path.c_str(), GENERIC_WRITE | DELETE, 0, nullptr, OPEN_EXISTING,
                              FILE_FLAG_DELETE_ON_CLOSE, nullptr);
    if (file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
}

std::error_code FileHandle::open_existing(const fs::path& path) {
    *this = FileHandle(_wopen(path.c_str(), _O_WRONLY | _O_BINARY));
    return errno_unless(descriptor_ >= 0);
}

std::error_code FileHandle::flush() const {
    return errno_unless(_commit(descriptor_) == 0);
}

bool is_read_only(const fs::path& file) {
    return (GetFileAttributesW(file.c_str()) & FILE_ATTRIBUTE_READONLY) != 0;
}

std::error_code rename_over(const fs::path& from, const fs::path& to) {
    // Windows refuses while either file is open, as it is for a moment in a virus scanner or a game that reloads it.
    constexpr int attempts = 20;
    for (int attempt = 0;; ++attempt) {
        if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0)
            return {};
        if (attempt == attempts)
            return last_windows_error();
        Sleep(25);
    }
}

// Windows cannot flush a folder. `rename_over` asks it to write through instead.
std::error_code flush_folder(const fs::path& /*folder*/) {
    return {};
}

#else

namespace {

// A lock is on a file and not on its name, which another process may have removed or reused in the meantime.
bool is_named(int descriptor, const fs::path& path) {
    using Status = struct stat;
    Status opened{};
    Status named{};
    return fstat(descriptor, &opened) == 0 && lstat(path.c_str(), &named) == 0 && opened.st_ino == named.st_ino;
}

} // namespace

std::error_code FileHandle::claim_new(const fs::path& path) {
    *this = FileHandle(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (descriptor_ < 0)
        return errno_unless(false);
    // Where the file system has no locks, nobody gets one, and so nobody removes the file.
    const bool is_lost =
        flock(descriptor_, LOCK_EX | LOCK_NB) == 0 ? !is_named(descriptor_, path) : errno == EWOULDBLOCK;
    return is_lost ? std::make_error_code(std::errc::file_exists) : std::error_code();
}

void FileHandle::remove_if_unclaimed([[maybe_unused]] const fs::path& path) {
    // Emscripten grants every lock, so it cannot tell.
#ifndef __EMSCRIPTEN__
    const FileHandle file(::open(path.c_str(), O_WRONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC));
    if (file.descriptor_ >= 0 && flock(file.descriptor_, LOCK_EX | LOCK_NB) == 0 && is_named(file.descriptor_, path))
        unlink(path.c_str());
#endif
}

std::error_code FileHandle::open_existing(const fs::path& path) {
    *this = FileHandle(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
    return errno_unless(descriptor_ >= 0);
}

std::error_code FileHandle::flush() const {
    return errno_unless(fsync(descriptor_) == 0);
}

bool is_read_only(const fs::path& file) {
    // The superuser has access to every file, but also marks one read-only in order to keep it.
    constexpr fs::perms writable = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
    std::error_code ignored;
    return (fs::status(file, ignored).permissions() & writable) == fs::perms::none || access(file.c_str(), W_OK) != 0;
}

std::error_code rename_over(const fs::path& from, const fs::path& to) {
    return errno_unless(std::rename(from.c_str(), to.c_str()) == 0);
}

// A folder may be writable but not readable, and some file systems flush no folders. Neither is a failed write.
std::error_code flush_folder(const fs::path& folder) {
    const int descriptor = ::open(folder.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return {};
    const std::error_code error = errno_unless(fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP);
    ::close(descriptor);
    return error;
}

#endif

// Windows' C runtime has these three calls under their POSIX names too.
FileHandle::~FileHandle() {
    if (descriptor_ >= 0)
        ::close(descriptor_);
}

std::error_code FileHandle::write(std::string_view bytes) const {
    constexpr std::size_t longest_write = std::size_t{1} << 30U;
    while (!bytes.empty()) {
        const auto written =
            ::write(descriptor_, bytes.data(), static_cast<unsigned>(std::min(bytes.size(), longest_write)));
        if (written < 0 && errno != EINTR)
            return errno_unless(false);
        bytes.remove_prefix(written > 0 ? static_cast<std::size_t>(written) : 0);
    }
    return {};
}

std::error_code FileHandle::seek(long offset) const {
    return errno_unless(::lseek(descriptor_, offset, SEEK_SET) == offset);
}

} // namespace reprise::detail
