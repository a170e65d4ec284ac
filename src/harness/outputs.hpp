#pragma once

#include "harness/arguments.hpp"

// The files that a command writes. A slip in a name must cost neither another file nor the run.
namespace reprise::harness::detail {

enum class Output : std::uint8_t { save, replay, profile, catalogue };

/// Fails if the file cannot be written, or holds something other than an output of this kind.
[[nodiscard]] Result<> check_output(Output kind, const std::string& path);

/// Finds what is wrong with the files to write before the match, since afterwards there would be nowhere to put it.
[[nodiscard]] Result<> check_outputs(const Arguments& arguments);

/// Looks again at what it would replace, since that may have changed during the match.
[[nodiscard]] Result<> write_output(Output kind, const std::string& path, std::string_view bytes);

} // namespace reprise::harness::detail
