#pragma once

#include <reprise/core/diagnostics.hpp>

namespace reprise::detail {

class WorldCore;

/// The text of the fault for the exception that is being handled, which `subject` threw. It rethrows one that the
/// machine caused.
[[nodiscard]] std::string fault_for_exception(std::string_view subject);

/// A sink for `guarded`, which reports to whichever system is running.
struct RunningSystem {
    WorldCore* world;
    void report(std::string message) const;
};

/// Calls the game's code, such as a system or a hook, and says whether it returned. If it throws or breaks a
/// precondition, `faults.report` gets a text that starts with `subject`. The exception goes no further, so the engine
/// finishes the change that it is making, and other entities have their turns. An exception that other peers would not
/// have met, such as `std::bad_alloc`, is rethrown, and stops the world.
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
