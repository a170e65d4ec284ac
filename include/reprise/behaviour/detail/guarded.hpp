#pragma once

#include <reprise/ecs/detail/backlog.hpp>

namespace reprise::detail {

/// Calls one of the game's hooks, and says whether it returned. If it throws or breaks a precondition, `faults.report`
/// gets a text that starts with `subject`. The exception goes no further, so the engine finishes the change that it
/// is making, and other entities have their turns. An exception that other peers would not have met, such as
/// `std::bad_alloc`, is rethrown, and stops the world.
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
