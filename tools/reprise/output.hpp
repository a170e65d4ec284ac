#pragma once

#include <chrono>
#include <cstdint>
#include <span>
#include <string_view>

#include <reprise/core/diagnostics.hpp>

namespace reprise::tool {

/// Writes to standard output.
void print(std::string_view text);

/// Writes one line for each to standard error.
void print_diagnostics(std::span<const Diagnostic> diagnostics);

/// Fails if anything printed so far could not be written.
[[nodiscard]] Result<> flush_output();

/// A percentage on standard error, if that is a terminal and the work takes over a second.
class ProgressLine {
public:
    explicit ProgressLine(std::uint64_t total);

    void show(std::uint64_t done);
    /// Call it before printing anything else.
    void hide();

private:
    std::uint64_t total_;
    std::chrono::steady_clock::time_point next_;
    bool visible_ = false;
};

} // namespace reprise::tool
