#pragma once

#include <reprise/ecs/detail/backlog.hpp>

namespace reprise::detail {

/// Calls a hook of the game's, and says whether it returned. If it throws or breaks a precondition, `faults.report`
/// gets a text that starts with `subject`. The exception goes no further, so the engine finishes the change that it
/// is making, and other entities have their turns. Only one that other peers would not have met, such as
/// `std::bad_alloc`, is thrown on, and stops the world.
template <class Sink, class Hook>
bool guarded([[maybe_unused]] const Sink& faults, const Hook& hook, [[maybe_unused]] const char* subject = "it") {
#ifdef REPRISE_DETAIL_EXCEPTIONS
    try {
        hook();
    } catch (...) {
        faults.report(fault_for_exception(subject));
        return false;
    }
#else
    hook();
#endif
    return true;
}

} // namespace reprise::detail
