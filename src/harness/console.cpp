#include "harness/internal/console.hpp"

#include <array>
#include <cstdio>
#include <iostream>
#include <utility>

#include "core/internal/format.hpp"
#include "harness/internal/process.hpp"

namespace reprise::harness::detail {

void print_diagnostics(std::span<const Diagnostic> diagnostics, std::string_view file) {
    for (Diagnostic diagnostic : diagnostics) {
        if (diagnostic.location.file.empty())
            diagnostic.location.file = file;
        // std::cerr flushes std::cout first, so the lines stay in order where both go to one file.
        std::cerr << diagnostic.text() + '\n';
    }
}

void print_warning(std::string message, Location location) {
    print_diagnostics(std::array{Diagnostic{std::move(message), std::move(location), Severity::warning}});
}

void print_faults(std::span<const Fault> faults) {
    for (const Fault& fault : faults)
        std::cerr << "fault: " + fault.text() + '\n';
}

Progress::Progress() : on_terminal_(is_terminal(stderr)) {}

void Progress::show(std::int64_t tick, std::optional<std::int64_t> total) {
    constexpr std::chrono::milliseconds interval(200);
    if (!on_terminal_ || std::chrono::steady_clock::now() - last_ < interval)
        return;
    last_ = std::chrono::steady_clock::now();
    is_visible_ = true;
    using reprise::detail::format;
    std::fputs(format("\rtick {}{}", tick, total ? format(" of {}", *total) : "").c_str(), stderr);
}

void Progress::erase() {
    if (std::exchange(is_visible_, false))
        std::fprintf(stderr, "\r%40s\r", "");
}

} // namespace reprise::harness::detail
