#include "output.hpp"

#include <cstdio>
#include <iostream>

#include "harness/internal/process.hpp"

namespace reprise::tool {

void print(std::string_view text) {
    std::cout << text;
}

void print_diagnostics(std::span<const Diagnostic> diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics)
        std::cerr << diagnostic.text() + '\n';
}

Result<> flush_output() {
    if (!std::cout.flush())
        return fail("cannot write to standard output");
    return {};
}

ProgressLine::ProgressLine(std::uint64_t total)
    : total_(total), next_(std::chrono::steady_clock::now() + std::chrono::seconds(1)) {}

void ProgressLine::show(std::uint64_t done) {
    if (done % 65536 != 0 || std::chrono::steady_clock::now() < next_ || !harness::detail::is_terminal(stderr))
        return;
    std::cerr << '\r' << done * 100 / total_ << '%';
    next_ = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
    visible_ = true;
}

void ProgressLine::hide() {
    if (visible_)
        std::cerr << "\r    \r";
    visible_ = false;
}

} // namespace reprise::tool
