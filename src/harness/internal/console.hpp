#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <span>

#include <reprise/core/diagnostics.hpp>
#include <reprise/ecs/faults.hpp>

// What a game's commands and the reprise program write to standard error.
namespace reprise::harness::detail {

/// Writes one line for each. `file` is the name for those that have none.
void print_diagnostics(std::span<const Diagnostic> diagnostics, std::string_view file = {});
void print_warning(std::string message, Location location = {});
/// Writes a line such as `fault: tick 12, Death: message` for each.
void print_faults(std::span<const Fault> faults);

/// Shows how far long work has got, if standard error is a terminal.
class Progress {
public:
    Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress() { erase(); }

    void show(std::int64_t tick, std::optional<std::int64_t> total);
    /// Clears the line, so that other output can take its place.
    void erase();

private:
    bool on_terminal_;
    bool is_visible_ = false;
    std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

} // namespace reprise::harness::detail
