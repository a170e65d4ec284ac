#define FMT_HEADER_ONLY
#include "core/internal/format.hpp"

#include <fmt/format.h>

namespace reprise::detail {

std::string format_erased(fmt::string_view pattern, fmt::format_args arguments) {
    return fmt::vformat(pattern, arguments);
}

} // namespace reprise::detail
