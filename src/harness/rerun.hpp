#pragma once

#include <string>
#include <utility>
#include <vector>

#include <reprise/core/diagnostics.hpp>

// Running this program once more, with one interface for every system. All text is UTF-8.
namespace reprise::harness::detail {

/// The arguments with which this process was started, after the program's name. Empty if the system does not tell.
[[nodiscard]] std::vector<std::string> own_arguments();

/// Runs this program with its own command line, and waits. The new process has no input, its output is dropped, and
/// its errors go to a new file. Says how it ended, such as `ended with status 0`.
[[nodiscard]] Result<std::string> rerun(const std::string& task, const std::string& error_file);
/// The `task` with which `rerun` started this process; or else empty.
[[nodiscard]] std::string rerun_task();

/// A new folder among the temporary files, which only this user can open. It is removed with all that it holds.
class PrivateFolder {
public:
    [[nodiscard]] static Result<PrivateFolder> create();
    PrivateFolder(PrivateFolder&& other) noexcept : path_(std::exchange(other.path_, {})) {}
    ~PrivateFolder();

    /// It is absolute.
    [[nodiscard]] const std::string& path() const { return path_; }

private:
    explicit PrivateFolder(std::string path) : path_(std::move(path)) {}

    std::string path_;
};

} // namespace reprise::harness::detail
