#pragma once

#include <reprise/behaviour/detail/turn.hpp>
#include <reprise/fsm/machine.hpp>

namespace reprise::fsm::detail {

/// The part of a running machine that inline code reads.
struct Turn : reprise::detail::ContextTurn {
    const Payload* cause = nullptr;
    const Machine* current = nullptr;
    int requested = 0; ///< How many changes were asked for since the queue was last emptied.
};

} // namespace reprise::fsm::detail
