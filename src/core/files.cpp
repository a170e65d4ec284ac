#include <reprise/core/files.hpp>

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>

#include "core/internal/format.hpp"
#include "core/internal/output_file.hpp"
#include "core/internal/paths.hpp"

namespace reprise {
namespace {

namespace fs = std::filesystem;
using detail::file_failure;
using detail::to_path;

struct FileCloser {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using OpenFile = std::unique_ptr<std::FILE, FileCloser>;

OpenFile open_to_read(const fs::path& path) {
#ifdef _WIN32
    return OpenFile(_wfopen(path.c_str(), L"rb"));
#else
    return OpenFile(std::fopen(path.c_str(), "rb"));
#endif
}

} // namespace

Result<std::string> read_file(std::string_view path, std::size_t limit) {
    const fs::path native = to_path(path);
    std::error_code ignored;
    if (fs::is_directory(native, ignored))
        return file_failure("read", path, "it is a folder");
    const OpenFile file = open_to_read(native);
    if (!file)
        return file_failure("read", path,
                            errno == ENOENT ? "it does not exist" : std::generic_category().message(errno));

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
        return file_failure("read", path, std::generic_category().message(errno));
    return bytes;
}

Result<> write_file(std::string_view path, std::string_view bytes) {
    std::error_code error;
    if (!fs::is_other(to_path(path), error))
        return detail::OutputFile::create(path, bytes).map([](const detail::OutputFile&) {});
    // Renaming over a pipe or a device would remove it.
    detail::FileHandle file;
    error = file.open_existing(to_path(path));
    if (!error)
        error = file.write(bytes);
    if (error)
        return file_failure("write", path, error.message());
    return {};
}

} // namespace reprise
