#pragma once

#include <reprise/core/diagnostics.hpp>

namespace reprise::harness {
struct Program;
}

namespace reprise::harness::studio {

struct Options {
    std::string folder;               ///< Empty for a game that has no content.
    const Program* program = nullptr; ///< Null under `reprise studio`.
    std::string replay;
    bool accept_other_content = false;
    std::uint16_t port = 0;
    bool json = false;
};

/// Prints the studio's address, and serves it until the process ends.
[[nodiscard]] Result<> serve(const Options& options);

} // namespace reprise::harness::studio
