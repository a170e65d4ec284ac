#pragma once

#include <string>

#include <reprise/core/vec.hpp>

#include "core/internal/format.hpp"

namespace reprise::space {

/// `(x, y)`, for errors.
inline std::string point_text(Vec2 point) {
    return detail::format("({}, {})", to_string(point.x), to_string(point.y));
}

} // namespace reprise::space
