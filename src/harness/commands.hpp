#pragma once

#include "harness/arguments.hpp"
#include "harness/internal/report.hpp"

namespace reprise::harness::detail {

/// What every command works with.
struct Context {
    const Program& program;
    const Arguments& arguments;
    LoadOptions files; ///< Holds the content.
};

[[nodiscard]] Result<Report> run_play(const Context& context);
[[nodiscard]] Result<Report> run_synctest(const Context& context);
[[nodiscard]] Result<Report> run_verify(const Context& context);
[[nodiscard]] Result<Report> run_diff(const Context& context);
[[nodiscard]] Result<Report> run_nettest(const Context& context);
[[nodiscard]] Result<Report> run_catalogue(const Context& context);
/// It loads no content first, since users open the studio to repair broken content.
[[nodiscard]] Result<Report> run_studio(const Program& program, const Arguments& arguments);
/// `host`, `join` and `watch`.
[[nodiscard]] Result<Report> run_online(const Context& context);

} // namespace reprise::harness::detail
