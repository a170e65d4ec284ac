#pragma once

#include <reprise/core/detail/payload.hpp>

namespace reprise::fsm {

/// A message, a command or an inform: a value of any described structure of at most 128 bytes.
using reprise::detail::Payload;

namespace detail {
using reprise::detail::expect_payload;
using reprise::detail::expect_plain_data;
using reprise::detail::StoredField;
using reprise::detail::StoredValue;
} // namespace detail

} // namespace reprise::fsm
