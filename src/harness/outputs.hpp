#pragma once

#include "harness/arguments.hpp"

// The files that a command writes. A mistyped name must not destroy another file, or lose the result of a run.
namespace reprise::harness::detail {

enum class Output : std::uint8_t { save, replay, profile, catalogue };

/// Fails if the file cannot be written, or holds something other than an output of this kind.
[[nodiscard]] Result<> check_output(Output kind, const std::string& path);

/// Checks all output files before the match, since a failure after it would lose the result.
[[nodiscard]] Result<> check_outputs(const Arguments& arguments);

/// Writes the file. It checks again what it would replace, since that may have changed during the match.
[[nodiscard]] Result<> write_output(Output kind, const std::string& path, std::string_view bytes);

} // namespace reprise::harness::detail
