#pragma once

#include <reprise/fsm/payload.hpp>

#include "core/format.hpp"
#include "core/internal/plain_value.hpp"
#include "core/reflect.hpp"

namespace reprise::fsm::detail {

using reprise::detail::expect_fields;
using reprise::detail::format;
using reprise::detail::make_canonical;
using reprise::detail::offset_by;
using reprise::detail::restore_value;
using reprise::detail::store_value;

[[nodiscard]] inline const Type* find_type(const Content& content, std::uint64_t id) {
    return content.payload_type(id);
}

} // namespace reprise::fsm::detail
