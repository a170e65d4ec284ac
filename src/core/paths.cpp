#include "core/internal/paths.hpp"

#ifdef _WIN32
#include <memory>

#include <windows.h>
#endif

#include <reprise/core/hash.hpp>
#include <reprise/core/text.hpp>

namespace reprise::detail {

namespace fs = std::filesystem;

#ifdef _WIN32

namespace {

struct CloseFile {
    void operator()(HANDLE file) const { CloseHandle(file); }
};

/// Opens a file or a folder only to read its attributes, which locks nobody out. Null on failure.
std::unique_ptr<void, CloseFile> open_to_ask(const fs::path& path, DWORD flags = 0) {
    HANDLE file =
        CreateFileW(path.c_str(), FILE_READ_ATTRIBUTES, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags, nullptr);
    return std::unique_ptr<void, CloseFile>(file != INVALID_HANDLE_VALUE ? file : nullptr);
}

} // namespace

fs::path to_path(std::string_view text) {
    // The conversion to UTF-16 would throw at anything else.
    const std::string valid = valid_utf8(text);
    return {std::u8string(valid.begin(), valid.end())};
}

fs::path real_path(const fs::path& path) {
    const auto file = open_to_ask(path);
    if (!file)
        return {};
    constexpr std::size_t longest_path = 32768;
    std::wstring name(longest_path, L'\0');
    name.resize(GetFinalPathNameByHandleW(file.get(), name.data(), static_cast<DWORD>(name.size()), 0));
    // The prefix for long names is removed, because a path that has it cannot have `/` in it.
    if (name.starts_with(LR"(\\?\UNC\)"))
        name.erase(2, 6);
    else if (name.starts_with(LR"(\\?\)"))
        name.erase(0, 4);
    return name;
}

bool is_link(const fs::path& path) {
    const auto file = open_to_ask(path, FILE_FLAG_OPEN_REPARSE_POINT);
    FILE_ATTRIBUTE_TAG_INFO about{};
    // Files in a cloud folder are reparse points too, but stand for no other name.
    return file && GetFileInformationByHandleEx(file.get(), FileAttributeTagInfo, &about, sizeof about) != 0 &&
           (about.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(about.ReparseTag);
}

std::uint64_t file_stamp(const fs::path& path) {
    BY_HANDLE_FILE_INFORMATION about{};
    if (const auto file = open_to_ask(path))
        GetFileInformationByHandle(file.get(), &about);
    const auto joined = [](DWORD high, DWORD low) { return std::uint64_t{high} << 32U | low; };
    return combine(joined(about.ftLastWriteTime.dwHighDateTime, about.ftLastWriteTime.dwLowDateTime),
                   joined(about.nFileSizeHigh, about.nFileSizeLow));
}

#else

fs::path to_path(std::string_view text) {
    return {text};
}

fs::path real_path(const fs::path& path) {
    std::error_code ignored;
    return fs::canonical(path, ignored);
}

bool is_link(const fs::path& path) {
    std::error_code ignored;
    return fs::is_symlink(path, ignored);
}

std::uint64_t file_stamp(const fs::path& path) {
    std::error_code ignored;
    const auto time = static_cast<std::uint64_t>(fs::last_write_time(path, ignored).time_since_epoch().count());
    return combine(time, fs::file_size(path, ignored));
}

#endif

fs::path destination(fs::path path) {
    constexpr int most_links = 40;
    std::error_code error;
    path = fs::absolute(path, error);
    for (int links = 0; !error && links < most_links; ++links) {
        if (fs::path existing = real_path(path); !existing.empty())
            return existing;
        const fs::path folder = real_path(path.parent_path());
        if (!fs::is_directory(folder, error))
            break;
        if (!is_link(path))
            return folder / path.filename();
        path = folder / fs::read_symlink(path, error);
    }
    return {};
}

} // namespace reprise::detail
