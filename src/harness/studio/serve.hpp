#pragma once

#include <reprise/core/diagnostics.hpp>

namespace reprise::harness {
struct Program;
namespace detail {
struct Arguments;
}
} // namespace reprise::harness

namespace reprise::harness::studio {

struct Options {
    std::string folder;                           ///< Empty for a game that has no content.
    const Program* program = nullptr;             ///< Null under `reprise studio`.
    const detail::Arguments* arguments = nullptr; ///< The game's, if there is one.
    std::uint16_t port = 0;
    bool json = false;
};

/// Prints the studio's address, and serves it until the process ends.
[[nodiscard]] Result<> serve(const Options& options);

} // namespace reprise::harness::studio
