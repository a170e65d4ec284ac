#pragma once

#include <string>

// fmt's own assertion handler lives in its compiled library, which Reprise does not link.
#define FMT_ASSERT(condition, message) static_cast<void>(condition)
#include <fmt/core.h>

namespace reprise::detail {

[[nodiscard]] std::string format_erased(fmt::string_view pattern, fmt::format_args arguments);

/// fmt::format, with fmt's large header compiled once rather than in every source file.
template <class... Args>
[[nodiscard]] std::string format(fmt::format_string<const Args&...> pattern, const Args&... arguments) {
    return format_erased(pattern, fmt::make_format_args(arguments...));
}

} // namespace reprise::detail
