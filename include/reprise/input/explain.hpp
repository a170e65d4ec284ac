#pragma once

#include <span>
#include <string>

#include <reprise/input/commands.hpp>
#include <reprise/input/trace.hpp>

namespace reprise::input {

/// Describes what command `id` did in `trace`: when it fired, or else how far it got and why it failed.
/// Nothing is consumed. Precondition: `id < commands.size()`.
[[nodiscard]] std::string explain(const CommandList& commands, std::span<const PadRun> trace, CommandId id);

} // namespace reprise::input
