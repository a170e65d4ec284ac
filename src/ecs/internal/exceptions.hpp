#pragma once

#include <exception>

#include <reprise/ecs/detail/guarded.hpp>

// An exception within a step has one of two causes. If the game's logic threw it, every machine sees it, so it becomes
// a fault and play goes on. If the machine caused it, as by running out of memory, other machines went on without it,
// so this world must stop.
namespace reprise::detail {

/// Whether the machine is the cause of the exception that is being handled.
[[nodiscard]] bool machine_has_failed() noexcept;

/// Calls `function`, and returns what it threw, or null.
template <class Function>
std::exception_ptr exception_from(Function function) {
#ifdef REPRISE_DETAIL_EXCEPTIONS
    try {
        function();
    } catch (...) {
        return std::current_exception();
    }
#else
    function();
#endif
    return nullptr;
}

} // namespace reprise::detail
