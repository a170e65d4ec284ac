#pragma once

#include <string>

// fmt's own assertion handler lives in its compiled library, which Reprise does not link.
#define FMT_ASSERT(condition, message) static_cast<void>(condition)
#if __has_include(<fmt/base.h>)
#include <fmt/base.h> // From fmt 11 on, <fmt/core.h> is the large header.
#else
#include <fmt/core.h>
#endif

namespace reprise::detail {

[[nodiscard]] std::string format_erased(fmt::string_view pattern, fmt::format_args arguments);

/// fmt::format, with fmt's large header compiled once rather than in every source file. It is an object, because a call
/// to a function of this name would also find `std::format` through its arguments, and be ambiguous.
struct Formatter {
    template <class... Args>
    [[nodiscard]] std::string operator()(fmt::format_string<const Args&...> pattern, const Args&... arguments) const {
#if FMT_VERSION >= 100000
        return format_erased(pattern.get(), fmt::make_format_args(arguments...));
#else
        return format_erased(pattern, fmt::make_format_args(arguments...));
#endif
    }
};
inline constexpr Formatter format;

} // namespace reprise::detail
