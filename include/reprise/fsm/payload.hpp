#pragma once

#include <reprise/core/detail/payload.hpp>

namespace reprise::fsm {

/// A message, a command or an inform: a value of any described structure of at most 128 bytes.
using reprise::detail::Payload;

} // namespace reprise::fsm
