#pragma once

#include <string>
#include <utility>
#include <vector>

#include <reprise/core/diagnostics.hpp>

// Running this program once more, with one interface for every system. All text is UTF-8.
namespace reprise::harness::detail {

/// The arguments with which this process was started, after the program's name. Empty if the system does not tell.
[[nodiscard]] std::vector<std::string> own_arguments();

/// Runs this program as it was started, with the same command line and in the same folder, and waits. The new process
/// has no input, its output is dropped, and its errors go to a new file. Says how it ended, such as `ended with status
/// 0`. An interrupt that is being deferred ends it.
[[nodiscard]] Result<std::string> rerun(const std::string& task, const std::string& error_file);
/// The `task` with which `rerun` started this process; or else empty.
[[nodiscard]] std::string rerun_task();

/// While it lives, Ctrl-C and the like wait, so that its owner can clean up. Its destructor then ends the process as
/// they would have. Signals that the application handles or ignores stay as they are.
class DeferredInterrupt {
public:
    DeferredInterrupt();
    DeferredInterrupt(const DeferredInterrupt&) = delete;
    DeferredInterrupt& operator=(const DeferredInterrupt&) = delete;
    ~DeferredInterrupt();

    [[nodiscard]] static bool is_pending();

private:
    std::vector<int> signals_;
};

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
