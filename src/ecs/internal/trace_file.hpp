#pragma once

#include <string_view>

namespace reprise::detail {

/// How the text of `Profile::trace` starts, so that a command can tell such a file from one that it must not replace.
inline constexpr std::string_view trace_opening = R"({"displayTimeUnit":"ns","traceEvents":[)";

} // namespace reprise::detail
