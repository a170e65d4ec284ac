#pragma once

#include <reprise/core/detail/catalogue.hpp>

#include "core/internal/json_output.hpp"

namespace reprise::detail {

/// What `Catalogue::to_json` writes, as an object to which a later module can add members of its own.
[[nodiscard]] JsonOutput catalogue_json(const Catalogue& catalogue);

} // namespace reprise::detail
