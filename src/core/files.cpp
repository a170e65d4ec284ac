#include <reprise/core/files.hpp>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

#ifdef _WIN32
#include <thread>

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#else
#include <unistd.h>
#endif

#include "core/format.hpp"
#include "core/growing_file.hpp"
#include "core/paths.hpp"

namespace reprise {
namespace {

namespace fs = std::filesystem;
using detail::OpenFile;
using detail::to_path;

OpenFile open_file(const fs::path& path, std::string_view mode) {
#ifdef _WIN32
    return OpenFile(_wfopen(path.c_str(), std::wstring(mode.begin(), mode.end()).c_str()));
#else
    return OpenFile(std::fopen(path.c_str(), std::string(mode).c_str()));
#endif
}

/// Fails with `EEXIST` if there is such a file.
OpenFile open_new_file(const fs::path& path) {
#ifdef _WIN32
    // The C library that MinGW uses ignores fopen's "x".
    const int descriptor = _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return OpenFile(descriptor < 0 ? nullptr : _fdopen(descriptor, "wb"));
#else
    return open_file(path, "wbx");
#endif
}

std::error_code last_file_error() {
    return {errno, std::generic_category()};
}

Failure file_failure(std::string_view verb, std::string_view path, std::string_view cause) {
    return fail(detail::format("cannot {} the file: {}", verb, cause), {std::string(path)});
}

std::error_code write_and_flush(std::FILE* file, std::string_view bytes) {
    if ((!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file) != bytes.size()) || std::fflush(file) != 0)
        return last_file_error();
    return {};
}

std::error_code flush_to_disk(std::FILE* file) {
#ifdef _WIN32
    return _commit(_fileno(file)) == 0 ? std::error_code() : last_file_error();
#else
    return fsync(fileno(file)) == 0 ? std::error_code() : last_file_error();
#endif
}

/// Creates a file beside `target` that no other writer has, and names it in `draft`.
OpenFile create_draft(const fs::path& target, fs::path& draft) {
    for (int attempt = 0; attempt < 1000; ++attempt) {
        draft = target.parent_path() / detail::format(".reprise-{}.tmp", attempt);
        OpenFile file = open_new_file(draft);
        if (file || errno != EEXIST)
            return file;
    }
    return nullptr;
}

std::error_code rename_over(const fs::path& draft, const fs::path& target) {
    std::error_code error;
    fs::rename(draft, target, error);
#ifdef _WIN32
    // Windows refuses while either file is open, as it is for a moment in a virus scanner or a game that reloads it.
    for (int attempt = 0; error && attempt < 20; ++attempt) {
        std::this_thread::sleep_for(std::chrono::milliseconds(25));
        fs::rename(draft, target, error);
    }
#endif
    return error;
}

std::error_code replace_file(const fs::path& target, fs::perms permissions, std::string_view bytes) {
    fs::path draft;
    OpenFile file = create_draft(target, draft);
    if (!file)
        return last_file_error();
    std::error_code ignored;
    if (permissions != fs::perms::unknown)
        fs::permissions(draft, permissions, ignored);
    std::error_code error = write_and_flush(file.get(), bytes);
    if (!error)
        error = flush_to_disk(file.get());
    file.reset();
    if (!error)
        error = rename_over(draft, target);
    if (error) {
        // Windows removes no file that is read-only.
        fs::permissions(draft, fs::perms::owner_write, fs::perm_options::add, ignored);
        fs::remove(draft, ignored);
    }
    return error;
}

} // namespace

Result<std::string> read_file(std::string_view path, std::size_t limit) {
    const fs::path native = to_path(path);
    std::error_code ignored;
    if (fs::is_directory(native, ignored))
        return file_failure("read", path, "it is a folder");
    const OpenFile file = open_file(native, "rb");
    if (!file)
        return file_failure("read", path, errno == ENOENT ? "it does not exist" : last_file_error().message());

    const auto too_large = [&] { return file_failure("read", path, detail::format("it is over {} bytes", limit)); };
    if (fs::is_regular_file(native, ignored) && fs::file_size(native, ignored) > limit)
        return too_large();
    // A pipe has no size, so the limit is checked while reading too.
    std::string bytes;
    std::array<char, 16384> chunk{};
    for (std::size_t count = chunk.size(); count == chunk.size();) {
        count = std::fread(chunk.data(), 1, chunk.size(), file.get());
        if (count > limit - bytes.size())
            return too_large();
        bytes.append(chunk.data(), count);
    }
    if (std::ferror(file.get()) != 0)
        return file_failure("read", path, last_file_error().message());
    return bytes;
}

Result<> write_file(std::string_view path, std::string_view bytes) {
    const fs::path native = to_path(path);
    std::error_code error;
    const fs::file_status old = fs::status(native, error);
    if (fs::is_directory(old))
        return file_failure("write", path, "it is a folder");
    if (fs::is_other(old)) {
        // Renaming over a pipe or a device would remove it.
        const OpenFile file = open_file(native, "wb");
        error = file ? write_and_flush(file.get(), bytes) : last_file_error();
    } else {
        const fs::path resolved = detail::real_path(native);
        error = replace_file(resolved.empty() ? native : resolved, old.permissions(), bytes);
    }
    if (error == std::errc::no_such_file_or_directory)
        return file_failure("write", path, "its folder does not exist");
    if (error)
        return file_failure("write", path, error.message());
    return {};
}

Result<detail::GrowingFile> detail::GrowingFile::create(std::string_view path, std::string_view beginning) {
    std::error_code ignored;
    if (fs::is_other(to_path(path), ignored))
        return file_failure("write", path, "it is a pipe or a device, and a recording needs a regular file");
    if (Result<> written = write_file(path, beginning); !written)
        return fail(std::move(written.error()));
    OpenFile file = open_file(to_path(path), "r+b");
    if (!file || std::fseek(file.get(), 0, SEEK_END) != 0)
        return file_failure("write", path, last_file_error().message());
    return GrowingFile(std::string(path), std::move(file));
}

Result<> detail::GrowingFile::append(std::string_view bytes) {
    if (const std::error_code error = write_and_flush(file_.get(), bytes))
        return file_failure("write", path_, error.message());
    return {};
}

Result<> detail::GrowingFile::close(long offset, std::string_view patch) {
    const OpenFile file = std::move(file_);
    std::error_code error = flush_to_disk(file.get());
    if (!error)
        error = std::fseek(file.get(), offset, SEEK_SET) == 0 ? write_and_flush(file.get(), patch) : last_file_error();
    if (error)
        return file_failure("write", path_, error.message());
    return {};
}

} // namespace reprise
