#pragma once

#include <filesystem>
#include <string_view>
#include <system_error>
#include <utility>

// The calls of the operating system that writing a file safely needs, and that the standard library lacks.
namespace reprise::detail {

/// A file that is open for writing. It has no buffer, so nothing is written later than it is asked for.
class FileHandle {
public:
    FileHandle() = default;
    FileHandle(FileHandle&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    FileHandle& operator=(FileHandle&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~FileHandle();

    /// Creates the file and locks it (the claim), or fails with `file_exists`. The claim lasts until the file is closed
    /// or the process ends, so a temporary file that nobody claims was left behind by a crash.
    [[nodiscard]] std::error_code claim_new(const std::filesystem::path& path);
    static void remove_if_unclaimed(const std::filesystem::path& path);
    /// For a pipe or a device.
    [[nodiscard]] std::error_code open_existing(const std::filesystem::path& path);

    [[nodiscard]] std::error_code write(std::string_view bytes) const;
    [[nodiscard]] std::error_code seek(long offset) const;
    /// Waits until what was written is on the disk.
    [[nodiscard]] std::error_code flush() const;

private:
    explicit FileHandle(int descriptor) : descriptor_(descriptor) {}

    int descriptor_ = -1;
};

[[nodiscard]] bool is_read_only(const std::filesystem::path& file);
/// Works while `from` is open.
[[nodiscard]] std::error_code rename_over(const std::filesystem::path& from, const std::filesystem::path& to);
/// Makes a rename in `folder` outlast a power cut.
[[nodiscard]] std::error_code flush_folder(const std::filesystem::path& folder);

} // namespace reprise::detail
