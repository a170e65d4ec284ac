#pragma once

#include <filesystem>
#include <random>

namespace reprise::test_support {

/// A new empty folder, which goes with this object.
class TemporaryFolder {
public:
    TemporaryFolder() {
        do
            path_ = std::filesystem::temp_directory_path() / ("reprise-" + std::to_string(std::random_device()()));
        while (!std::filesystem::create_directory(path_));
    }
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] std::string operator/(std::string_view name) const { return (path_ / name).string(); }

private:
    std::filesystem::path path_;
};

} // namespace reprise::test_support
